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

export function marksCsv(results: Results): string {
  const { exercises, expected, rows } = results;
  const head = (exercise: Exercise) =>
    `${exercise.name}（${expected.has(exercise) ? `${worthOf(results, exercise)} 分` : "人工批改"}）`;
  // A blank is no zero: it is for the instructor to fill.
  const pointsOf = (row: Marked, exercise: Exercise) =>
    row.isMarkable && expected.has(exercise) ? (row.marks.get(exercise)?.points ?? 0) : "";
  const lines = [
    ["文件", "姓名", "学号", ...exercises.map(head), "总分", "备注"],
    ...rows.map((row) => [
      row.file,
      row.name,
      row.number,
      ...exercises.map((exercise) => pointsOf(row, exercise)),
      row.isMarkable ? totalOf(row) : "",
      notesOf(row).join("；"),
    ]),
  ];
  // Without the byte order mark, Chinese Excel reads the file as GBK.
  return `\uFEFF${lines.map((line) => `${line.map(field).join(",")}\r\n`).join("")}`;
}
