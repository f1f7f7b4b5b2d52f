import { mean, range } from "../../../core/statistics";
import { gather } from "../column";
import { typical } from "../one-column-model";
import { countIn } from "../terms";
import { isNearlyExact, runsThroughCrowd } from "./drawn-line";
import type { Formula, Input } from "./sample";

const MAX_RULES = 5;
const MIN_COVERED = 8;
const FEW_VALUES = 12;
/** A rule may take in one row of another class for this many of its own. */
const PRICE_OF_MISTAKE = 15;

/** "If this column is beyond this value (or equals it), then that class." */
interface Rule {
  input: Input;
  /** The rows that it covers, and the others, both in the order of the column. */
  covered: number[];
  beyond: number[];
  mistakes: number;
  worth: number;
}

/** The rows of each value of a column, in the orders in which a rule can take them in. */
function waysThrough({ values, ordered }: Input, rows: number[]): number[][][] {
  const byValue = [...gather(rows, (row) => values[row]).values()];
  if (!ordered) return byValue.map((same) => [same]);
  byValue.sort((a, b) => values[a[0]] - values[b[0]]);
  return [byValue, [...byValue].reverse()];
}

/** The condition on one column that covers most rows of one class, and hardly any others. */
function bestRule(inputs: Input[], y: number[], rows: number[]): Rule | undefined {
  let best = { worth: MIN_COVERED - 1, mistakes: 0, length: 0, input: inputs[0], steps: [] as number[][] };
  for (const input of inputs) {
    for (const steps of waysThrough(input, rows)) {
      const counts = new Map<number, number>();
      let [size, right] = [0, 0];
      steps.forEach((step, k) => {
        for (const row of step) {
          countIn(counts, y[row]);
          right = Math.max(right, counts.get(y[row])!);
        }
        size += step.length;
        const worth = right - PRICE_OF_MISTAKE * (size - right);
        if (worth > best.worth) best = { worth, mistakes: size - right, length: k + 1, input, steps };
      });
    }
  }
  const { length, steps, ...rule } = best;
  return length > 0
    ? { ...rule, covered: steps.slice(0, length).flat(), beyond: steps.slice(length).flat() }
    : undefined;
}

/** Where two classes merely overlap, the other class creeps in past the rule's end. Past a mark it sets in at once. */
function isMark({ input: { values }, covered, beyond }: Rule, y: number[]): boolean {
  const all = [...covered, ...beyond].map((row) => values[row]);
  if (beyond.length === 0 || new Set(all).size <= FEW_VALUES) return true;
  const own = typical(
    covered.map((row) => y[row]),
    true,
  );
  const others = (rows: number[]): number => mean(rows.map((row) => Number(y[row] !== own)));
  const cut = (all[covered.length - 1] + all[covered.length]) / 2;
  return others(beyond.slice(0, 20)) >= 0.45 * others(beyond) && runsThroughCrowd(all, cut);
}

/** A class that a few conditions decide, such as "140 or more in this column, or 90 or more in that". */
export function findRuleList(inputs: Input[], y: number[]): Formula | undefined {
  const outsideCommonest = (rows: number[]): number =>
    rows.length - Math.max(0, ...[...gather(rows, (row) => y[row]).values()].map((same) => same.length));
  let rows = range(y.length);
  const minority = outsideCommonest(rows);
  const names = new Set<string>();
  for (let [count, mistakes] = [1, 0]; count <= MAX_RULES; count++) {
    const rule = bestRule(inputs, y, rows);
    if (!rule || !isMark(rule, y)) return undefined;
    const covered = new Set(rule.covered);
    rows = rows.filter((row) => !covered.has(row));
    names.add(rule.input.name);
    mistakes += rule.mistakes;
    const total = mistakes + outsideCommonest(rows);
    if (!isNearlyExact(total, count, minority)) continue;
    return names.size >= 2
      ? { names: [...names], error: total / y.length, how: "逐个和界限比较" }
      : undefined;
  }
  return undefined;
}
