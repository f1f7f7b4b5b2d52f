import type { Task } from "../../core/types";
import type { Cell } from "../read/frame-columns";
import { similarLabels } from "../read/roles";
import type { JoinedFrames } from "../audit/join-frames";
import { asQuantities } from "../audit/quantities";
import { rowNamed } from "../audit/report";

/** Up to this share of the labels may be words among numbers, and be left out. */
const MAX_WORDS = 0.05;

export interface Retyped {
  cells: Map<string, Cell[]>;
  /** How a column was changed, by its name. */
  notes: Map<string, string>;
  /** The label's words, if they are too many for it to be read as numbers. */
  labelWords: string[];
}

/** P01 and p01 are one patient. Were they two, keeping them together would do no harm. */
function poolSpellings({ cells, notes }: Retyped, name: string): void {
  const lists = similarLabels(cells.get(name)!);
  if (lists.length === 0) return;
  const firstOf = new Map<Cell, Cell>(lists.flatMap((list) => list.map((one) => [one, list[0]])));
  cells.set(
    name,
    cells.get(name)!.map((cell) => firstOf.get(cell) ?? cell),
  );
  notes.set(name, `有 ${lists.length} 组的写法只差大小写、全半角或空格，各算作同一组`);
}

/** Reads as numbers the columns that are mostly numbers, but for the features in `asText`. */
export function retype(joined: JoinedFrames, task: Task | undefined, asText: string[]): Retyped {
  const { label, features, group } = joined.roles;
  // Infinity is a word like any other: no model can compute with it.
  const finite = (cell: Cell): Cell => (cell === Infinity || cell === -Infinity ? String(cell) : cell);
  const result: Retyped = {
    cells: new Map([...joined.cells].map(([name, cells]) => [name, cells.map(finite)])),
    notes: new Map(),
    labelWords: [],
  };
  for (const name of [label, ...features.filter((feature) => !asText.includes(feature))]) {
    const [own, isLabel] = [result.cells.get(name)!, name === label];
    // Where one file holds 1 and the other "1.0", they are one value however few values there are.
    const isMixed = own.some((cell) => typeof cell === "number");
    const read = asQuantities(own, isMixed || (isLabel && task === "regression") ? 1 : undefined);
    if (!read || (read.unit && isLabel && task === "classification")) continue;
    const { numbers, words, unit } = read;
    if (isLabel && task !== "regression" && words.length > Math.max(1, MAX_WORDS * own.length)) {
      if (!task && asQuantities(own)) result.labelWords = words;
      continue;
    }
    const fate = isLabel ? "所在的行不参加评估" : "当作缺失";
    const first = rowNamed(
      joined.index[own.findIndex((cell, row) => cell !== null && numbers[row] === null)],
    );
    const strays = `；有 ${words.length} 个值不是${unit && "这样的"}数字（如${first}），${fate}`;
    result.notes.set(name, `${unit && `去掉单位“${unit}”，`}改按数字读入${words.length > 0 ? strays : ""}`);
    result.cells.set(name, numbers);
  }
  if (group !== undefined) poolSpellings(result, group);
  return result;
}
