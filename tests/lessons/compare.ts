/** Compares a lesson's stored outputs with those of a fresh run. */
import { describeCell, type Notebook, type Output } from "../../lib/workbench/lesson/notebook";
import { hasTag } from "../support/notebooks";

const BACKEND_NOTICE = /^evalbook: TensorFlow's native library.*\n/gm;
const NUMBER = /([-+−]?\d+(?:,\d{3})*(?:\.\d+)?(?:e[-+]?\d+)?)/;
const CONTEXT = 40;

interface Difference {
  at: string;
  stored: string;
  fresh: string;
}

/** The backends stop their float32 solvers at slightly different points. Counts must be equal. */
function areClose(a: number, b: number, relative: number, absolute: number): boolean {
  return Math.abs(a - b) <= Math.max(absolute, relative * Math.max(Math.abs(a), Math.abs(b)));
}

/** A printed decimal may round the other way, by one in its last place. */
function printAlike(a: string, b: string): boolean {
  const [x, y] = [a, b].map((text) => Number(text.replace("−", "-").replaceAll(",", "")));
  const lastPlaces = [a, b].flatMap((text) => {
    const [, decimals, exponent = "0"] = /\.(\d+)(?:e(.+))?/.exec(text) ?? [];
    return decimals ? [10 ** (Number(exponent) - decimals.length)] : [];
  });
  return lastPlaces.length === 0 ? x === y : areClose(x, y, 1e-4, 1.001 * Math.min(...lastPlaces));
}

function compareTexts(stored: string, fresh: string, isTiming: boolean, at: string): Difference | undefined {
  // The padding in a table follows the widths of its numbers.
  const [a, b] = [stored, fresh].map((text) =>
    text
      .replace(/^ +| +$/gm, "")
      .replace(/ +/g, " ")
      .split(NUMBER),
  );
  const isAlike = (i: number) =>
    a[i] === b[i] ||
    (i % 2 === 1 && i < Math.min(a.length, b.length) && (isTiming || printAlike(a[i], b[i])));
  let i = 0;
  while (i < Math.max(a.length, b.length) && isAlike(i)) i++;
  if (i === Math.max(a.length, b.length)) return undefined;

  let same = 0;
  while (i % 2 === 0 && a[i]?.[same] !== undefined && a[i][same] === b[i]?.[same]) same++;
  const around = (pieces: string[]) => {
    const place = pieces.slice(0, i).join("").length + same;
    return JSON.stringify(pieces.join("").slice(Math.max(0, place - CONTEXT), place + CONTEXT));
  };
  return { at, stored: around(a), fresh: around(b) };
}

/** The first difference between two JSON values. */
function compare(stored: unknown, fresh: unknown, isTiming: boolean, at: string): Difference | undefined {
  if (stored === fresh) return undefined;
  if (typeof stored === "string" && typeof fresh === "string")
    return compareTexts(stored, fresh, isTiming, at);
  if (typeof stored === "number" && typeof fresh === "number") {
    const areCounts = Number.isInteger(stored) && Number.isInteger(fresh);
    if (isTiming || (!areCounts && areClose(stored, fresh, 1e-3, 1e-4))) return undefined;
  }
  if (stored && fresh && typeof stored === "object" && typeof fresh === "object") {
    // Plain text first: its difference is the easiest to read.
    for (const key of new Set(["text/plain", ...Object.keys(stored), ...Object.keys(fresh)])) {
      const found = compare(Reflect.get(stored, key), Reflect.get(fresh, key), isTiming, `${at} › ${key}`);
      if (found) return found;
    }
    return undefined;
  }
  const show = (value: unknown) => JSON.stringify(value)?.slice(0, 2 * CONTEXT) ?? "nothing";
  return { at, stored: show(stored), fresh: show(fresh) };
}

/** What a reader sees of the outputs: no execution counts, and no notice that depends on the machine. */
function contentsOf(outputs: Output[]): object[] {
  const contents: Record<string, unknown>[] = [];
  for (const output of outputs) {
    if (output.output_type === "stream") {
      const text = output.text.replace(BACKEND_NOTICE, "");
      const last = contents.at(-1);
      if (last && output.name in last) last[output.name] += text;
      else if (text) contents.push({ [output.name]: text });
    } else {
      contents.push("data" in output ? output.data : { error: `${output.ename}: ${output.evalue}` });
    }
  }
  return contents;
}

/** For each cell whose stored outputs are out of date, a description of the first difference. */
export function findStaleOutputs(stored: Notebook, fresh: Notebook): string[] {
  return stored.cells.flatMap((cell, index) => {
    const rerun = fresh.cells[index];
    if (cell.cell_type !== "code" || rerun.cell_type !== "code") return [];
    const [before, after] = [contentsOf(cell.outputs), contentsOf(rerun.outputs)];
    for (let i = 0; i < Math.max(before.length, after.length); i++) {
      const found = compare(before[i], after[i], hasTag(cell, "timing"), `output ${i + 1}`);
      if (!found) continue;
      return [
        `${describeCell(stored, index)}, ${found.at}\n  stored: ${found.stored}\n  fresh:  ${found.fresh}`,
      ];
    }
    return [];
  });
}
