import { checkpoint } from "../../core/cancellation";
import { range } from "../../core/statistics";
import type { Task } from "../../core/types";
import { similarLabels } from "../read/roles";
import { classNames, type Column, guessTask, makeColumn, makeFeature } from "./column";
import type { JoinedFrames } from "./join-frames";
import { asQuantities } from "./quantities";
import { quoted, rowNamed } from "./report";

/** Both sides as one table: rows below `nTrain` are training rows, the rest test rows. */
export interface AuditTable {
  nTrain: number;
  nTest: number;
  size: number;
  /** Each row's index in its own DataFrame. */
  index: (number | string)[];
  /** The rows, in the order in which the file has them. */
  inFileOrder: number[];
  task: Task;
  label: Column;
  text?: Column;
  group?: Column;
  time?: Column;
  features: Column[];
  notes: string[];
}

function noteDoubts({ label, features, index }: Omit<AuditTable, "notes">): string[] {
  const notes = similarLabels(label.cells)
    .slice(0, 5)
    .map(
      (list) =>
        `标签里${classNames(label, list)}只差大小写、全半角或空格，却被算作不同的类别。如果是一回事，请统一写法。`,
    );
  if (label.missing > 0) notes.push(`有 ${label.missing} 行没有标签，凡是要用到标签的检查都跳过了这些行。`);
  for (const { name, cells } of [label, ...features]) {
    const words = asQuantities(cells)?.words ?? [];
    if (words.length === 0) continue;
    const first = rowNamed(index[cells.map(String).indexOf(words[0])]);
    notes.push(`“${name}”大多是数字，却因为混有 ${words.length} 个别的值（如${first}）而被当成了文字。`);
  }
  for (const { name, role, cells, distinct, missing } of features) {
    const length = cells.reduce((total: number, cell) => total + String(cell ?? "").length, 0);
    if (role === "number" || role === "date" || distinct < (cells.length - missing) / 2) continue;
    const isProse = cells.some((cell) => /\p{L}[，。 ]\p{L}/u.test(String(cell)));
    if (isProse && length > 12 * (cells.length - missing)) {
      notes.push(`“${name}”看起来是一段段文字，但没有被指定为文本列，所以其中的词句没有检查。`);
    }
  }
  return notes;
}

/** Works out what each column holds, and the task if it is not given. */
export async function makeAuditTable(joined: JoinedFrames, givenTask?: Task): Promise<AuditTable> {
  const { roles, cells, times, index, positions, nTrain, lacking } = joined;
  const inFileOrder = range(index.length).sort((a, b) => positions[a] - positions[b]);
  const [label, text, group, time] = (["label", "text", "group", "time"] as const).map((role) => {
    const name = roles[role];
    return name === undefined ? undefined : makeColumn(name, role, cells.get(name)!);
  }) as [Column, ...(Column | undefined)[]];
  if (time) time.numbers = times;

  const features: Column[] = [];
  for (const name of roles.features) {
    await checkpoint();
    features.push(makeFeature(name, cells.get(name)!, inFileOrder));
  }
  const [size, task] = [index.length, givenTask ?? guessTask(label)];
  const table = {
    nTrain,
    nTest: size - nTrain,
    size,
    index,
    inFileOrder,
    task,
    label,
    text,
    group,
    time,
    features,
  };
  const notes = noteDoubts(table);
  if (lacking.length > 0)
    notes.push(`测试集里没有${quoted(lacking)}，所以没有检查。预测时拿不到的列不能当特征。`);
  return { ...table, notes };
}

/** What is to be predicted for each row: its class's code, or its quantity. */
export function targetOf({ task, label }: AuditTable): number[] {
  return task === "classification" ? Array.from(label.codes) : (label.numbers as number[]);
}

/** The error of a guess at a target: 0 or 1 for a class, the distance for a quantity. */
export function errorOf({ task }: AuditTable, target: number, guess: number): number {
  return task === "classification" ? Number(guess !== target) : Math.abs(guess - target);
}

/** Rows 0 to size − 1, parted into training rows and test rows. */
export function bySide({ nTrain }: AuditTable, rows: readonly number[]): [train: number[], test: number[]] {
  return [rows.filter((row) => row < nTrain), rows.filter((row) => row >= nTrain)];
}

/** What a model is given for a row, in short: its text, or its first few features. */
export function showInput({ text, features }: AuditTable, row: number): string {
  const parts = features
    .filter(({ role }) => role !== "id")
    .map(({ name, cells }) => `${name}=${cells[row] ?? "缺失"}`);
  const characters = [...String(text?.cells[row] ?? parts.join("，"))];
  return characters.slice(0, 80).join("") + (characters.length > 80 ? "…" : "");
}
