/**
 * Lays out the table's rows. With a roster each student has exactly one, in its order, so that a column can be
 * pasted beside the registrar's. All other files follow. Whatever is in doubt is said on every row that it touches.
 */
import { distance } from "fastest-levenshtein";
import type { Identity } from "../../../lesson/marks";
import { noAnswers } from "../answers";
import type { Marked } from "../results";
import type { SetAside } from "../submissions";
import { blanksIn, conflictWith, contradicts, identify, namedIn, nameKey, noteDuplicates } from "./identity";
import { numberKey, ownPartsAmong, sameName, sameNumber, someOf } from "./identity";

/** What a file says of whose it is. */
interface Match {
  row: Marked;
  owner?: Identity;
  /** The other students whose it may be. */
  suspects: Identity[];
  /** Nothing would show a slip in its 学号, or it has no owner and no full identity. */
  mayBeAnyones: boolean;
}

const label = ({ name, number }: Identity): string => [number, name].filter(Boolean).join(" ");

function ownerOf(row: Marked, parts: string[], roster: Identity[]): Pick<Match, "owner" | "suspects"> {
  const both = roster.filter((one) => sameNumber(row, one) && sameName(row, one));
  const typed = both.length > 0 ? both : roster.filter((one) => sameNumber(row, one) || sameName(row, one));
  const byPart = parts.map((part) => namedIn(part, roster));
  const confirmed = typed.filter((one) => byPart.some((named) => named.length === 1 && named[0] === one));
  const likeliest = [confirmed, typed, [...new Set(byPart.flat())]].find(({ length }) => length > 0);
  const owner = likeliest?.length === 1 ? likeliest[0] : undefined;
  // Namesakes have a remark of their own.
  const isRival = (one: Identity) => one !== owner && !(owner && sameName(one, owner));
  return { owner, suspects: [...new Set([...typed, ...byPart.flat()])].filter(isRival) };
}

/** Too loose to give a mark by, but not to be passed over before saying 未交. */
function resembles(row: Identity, parts: string[], student: Identity): boolean {
  const name = nameKey(student.name);
  if (name && [...parts, row.name].some((text) => nameKey(text).includes(name))) return true;
  return (
    distance(nameKey(row.name), name) <= 1 && distance(numberKey(row.number), numberKey(student.number)) <= 2
  );
}

/** Gives a row its owner's 姓名 and 学号, with a remark on all that does not fit. */
function match(row: Marked, parts: string[], roster: Identity[], title: string): Match {
  const { owner, suspects } = ownerOf(row, parts, roster);
  if (!owner) {
    const mayBe = suspects.length > 0 ? suspects : roster.filter((one) => resembles(row, parts, one));
    const isNameless = blanksIn(row) !== "";
    identify(row, parts, title);
    row.isDisputed ||= mayBe.length > 0;
    if (suspects.length === 0) row.remarks.unshift(label(row) ? "不在名单上" : "认不出是谁的");
    if (mayBe.length > 0) row.remarks.push(`可能是 ${mayBe.map(label).join(" 或 ")} 的，请核对`);
    return { row, suspects: mayBe, mayBeAnyones: isNameless && mayBe.length === 0 };
  }
  const differs = (row.name && !sameName(row, owner)) || (row.number && !sameNumber(row, owner));
  const conflict = parts.find(
    (part) => contradicts(part, owner, title) || namedIn(part, suspects).length > 0,
  );
  if (blanksIn(row) && row.isMarkable)
    row.remarks.push(`${blanksIn(row)}，按${label(row) ? "名单" : "文件名"}补上`);
  if (differs) row.remarks.push(`笔记本里写的是“${label(row)}”，与名单不符，请核对`);
  if (conflict) row.remarks.push(conflictWith(conflict));
  const mayBeAnyones = row.number !== "" && row.name === "";
  Object.assign(row, owner, { isDisputed: Boolean(differs || conflict) });
  return { row, owner, suspects, mayBeAnyones };
}

