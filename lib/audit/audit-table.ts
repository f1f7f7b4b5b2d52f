import { findColumn } from "../core/column-names";
import type { DataFrame } from "../core/danfo";
import { describe, InputError } from "../core/errors";
import { range } from "../core/statistics";
import { type Cell, cellsOf, timesOf, toTime } from "../datasets/columns";
import { type ColumnRoles, resolveRoles, similarLabels } from "../datasets/roles";
import { checkpoint } from "../core/cancellation";
import { type ColumnSummary, quoted } from "./report";

const WHERE = "auditLeakage";
const MAX_CLASSES = 20;
const ID_NAME = /(?:^|[\s_.-])(?:id|index|uuid|no)$|^列1$|^unnamed: 0$|编号|序号|单号|流水号/i;

/** One column, training rows first. */
export interface Column extends ColumnSummary {
  cells: Cell[];
  /** The same number for the same value, missing included. */
  codes: Int32Array;
  /** The values as numbers, if they have an order: numbers and dates. */
  numbers?: (number | null)[];
}

/** Both sides as one table: rows below `nTrain` are training rows, the rest test rows. */
export interface AuditTable {
  nTrain: number;
  nTest: number;
  size: number;
  /** Each row's index in its own DataFrame. */
  index: (number | string)[];
  task: "classification" | "regression";
  label: Column;
  text?: Column;
  group?: Column;
  time?: Column;
  features: Column[];
  notes: string[];
}

/** Numbers the distinct keys in order of first appearance. */
export function encode(keys: readonly unknown[]): Int32Array {
  const seen = new Map<unknown, number>();
  return new Int32Array(keys.map((key) => seen.get(key) ?? seen.set(key, seen.size).size - 1));
}

/** The rows that have each key. */
export function gather<Key>(rows: Iterable<number>, keyOf: (row: number) => Key): Map<Key, number[]> {
  const lists = new Map<Key, number[]>();
  for (const row of rows) {
    const key = keyOf(row);
    const list = lists.get(key);
    if (list) list.push(row);
    else lists.set(key, [row]);
  }
  return lists;
}

/** One file may hold 105 where the other, which also has 007, holds "105". */
function makeColumn(name: string, role: Column["role"], given: Cell[]): Column {
  const hasText = role === "text" || given.some((cell) => typeof cell === "string");
  const cells = hasText ? given.map((cell) => (cell === null ? null : String(cell))) : given;
  const missing = cells.filter((cell) => cell === null).length;
  const codes = encode(cells);
  const distinct = codes.reduce((a, b) => Math.max(a, b)) + (missing > 0 ? 0 : 1);
  return { name, role, missing, distinct, cells, codes, numbers: hasText ? undefined : (cells as number[]) };
}

/** Tells numbers, dates, categories and row identifiers apart. */
function makeFeature(name: string, cells: Cell[]): Column {
  const column = makeColumn(name, "number", cells);
  const known = column.cells.filter((cell) => cell !== null);
  const isDate = !column.numbers && known.every((cell) => toTime(cell) !== undefined);
  if (isDate) return { ...column, role: "date", numbers: cells.map((c) => (c === null ? null : toTime(c)!)) };

  const whole =
    column.numbers && known.every(Number.isInteger) ? Float64Array.from(known as number[]).sort() : undefined;
  const counts = whole !== undefined && whole[whole.length - 1] - whole[0] < 1.5 * whole.length;
  const allDiffer = column.distinct === cells.length && cells.length >= 20 && (counts || !column.numbers);
  const named = (ID_NAME.test(name) || /(?:^|[^A-Z])I[dD]$/.test(name)) && column.distinct > cells.length / 2;
  return { ...column, role: allDiffer || named ? "id" : column.numbers ? "number" : "category" };
}

/** Text and a few distinct numbers are classes. Other numbers are quantities. */
function guessTask({ numbers, distinct, cells }: Column): AuditTable["task"] {
  if (!numbers) return "classification";
  const whole = numbers.every((value) => value === null || Number.isInteger(value));
  const repeats = distinct <= Math.max(2, cells.length / 2);
  return distinct <= (whole ? MAX_CLASSES : 2) && repeats ? "classification" : "regression";
}

function noteDoubts({ label, features }: Omit<AuditTable, "notes">): string[] {
  const notes = similarLabels(label.cells)
    .slice(0, 5)
    .map(
      (list) => `标签${quoted(list)}只差大小写、全半角或空格，却被算作不同的类别。如果是一回事，请统一写法。`,
    );
  if (label.missing > 0) notes.push(`有 ${label.missing} 行没有标签，凡是要用到标签的检查都跳过了这些行。`);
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

/** Joins the two frames. The test frame may lack the label; any other column that it lacks is noted. */
export async function makeAuditTable(
  train: DataFrame,
  test: DataFrame,
  given: ColumnRoles & { task?: AuditTable["task"] },
): Promise<AuditTable> {
  const roles = resolveRoles(WHERE, train.columns, given, "train");
  const [nTrain, nTest] = [train.values.length, test.values.length];
  const inTest = (role: string, name: string): string => findColumn(WHERE, role, name, test.columns, "test");
  const both = (role: string, name: string): Cell[] => [
    ...cellsOf(train, name),
    ...cellsOf(test, inTest(role, name)),
  ];
  const [text, group, time] = (["text", "group", "time"] as const).map((role) => {
    const name = roles[role];
    return name === undefined ? undefined : makeColumn(name, role, both(role, name));
  });
  if (time)
    time.numbers = [...timesOf(WHERE, train, time.name), ...timesOf(WHERE, test, inTest("time", time.name))];

  const labels = test.columns.includes(roles.label)
    ? both("label", roles.label)
    : [...cellsOf(train, roles.label), ...range(nTest).map(() => null)];
  const label = makeColumn(roles.label, "label", labels);
  const task = given.task ?? guessTask(label);
  if (task === "regression" && !label.numbers) {
    const word = label.cells.find((cell) => Number.isNaN(Number(cell))) ?? label.cells[0];
    const advice = 'Correct it, or use "classification".';
    throw new InputError(
      WHERE,
      `task is "regression", but "${label.name}" holds text (${describe(word)}). ${advice}`,
    );
  }

  const features: Column[] = [];
  const lacking = given.features ? [] : roles.features.filter((name) => !test.columns.includes(name));
  for (const name of roles.features) {
    await checkpoint();
    if (!lacking.includes(name)) features.push(makeFeature(name, both("a feature", name)));
  }
  const index = [...train.index, ...test.index];
  const table = { nTrain, nTest, size: nTrain + nTest, index, task, label, text, group, time, features };
  const notes = noteDoubts(table);
  if (lacking.length > 0)
    notes.push(`测试集里没有${quoted(lacking)}，所以没有检查。预测时拿不到的列不能当特征。`);
  return { ...table, notes };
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
