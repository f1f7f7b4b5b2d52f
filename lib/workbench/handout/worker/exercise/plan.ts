/**
 * The one rule for what runs to check an answer, in a page and in the marker: the answer and its checks run
 * whole, and of all other code only the statements that they need, from the top down.
 */
import type { Task, WorkCell } from "../../../lesson/work";
import { namesOf, Needs } from "./needs";
import { type Piece, type Pieces, piecesOf } from "./pieces";
import type { Link, Owner, Sheet, Step, Trial } from "./protocol";

const CLAIMING = ["claim", "checkAnswer"];

/** These, and all that they lead to. */
function reach<T>(first: T[], next: (one: T) => T[]): Set<T> {
  const found = new Set(first);
  for (const one of found) for (const other of next(one)) found.add(other);
  return found;
}

const neededBy = (needs: Needs) => (piece: Piece) => needs.of(piece).flatMap(({ pieces }) => pieces);

/** In the order of the notebook, but what is declared below its use comes first, where it can. */
function inOrder(chosen: Piece[], needs: Needs, all: Piece[]): Piece[] {
  const { checks, lastRow } = needs;
  // What lies below the checks must still come before them.
  const rowOf = ({ row }: Piece) => (row > lastRow ? (checks[0]?.row ?? row) - 0.5 : row);
  const sorted = [...chosen].sort((a, b) => rowOf(a) - rowOf(b) || all.indexOf(a) - all.indexOf(b));
  const ranks = new Map(sorted.map((piece, rank) => [piece, rank]));
  const earlier = sorted.map((piece, rank) => {
    const isAbove = (other: Piece) => ranks.get(other)! < rank;
    const wanted = needs.of(piece).flatMap(({ pieces }) => {
      const isDeclaredBelow = ranks.get(pieces[0])! > rank;
      return isDeclaredBelow ? pieces : pieces.filter(isAbove);
    });
    return [...new Set(wanted.flatMap((other) => ranks.get(other) ?? []))].sort((a, b) => a - b);
  });

  const ordered: Piece[] = [];
  const begun = new Set<number>();
  function place(rank: number): void {
    if (begun.has(rank)) return;
    begun.add(rank);
    for (const other of earlier[rank]) {
      if (other < rank || !reach([other], (one) => earlier[one]).has(rank)) place(other);
    }
    ordered.push(sorted[rank]);
  }
  sorted.forEach((_, rank) => place(rank));
  return ordered;
}

/** What the code that was asked for takes from modules. A line that tries it out does not count. */
function importsOf({ asks }: Task, { all }: Pieces, chosen: Set<Piece>): string[] {
  const declaredBy = (owner: Owner, name: string) =>
    all
      .flatMap((piece) => (chosen.has(piece) && piece.by === owner ? piece.statements : []))
      .filter(({ declares }) => declares.includes(name));
  const declaring = (name: string) => {
    const own = declaredBy("student", name);
    return own.length > 0 ? own : declaredBy("lesson", name).filter(({ imported }) => imported);
  };
  const names = reach(asks, (name) => declaring(name).flatMap(({ uses }) => uses));
  return [...new Set([...names].flatMap(declaring).flatMap(({ imported }) => imported ?? []))];
}

function linksOf(piece: Piece, needs: Needs): Link[] {
  // The checks make a function of the lesson's anew if it makes claims, and then need what it needs.
  const makesClaims = piece.by === "lesson" && namesOf(piece, "uses").some((name) => CLAIMING.includes(name));
  const links = needs.of(piece).flatMap(({ name, from, pieces: [declaration] }): Link[] => [
    [name, declaration.by, from],
    [name, from, piece.by],
    [name, from, makesClaims ? "checker" : from],
  ]);
  return links.filter(([, from, to]) => from !== to);
}

/** `answered` is the cell of `work` that holds the answer. */
export function planTrial(sheet: Sheet, task: Task, work: WorkCell[], answered: WorkCell): Trial {
  const pieces = piecesOf(sheet, task, work, answered);
  const { all, answer, visible, hidden } = pieces;
  const [inSight, inAll] = [new Needs(pieces, visible), new Needs(pieces, [...visible, ...hidden])];
  const seen = reach([answer, ...visible, ...inSight.changingBuiltIns], neededBy(inSight));
  const rest = [...reach(hidden, neededBy(inAll))].filter((piece) => !seen.has(piece));
  const needsOf = (piece: Piece) => (seen.has(piece) ? inSight : inAll);

  // A statement of the lesson's may call an answer, and so be as endless as that.
  const chosen = [...seen, ...rest];
  const needed = new Map(chosen.map((piece) => [piece, new Set(neededBy(needsOf(piece))(piece))]));
  const students = reach(
    chosen.filter(({ by }) => by === "student"),
    (used) => chosen.filter((piece) => needed.get(piece)!.has(used)),
  );
  // The visible checks go as they do in a page: all else that could sway them comes afterwards.
  const early = rest.filter((one) => one.by === "lesson" && one.row < answer.row && !students.has(one));
  const late = rest.filter((piece) => !early.includes(piece));
  const ordered = [...inOrder([...seen, ...early], inSight, all), ...inOrder(late, inAll, all)];

  const steps = ordered.map((piece): Step => {
    const { by, source, cell, statements } = piece;
    const what = cell === undefined ? { part: statements[0].code } : { cell };
    const isInstructors = !students.has(piece) || (by === "lesson" && statements[0].isFixed);
    return { by, source, ...what, declares: namesOf(piece, "declares"), isInstructors };
  });
  const links = ordered.flatMap((piece) => linksOf(piece, needsOf(piece)));
  const distinct = new Map(links.map((link) => [String(link), link]));
  return { steps, links: [...distinct.values()], imports: importsOf(task, pieces, seen) };
}
