/** The statements that a cell's outputs rest on. Run alone, in order, they give it what a run of all cells would. */
import type { Statement } from "../../../worker/exercise/names";
import { statementsIn } from "../../../worker/exercise/statements";
import { Rehearsal } from "./rehearsal";
import { type Thing, TooTangled } from "./things";

export interface Needed {
  /** The place of its cell among the sources, and its own among that cell's statements. */
  cell: number;
  place: number;
  code: string;
  declares: string[];
  /** Set if it is only there to refuse a bad value. */
  isGuard: boolean;
}

export interface Rehearsed extends Omit<Needed, "isGuard"> {
  statement: Statement;
  /** The earlier statements that made or changed what it reads. */
  restsOn: Rehearsed[];
}

/** `isShown` tells the cells whose outputs matter. */
export function rehearse(sources: string[], isShown: (cell: number) => boolean): Rehearsed[] {
  const rehearsal = new Rehearsal();
  const lastWriters = new Map<Thing, Rehearsed>();
  return sources.flatMap((source, cell) =>
    statementsIn(source).map((statement, place) => {
      const { reads, writes } = rehearsal.run(statement, isShown(cell));
      const restsOn = [...reads].flatMap((thing) => lastWriters.get(thing) ?? []);
      const own = {
        cell,
        place,
        code: statement.code.trim(),
        declares: statement.declares,
        statement,
        restsOn,
      };
      for (const thing of writes) lastWriters.set(thing, own);
      return own;
    }),
  );
}

function withAllTheyRestOn(first: Rehearsed[]): Set<Rehearsed> {
  const found = new Set(first);
  for (const { restsOn } of found) for (const one of restsOn) found.add(one);
  return found;
}

const mayRefuse = ({ declares, code }: Rehearsed) =>
  declares.length === 0 && /^checkParameter\(|^if\b[^]*\b(throw|checkParameter)\b/.test(code);

function traceLast(sources: string[]): Needed[] {
  const all = rehearse(sources, (cell) => cell === sources.length - 1);
  const needed = withAllTheyRestOn(all.filter(({ cell }) => cell === sources.length - 1));
  const checksNeeded = ({ restsOn }: Rehearsed) =>
    restsOn.some((one) => needed.has(one) && !one.statement.imported);
  const guards = withAllTheyRestOn(all.filter((one) => mayRefuse(one) && checksNeeded(one)));
  return all
    .filter((one) => needed.has(one) || guards.has(one))
    .map((one) => ({
      cell: one.cell,
      place: one.place,
      code: one.code,
      declares: one.declares,
      isGuard: !needed.has(one),
    }));
}

/** A cell that uses only the library, as a quiz does, still needs nothing else. */
function everything(sources: string[]): Needed[] {
  const all = sources.flatMap((source, cell) =>
    statementsIn(source).map((one, place) => ({ ...one, cell, place })),
  );
  const isLast = ({ cell }: { cell: number }) => cell === sources.length - 1;
  const used = all.filter(isLast).flatMap(({ uses }) => uses);
  const named = all.filter((one) => isLast(one) || one.declares.some((name) => used.includes(name)));
  const needed = named.every((one) => isLast(one) || one.isLibrarys) ? named : all;
  return needed.map(({ cell, place, code, declares }) => ({
    cell,
    place,
    code: code.trim(),
    declares,
    isGuard: false,
  }));
}

/** What the last of some cells needs, its own statements included. Of code that cannot be followed, that is all. */
export function neededByLast(sources: string[]): Needed[] {
  try {
    return traceLast(sources);
  } catch (error) {
    if (!(error instanceof TooTangled)) throw error;
    return everything(sources);
  }
}
