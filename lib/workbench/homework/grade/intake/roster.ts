/** Reads the registrar's list of a class. */
import { existsSync } from "node:fs";
import type { Warn } from "../../../lesson/lesson";
import type { Identity } from "../../../lesson/marks";
import { messageOf } from "../../../system/report.mjs";
import { numberKey } from "./identity";
import { readCells } from "./library";

type Field = keyof Identity;

const HEADS: Record<Field, { word: string; plain: RegExp; loose: RegExp }> = {
  number: { word: "学号", plain: /^(学生)?学号$/, loose: /学.?号|学籍号|^student(id|no|number)|^idnumber$/i },
  name: { word: "姓名", plain: /^(学生)?姓名$/, loose: /姓名|^名字$|^学生$|^(student|full)?name$/i },
};

const bare = (cell: string): string => cell.normalize("NFKC").replace(/\s/g, "");

/** The columns that a row heads as 学号, or as 姓名. A merged cell counts once. */
function columnsOf(row: string[], field: Field): number[] {
  const { plain, loose } = HEADS[field];
  const heads = row.map((cell, j) => (cell === row[j - 1] ? "" : bare(cell)));
  const matching = (pattern: RegExp) => heads.flatMap((head, j) => (pattern.test(head) ? j : []));
  return matching(plain).length > 0 ? matching(plain) : matching(loose);
}

/** If a row is a header, its pairs of columns: a printed list may have two halves side by side. */
function pairsIn(row: string[], file: string): Record<Field, number>[] {
  const columns = { number: columnsOf(row, "number"), name: columnsOf(row, "name") };
  const { number, name } = columns;
  if (number.length === 0 || name.length === 0 || number.some((j) => name.includes(j))) return [];
  for (const [field, other] of [
    ["number", "name"],
    ["name", "number"],
  ] as const) {
    const heads = columns[field].map((j) => bare(row[j]));
    if (new Set(heads).size === 1 && heads.length <= columns[other].length) continue;
    const { word } = HEADS[field];
    throw new Error(
      `名单 ${file} 里有 ${heads.length} 列像是${word}：${heads.join("、")}。` +
        `请把要用的那一列的表头改成“${word}”，并且只留这一个“${word}”。`,
    );
  }
  return number.map((j, k) => ({ number: j, name: name[k] }));
}

const isStudent = ({ name, number }: Identity): boolean =>
  /^[a-z\d_-]*\d[a-z\d_-]*$/i.test(number) &&
  (name === "" ? number.length > 4 : /^\p{L}[^:：]*$/u.test(name));

function checkNumbers(entries: Identity[], file: string): void {
  const rounded = entries.find(({ number }) => /^\d(\.\d+)?e\+\d+$/i.test(number));
  if (rounded) {
    throw new Error(
      `名单 ${file} 里的学号被 Excel 存成了 ${rounded.number}，末几位已经丢失。请直接用教务系统导出的原文件。`,
    );
  }
  const seen = new Map<string, Identity>();
  for (const student of entries.filter(isStudent)) {
    const first = seen.get(numberKey(student.number));
    if (first) {
      throw new Error(
        `名单 ${file} 里的学号 ${student.number} 出现了两次（${first.name}、${student.name}）。请改正，或删去一行。`,
      );
    }
    seen.set(numberKey(student.number), student);
  }
}

/** The students in the roster's order. `tell` hears of each row below the header that is taken for no student. */
export async function readRoster(file: string, tell: Warn): Promise<Identity[]> {
  if (!existsSync(file)) throw new Error(`找不到名单 ${file}。`);
  const { rows, hasOtherSheets } = await readCells(file).catch((cause) => {
    throw new Error(
      `名单 ${file} 读不出来。请用 Excel 或 WPS 打开它，另存为不带密码的 .xlsx；旧式的 .xls 也要这样另存。\n${messageOf(cause)}`,
      { cause },
    );
  });
  if (hasOtherSheets)
    tell(`名单 ${file} 有不止一张工作表，只读了第一张。如果别的表里也有学生，请合并到第一张。`);

  // The header comes again on each printed page.
  const headers = rows.flatMap((row, at) => (pairsIn(row, file).length > 0 ? at : []));
  const entries = headers
    .flatMap((at, k) =>
      pairsIn(rows[at], file).flatMap(({ name, number }) =>
        rows.slice(at + 1, headers[k + 1]).map((row) => ({
          name: row[name].replace(/(?<=\p{sc=Han})\s+(?=\p{sc=Han})/gu, ""),
          number: bare(row[number]).replace(/^'|^="(.*)"$/, "$1"),
        })),
      ),
    )
    .filter(({ name, number }) => name + number !== "");
  checkNumbers(entries, file);
  const last = entries.findLastIndex(isStudent);
  if (last === -1) {
    throw new Error(
      `名单 ${file} 里找不到学生。第一张工作表要有一行表头，写着“学号”和“姓名”，下面每行一位学生。`,
    );
  }

  const lacksNumber = ({ name, number }: Identity) => number === "" && /^[\p{L}· ]+$/u.test(name);
  const students = entries.filter((entry, i) => isStudent(entry) || (i < last && lacksNumber(entry)));
  const others = entries.filter((entry) => !students.includes(entry));
  const texts = new Set(
    others.map(({ name, number }) => `“${[...new Set([number, name])].join(" ").trim()}”`),
  );
  if (others.length > 0) tell(`名单里的这几行没有当作学生：${[...texts].join("、")}`);
  return students;
}
