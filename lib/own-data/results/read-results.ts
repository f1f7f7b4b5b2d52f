import { type DataFrame, isDataFrame } from "../../core/danfo";
import { checkpoint } from "../../core/cancellation";
import { describe, InputError } from "../../core/errors";
import { checkChoice, checkOptions } from "../../core/options";
import { DataError, quote } from "../../core/question";
import { gather } from "../audit/column";
import { makeFrame } from "../read/frame";
import { type Cell, checkFrame } from "../read/frame-columns";
import { attachNotices, printNotices } from "../read/notices";
import {
  chooseFields,
  type Fields,
  FINGERPRINTS,
  identify,
  type Log,
  READER,
  type ReadResultsOptions,
} from "./logs";
import { checkRecord, choicesOf, Sheet, tableIn, tableOf } from "./sheet";
import { mapTexts, tally, valueOf } from "./values";

type Table = string | DataFrame;

async function open(table: Table, { id }: ReadResultsOptions): Promise<Sheet> {
  if (typeof table !== "string") {
    checkFrame(READER, "a file that is no path", table);
    return new Sheet(READER, tableOf(table));
  }
  const sheet = new Sheet(READER, await tableIn(table));
  // As numbers, questions 1.1 and 1.10 would be one.
  const asText = sheet.columns.filter(
    (name) =>
      [id].flat().includes(name) &&
      sheet.cells(name).some((cell) => typeof cell === "number" && cell % 1 !== 0),
  );
  return asText.length > 0 ? new Sheet(READER, await tableIn(table, asText)) : sheet;
}

/** One log for each model of a long table. */
function splitByModel(sheet: Sheet, model: string | undefined): Log[] {
  if (model === undefined) {
    const text = "哪一列是模型的名字？";
    const choices = choicesOf(sheet.columns.filter((name) => tally(sheet.cells(name)).size <= 100));
    throw new DataError(
      READER,
      "one table needs model, the column that names each row's model. Or give { NAME: path }.",
      text,
      { option: "model", text, choices },
    );
  }
  const names = sheet.cells(sheet.find("model", model));
  const blank = names.indexOf(null);
  if (blank >= 0) {
    throw new DataError(
      READER,
      `${sheet.place(blank)}: "${model}" is empty. Name the model.`,
      `${sheet.spot(blank)}的${quote(model)}是空的。请填上模型的名字。`,
    );
  }
  const parts = gather(names.keys(), (i) => names[i]);
  return [...parts].map(([name, positions]) => ({ name: String(name), sheet: sheet.at(positions) }));
}

/** A row for each id, in the order in which they first occur. */
async function join(logs: Log[], fields: Fields, options: ReadResultsOptions): Promise<DataFrame> {
  const { ids, values, score, keep } = fields;
  const hasScore = (sheet: Sheet): boolean => sheet.columns.includes(score!);
  const own = logs.flatMap(({ name, sheet }) => (hasScore(sheet) ? [name, `${name}_${score}`] : [name]));
  const checked = FINGERPRINTS.filter(
    (name) => !options.trustIds && logs.every(({ sheet }) => sheet.columns.includes(name)),
  ).slice(0, 1);
  const shared = [...ids, ...keep];
  const columns = [...shared, ...own];
  const twice = columns.find((name, j) => columns.indexOf(name) < j);
  if (twice) {
    throw new DataError(
      READER,
      `two columns would be called "${twice}". Rename the model.`,
      `模型的名字${quote(twice)}和别的列重名。请给模型换个名字。`,
    );
  }

  const cells = [...columns, ...checked].map((): Cell[] => []);
  const rowOf = new Map<Cell, number>();
  for (const log of logs) {
    const { sheet, keys, results } = identify(log, fields, options);
    if (log !== logs[0]) {
      checkOverlap(log, logs[0], keys, rowOf);
      if (ids.length + checked.length === 0 && !options.trustIds)
        checkLength(log, logs[0], keys.length, rowOf.size);
    }
    const targets = keys.map((key) => rowOf.get(key) ?? rowOf.set(key, rowOf.size).size - 1);
    for (const column of cells) while (column.length < rowOf.size) column.push(null);
    const place = columns.indexOf(log.name);
    results.forEach((cell, i) => (cells[place][targets[i]] = cell));
    if (hasScore(sheet)) sheet.values(score!).forEach((cell, i) => (cells[place + 1][targets[i]] = cell));
    for (const [k, name] of [...shared, ...checked].entries()) {
      if (!sheet.columns.includes(name) || (k >= shared.length && name === values.get(log.name))) continue;
      const column = cells[k < shared.length ? k : columns.length];
      sheet.cells(name).forEach((cell, i) => {
        const known = (column[targets[i]] ??= cell);
        if (k < ids.length || cell === null || known === cell || valueOf(known) === valueOf(cell)) return;
        throw mismatch({ ...log, sheet }, i, name, known, k >= shared.length);
      });
    }
    await checkpoint();
  }
  const typed = cells.slice(0, columns.length).map(withOneType);
  return makeFrame(
    columns,
    typed[0].map((_, i) => typed.map((column) => column[i])),
  );
}

