/** Which rows count, and which of them hang together. */
import { DataError, type Question, quote } from "../../core/question";
import type { Cell } from "../read/frame-columns";
import { EXAMPLES, type Notes } from "./notes";
import { type EvaluatePredictionsOptions, type Roles, scoredColumns, WHERE } from "./options";
import { askWhichRows, differingColumns, firstRows, isKept } from "./repeats";
import { choicesOf, listed, type Sheet, type Where } from "./sheet";
import { count, idOf, mapTexts, tally } from "./values";

const ID_NAME =
  /(?:^|[_. -])(?:[qu]?u?id|idx|index|abbr)$|(?:编号|序号|题号|学号)$|^(?:题目?|问题|question|prompt)$/i;

const PART_NAME = /^(?:train(?:ing)?|test|val|valid|validation|dev|(?:训练|测试|验证)集?)$/i;

export function isIdName(column: string): boolean {
  return ID_NAME.test(column) || /[^A-Z_](?:Id|ID)$/.test(column);
}

/** True if there are many values, and each occurs equally often: twice, or a few times. */
function repeatsEvenly(ids: Cell[]): boolean {
  const counts = tally(ids);
  const times = ids.length / counts.size;
  return counts.size >= 20 && times > 1 && times <= 10 && [...counts.values()].every((one) => one === times);
}

function areCopies(sheet: Sheet, roles: Roles, first: number[]): boolean {
  return differingColumns(sheet, first, scoredColumns(roles)).length === 0;
}

/** The column of ids that repeat: the one named, one with the name of an id, or one that shows a table logged twice. */
function findRepeats(sheet: Sheet, roles: Roles): { column: string; ids: Cell[] } | undefined {
  const used = [...scoredColumns(roles), ...roles.slices, roles.group];
  for (const column of roles.id ? [roles.id] : sheet.columns.filter((name) => !used.includes(name))) {
    const ids = mapTexts(sheet.cells(column), idOf);
    if (!roles.id && ids.some((id) => typeof id === "number" && !Number.isInteger(id))) continue;
    const kinds = tally(ids).size;
    if (kinds === count(ids, (id) => id !== null)) continue;
    if (roles.id || (isIdName(column) && kinds >= 5)) return { column, ids };
    if (repeatsEvenly(ids) && (2 * kinds === ids.length || areCopies(sheet, roles, firstRows(ids))))
      return { column, ids };
  }
  return undefined;
}

function askAboutRepeats(fact: string, canGroup: boolean): Question {
  return {
    option: "repeats",
    text: `${fact}。同一个编号的几行是什么关系？`,
    choices: [
      ...(canGroup
        ? [{ label: "同一道题或同一个对象的几次结果：都算，但合起来只当一个独立样本", value: "group" }]
        : []),
      { label: "重复记录：只留第一条", value: "first" },
      { label: "重跑过：只留最后一条", value: "last" },
      { label: "互不相干的样本，只是编号相同", value: "separate" },
    ],
  };
}

/** Asks about rows that may be no test cases: a line of totals, or the training set. */
function doubtRows(sheet: Sheet, roles: Roles, where: Where, notes: Notes): void {
  for (const { column, affectsVerdict, question, text } of sheet.table.notices) {
    if (column === undefined && affectsVerdict && question)
      notes.ask({ ...question, examples: [text] }, roles.models);
  }
  const used = [...scoredColumns(roles), ...roles.slices, ...Object.keys(where)];
  for (const column of sheet.columns.filter((name) => !used.includes(name))) {
    const cells = sheet.cells(column);
    if (!cells.every((cell) => typeof cell === "string" && PART_NAME.test(cell))) continue;
    const parts = [...tally(cells).keys()];
    if (parts.length === 1) continue;
    const text = `${quote(column)}列有${listed(parts)}。只有没参与训练和调参的样本才能算成绩，评估哪一部分？`;
    notes.ask(
      {
        option: "where",
        about: column,
        text,
        choices: [...choicesOf(parts), { label: "都要", value: parts }],
      },
      roles.models,
    );
  }
}

/** The rows to score, and the column whose values are the units. */
export function chooseRows(
  all: Sheet,
  roles: Roles,
  { where = {}, repeats }: EvaluatePredictionsOptions,
  notes: Notes,
): { sheet: Sheet; group?: string } {
  const [sheet, { group }] = [all.pick(where), roles];
  for (const [column, value] of Object.entries(where)) {
    notes.record(`只评估${quote(column)}是${listed([value].flat())}的行。`);
  }
  doubtRows(sheet, roles, where, notes);
  const found = findRepeats(sheet, roles);
  if (!found) return { sheet, group };

  const { column, ids } = found;
  const first = firstRows(ids);
  const fact = `${quote(column)}列有重复：${ids.length} 行只有 ${count(first, (row, i) => row === i)} 个不同的编号`;
  const isCopied = areCopies(sheet, roles, first);
  const only = repeats ?? (isCopied && repeatsEvenly(ids) ? "first" : undefined);
  if (only === "first" || only === "last") {
    const which = isCopied ? "各次的结果完全相同，只算一次" : `只留${only === "first" ? "第一" : "最后一"}条`;
    notes.record(`${fact}，${which}。`);
    return { sheet: sheet.keep(isKept(first, only)), group };
  }
  if (repeats === "separate") {
    notes.record(`${fact}，各行仍按互不相干的样本计。`);
    return { sheet, group };
  }

  const staysInGroup = group !== undefined && differingColumns(sheet, first, [group]).length === 0;
  if (repeats === "group" && group !== undefined && !staysInGroup) {
    throw new DataError(
      WHERE,
      `rows with one "${column}" lie in several groups of "${group}". Group by one of the two.`,
      `${quote(column)}相同的行分属${quote(group)}的不同组，不能同时按两者分组。请只留一种分组。`,
    );
  }
  const others = sheet.columns.filter(
    (name) =>
      ![column, group, ...scoredColumns(roles), ...roles.slices, ...Object.keys(where)].includes(name),
  );
  if (repeats === "group" || staysInGroup) {
    if (group !== column) notes.record(`${fact}，编号相同的行算在同一组里。`);
  } else {
    const repeated = first.flatMap((row, i) => (row === i ? [] : [i])).slice(0, EXAMPLES);
    const examples = repeated.map((i) => `${sheet.spot(first[i])}和${sheet.spot(i)}都是${quote(ids[i])}`);
    const question = askWhichRows(sheet, first, others, fact) ?? askAboutRepeats(fact, group === undefined);
    notes.ask({ ...question, examples }, roles.models);
  }
  return { sheet, group: group ?? column };
}
