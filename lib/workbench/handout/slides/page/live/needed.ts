/** What a slide's cells need, asked of the code as it stands or as it stood when their outputs were made. */
import type { OwnFiles } from "../../../page/live/own-files";
import { tools } from "../../../page/live/parts";
import type { Step } from "../../../page/live/session";
import type { Needed } from "../needs/plan";

const REMEMBERED = 300;
const known = new Map<string, Needed[]>();

/** A basis is the code of a cell and of all above it, with a NUL before each. Blank cells are left out. */
export function neededAt(basis: string): Needed[] {
  if (known.size > REMEMBERED) known.clear();
  if (!known.has(basis)) known.set(basis, tools().neededByLast(basis.split("\0").slice(1)));
  return known.get(basis)!;
}

const codeAt = (basis: string) =>
  JSON.stringify(neededAt(basis).flatMap(({ code, isGuard }) => (isGuard ? [] : code)));

/** Whether a cell's outputs may differ from those of a run now. Another file under the same name changes no code. */
export function isStale({ cell, basis }: Step, { picks }: OwnFiles): boolean {
  if (cell.isUnfinished) return true;
  if (cell.outputsFrom === basis) return false;
  return Boolean(picks) || codeAt(cell.outputsFrom ?? "") !== codeAt(basis);
}

/** What to run for some cells: each of them whole, and of the cells above them the statements that they need. */
export function sourcesFor(due: Step[], steps: Step[]): { source: string; shows?: Step }[] {
  const needed = due.flatMap(({ basis }) => neededAt(basis));
  const written = steps.filter(({ basis }, i) => basis !== (steps[i - 1]?.basis ?? ""));
  return written.flatMap((step, cell) => {
    if (due.some((one) => one.cell === step.cell)) return { source: step.source, shows: step };
    const own = new Map(needed.filter((one) => one.cell === cell).map(({ place, code }) => [place, code]));
    const code = [...own].sort(([a], [b]) => a - b).map(([, text]) => text);
    // A last value would be shown, which may take time or use up an iterator.
    return own.size === 0 ? [] : { source: step.isKept ? step.source : [...code, "void 0"].join("\n;") };
  });
}