const workOf = ({ answers, written, marks }: Marked): string =>
  JSON.stringify([
    [...answers, ...written].map(([{ id }, text]) => [id, text]),
    [...marks.values()].map(({ points }) => points),
  ]);

const emptyRow = (student: Identity, remark: string): Marked => ({
  ...student,
  ...noAnswers(),
  file: "",
  remarks: [remark],
  marks: new Map(),
});

/** The row for a student's own files. Which of two different works counts is for the instructor to say. */
function choose(student: Identity, own: Match[]): Marked {
  const markable = own.filter(({ row }) => row.isMarkable);
  const best = [markable.filter(({ row }) => !row.isDisputed), markable, own].find(
    ({ length }) => length > 0,
  )!;
  const rows = best.map(({ row }) => row);
  const chosen =
    new Set(rows.map(workOf)).size === 1
      ? rows[0]
      : emptyRow(
          student,
          `待核对：交了 ${rows.length} 份不同的作业（${someOf(rows)}），分数都在表末，请选定一份`,
        );
  const others = own.map(({ row }) => row).filter((row) => row !== chosen);
  if (chosen.file && others.length > 0) chosen.remarks.push(`还交了 ${someOf(others)}，见表末`);
  for (const row of others) {
    row.isDisputed ||= !chosen.file;
    const rest = chosen.file ? [chosen] : rows.filter((other) => other !== row);
    const isCopy = row.isMarkable && workOf(row) === workOf(chosen) && chosen.file;
    row.remarks.unshift(
      `${row.isMarkable ? "重复提交" : "另交的文件"}，${isCopy ? "答案同" : "另见"} ${someOf(rest)}`,
    );
  }
  return chosen;
}

function inRosterOrder(
  matches: Match[],
  roster: Identity[],
  asideOf: (student: Identity) => SetAside[],
): Marked[] {
  const uncertain = matches.filter(({ mayBeAnyones }) => mayBeAnyones).map(({ row }) => row);
  function rowOf(student: Identity): Marked {
    const own = matches.filter(({ owner }) => owner === student);
    const maybe = matches.filter(({ suspects }) => suspects.includes(student)).map(({ row }) => row);
    if (own.length > 0) {
      const row = choose(student, own);
      if (maybe.length > 0) row.remarks.push(`${someOf(maybe)} 也可能是这位学生的，请核对`);
      return row;
    }
    if (maybe.length > 0) return emptyRow(student, `待核对：${someOf(maybe)} 可能是这位学生的`);
    const [row, aside] = [emptyRow(student, "未交"), asideOf(student)];
    if (aside.length > 0) row.remarks.push(`${someOf(aside)} 没有批改（${aside[0].why}）`);
    if (uncertain.length > 0) row.remarks.push(`${someOf(uncertain)} 还不能确定是谁的`);
    return row;
  }
  const listed = roster.map(rowOf);
  // Nothing in a file shows that one of them typed the other's 学号.
  for (const row of listed) {
    const namesakes = listed.filter((other) => other !== row && sameName(row, other));
    if (namesakes.length > 0)
      row.remarks.push(`名单上还有同名的 ${namesakes.map(label).join("、")}，只凭学号区分`);
  }
  return [...listed, ...matches.map(({ row }) => row).filter((row) => !listed.includes(row))];
}

/** Settles whose each row is, and gives the table's rows. One for a student with no work has no `file`. */
export function sheetOf(rows: Marked[], setAside: SetAside[], title: string, roster?: Identity[]): Marked[] {
  const partsOf = ownPartsAmong(rows);
  if (!roster) {
    for (const row of rows) identify(row, partsOf(row.file), title);
    noteDuplicates(rows);
    return rows;
  }
  const matches = rows.map((row) => match(row, partsOf(row.file), roster, title));
  noteDuplicates(matches.filter(({ owner }) => !owner).map(({ row }) => row));
  return inRosterOrder(matches, roster, (student) =>
    setAside.filter(({ file }) => partsOf(file).some((part) => namedIn(part, [student]).length > 0)),
  );
}
