/** The class's marks, as a CSV file for Excel or WPS. */
import type { Exercise } from "../../lesson/exercises";
import { type Marked, notesOf, type Results, totalOf, worthOf } from "./results";

/** What a spreadsheet would take for a formula, a number, a date or a truth value. */
const NOT_TEXT = /^\s*([=+\-@#(.$¥￥]|(true|false)\s*$|[\d\s.,:/%e+\-年月日]+$|[a-z]{3,9}[\s-]*\d+$)/i;

/** A tab in front keeps a value text, and is not shown. */
function field(value: string | number): string {
  if (typeof value === "number" || value === "") return String(value);
  const text = NOT_TEXT.test(value.normalize("NFKC")) ? `\t${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

type Column = [head: string, pointsOf: (row: Marked) => number | ""];

/** One for the exercise's checks, and one for what a person marks. There a blank is no zero: it waits for a mark. */
function columnsOf(results: Results, exercise: Exercise): Column[] {
  const { name, handPoints } = exercise;
  const columns: Column[] = [];
  if (results.expected.has(exercise))
    columns.push([
      `${name}（${worthOf(results, exercise)} 分）`,
      ({ marks }) => marks.get(exercise)?.points ?? 0,
    ]);
  const isTagged = exercise.cells.some(({ points }) => points.length > 0);
  const isBesideChecks = columns.length > 0;
  // Words beside checks get a column once someone has set their worth, or marked them.
  const isInUse = isTagged || results.rows.some(({ hand }) => hand?.get(exercise)?.marks.length);
  if (handPoints !== undefined && (isInUse || !isBesideChecks)) {
    const head = `${name}${isBesideChecks ? " 文字" : ""}（人工批改${isTagged ? `，${handPoints} 分` : ""}）`;
    columns.push([head, ({ hand }) => hand?.get(exercise)?.points ?? ""]);
  }
  return columns;
}

export function marksCsv(results: Results): string {
  const { exercises, rows } = results;
  const columns = exercises.flatMap((exercise) => columnsOf(results, exercise));
  const lines = [
    ["文件", "姓名", "学号", ...columns.map(([head]) => head), "总分", "备注"],
    ...rows.map((row) => [
      row.file,
      row.name,
      row.number,
      ...columns.map(([, pointsOf]) => (row.isMarkable ? pointsOf(row) : "")),
      row.isMarkable ? totalOf(row) : "",
      notesOf(row).join("；"),
    ]),
  ];
  // Without the byte order mark, Chinese Excel reads the file as GBK.
  return `\uFEFF${lines.map((line) => `${line.map(field).join(",")}\r\n`).join("")}`;
}
