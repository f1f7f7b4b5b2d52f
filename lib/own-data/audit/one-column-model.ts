import { type Column, gather } from "./column";

/** What a model made from one column predicts for a row: a class's code, or a quantity. */
export type Predict = (row: number) => number;

/** The best constant guess: the commonest class, or the median. */
export function typical(targets: number[], classify: boolean): number {
  if (!classify) return Float64Array.from(targets).sort()[targets.length >> 1];
  const counts = new Map<number, number>();
  let best = targets[0];
  for (const target of targets) {
    counts.set(target, (counts.get(target) ?? 0) + 1);
    if (counts.get(target)! > counts.get(best)!) best = target;
  }
  return best;
}

/** Predicts from the training rows with the same value or, for a number that is rare, the nearest values. */
export function fitLookup(column: Column, target: number[], train: number[], classify: boolean): Predict {
  const guess = (rows: number[]): number =>
    typical(
      rows.map((row) => target[row]),
      classify,
    );
  const neighbours = classify ? 5 : 3;
  const { codes, numbers } = column;
  const byValue = new Map<number, number>();
  for (const [code, rows] of gather(train, (row) => codes[row])) {
    if (!numbers || rows.length >= 3) byValue.set(code, guess(rows));
  }
  const otherwise = guess(train);
  const x = (row: number): number => numbers![row]!;
  const sorted = numbers ? train.filter((row) => x(row) !== null).sort((a, b) => x(a) - x(b)) : [];

  return (row) => {
    if (byValue.has(codes[row])) return byValue.get(codes[row])!;
    if (sorted.length < neighbours || x(row) === null) return otherwise;
    // Bisects for the first row of the window of nearest neighbours.
    let [low, high] = [0, sorted.length - neighbours];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (x(row) - x(sorted[middle]) > x(sorted[middle + neighbours]) - x(row)) low = middle + 1;
      else high = middle;
    }
    return guess(sorted.slice(low, low + neighbours));
  };
}

/** A straight line, which needs far fewer rows to find a label that was merely rescaled. */
export function fitLine({ numbers }: Column, target: number[], train: number[]): Predict {
  const known = train.filter((row) => numbers![row] !== null);
  const average = (of: (row: number) => number): number =>
    known.reduce((t, row) => t + of(row), 0) / known.length;
  const [x, y] = [average((row) => numbers![row]!), average((row) => target[row])];
  const dx = (row: number): number => (numbers![row] ?? x) - x;
  const slope = average((row) => dx(row) * (target[row] - y)) / average((row) => dx(row) ** 2);
  const otherwise = typical(
    train.map((row) => target[row]),
    false,
  );
  return (row) => (Number.isFinite(slope) ? y + slope * dx(row) : otherwise);
}