function checkOverlap({ name }: Log, first: Log, keys: Cell[], known: Map<Cell, unknown>): void {
  if (keys.some((key) => known.has(key))) return;
  const [own, other] = [keys[0], known.keys().next().value];
  throw new DataError(
    READER,
    `"${name}" has no id in common with "${first.name}": ${describe(own)} against ${describe(other)}. Choose the column that both share.`,
    `${quote(name)}和${quote(first.name)}没有一个相同的编号（${quote(own)}对${quote(other)}）。请确认它们做的是同一套题，并选两边写法一致的列作编号。`,
  );
}

/** With no id, one row missing in the middle would pair every later row wrongly. */
function checkLength({ name }: Log, first: Log, rows: number, expected: number): void {
  if (rows === expected) return;
  throw new DataError(
    READER,
    `"${name}" has ${rows} rows and "${first.name}" ${expected}, so they cannot be paired in order. Name a column as id, or pass { trustIds: true }.`,
    `${quote(name)}有 ${rows} 行，${quote(first.name)}有 ${expected} 行。按顺序配对的话，中间缺一行，后面就全错了。最好选一列作编号，比如题目本身。`,
    {
      option: "trustIds",
      text: "两边的行数不同，还能按顺序配对吗？",
      choices: [{ label: "能：只是末尾少了几行", value: true }],
    },
  );
}

function mismatch(
  { name, sheet }: Log,
  i: number,
  column: string,
  known: Cell,
  canTrust: boolean,
): DataError {
  const cell = sheet.cells(column)[i];
  const text = `${quote(name)}的${sheet.spot(i)}，${quote(column)}是${quote(cell)}；别的模型在同一个编号下却是${quote(known)}。编号相同的恐怕不是同一道题，请确认各文件出自同一个任务、同一份数据。`;
  return new DataError(
    READER,
    `${sheet.place(i)}: "${column}" is ${describe(cell)} for "${name}", but ${describe(known)} for the same id of another model. ` +
      (canTrust
        ? "If they are the same question, pass { trustIds: true }."
        : "Keep only fields that belong to the question."),
    text,
    canTrust
      ? {
          option: "trustIds",
          text: "编号相同的确实是同一道题吗？",
          choices: [{ label: "是同一道题，照编号配对", value: true }],
        }
      : undefined,
  );
}

/** Files may have typed one field differently. A column of both numbers and text becomes one or the other. */
function withOneType(cells: Cell[]): Cell[] {
  if (!cells.some((cell) => typeof cell === "number")) return cells;
  const values = mapTexts(cells, valueOf);
  const isText = values.some((value) => typeof value === "string");
  return isText ? cells.map((cell) => (cell === null ? null : String(cell))) : values;
}

/**
 * Pairs several models' results by id: a DataFrame with a row for each id and a column for each model, ready for
 * `evaluatePredictions`. `files` is `{ NAME: path }`, or one long table with a `model` column; a DataFrame may
 * stand for a path. It reads the logs of lm-evaluation-harness and OpenCompass. Where a model lacks an id, its
 * cell is null. An id that repeats within a model is an error, which names what tells the repeats apart.
 *
 * @example
 * const log = new DataFrame({ 模型: ["甲", "甲", "乙", "乙"], 题号: [1, 2, 2, 1], 得分: [1, 1, 0, 1] });
 * const data = await readResults(log, { model: "模型", id: "题号", value: "得分" });
 * data.values; // [[1, 1, 1], [2, 1, 0]]
 */
export async function readResults(
  files: Table | Record<string, Table>,
  options: ReadResultsOptions = {},
): Promise<DataFrame> {
  checkOptions(READER, options, ["id", "value", "model", "where", "keep", "score", "repeats", "trustIds"]);
  checkRecord(READER, "where", options.where, '{ filter: "strict-match" }');
  checkChoice(READER, "repeats", options.repeats ?? "first", ["first", "last", "mean"]);
  const isLong = typeof files === "string" || isDataFrame(files);
  const tables = isLong ? [["", files] as const] : Array.isArray(files) ? [] : Object.entries(files ?? {});
  if (tables.length === 0) {
    throw new InputError(
      READER,
      `files is ${describe(files)}. Use { 甲: "a.jsonl", 乙: "b.jsonl" }, or the path of one long table.`,
    );
  }
  const opened: Log[] = [];
  for (const [name, table] of tables) opened.push({ name, sheet: await open(table, options) });

  const where = Object.entries(options.where ?? {});
  const picked = opened.map(({ name, sheet }) => {
    // An older log may lack the field, and hold only one kind of row.
    const isElsewhere = (column: string): boolean =>
      !sheet.columns.includes(column) && opened.some((log) => log.sheet.columns.includes(column));
    return { name, sheet: sheet.pick(Object.fromEntries(where.filter(([column]) => !isElsewhere(column)))) };
  });
  const isSplit = isLong || (options.model !== undefined && picked.length === 1);
  const logs = isSplit ? splitByModel(picked[0].sheet, options.model) : picked;
  const fields = chooseFields(logs, options);
  const frame = await join(logs, fields, options);

  const used = [...fields.ids, ...fields.values.values(), fields.score, ...fields.keep];
  const notices = opened.map(({ sheet }) =>
    sheet.table.notices.filter(({ column }) => column === undefined || used.includes(column)),
  );
  tables.forEach(([, table], k) => typeof table === "string" && printNotices(table, notices[k]));
  attachNotices(frame, notices.flat());
  return frame;
}
