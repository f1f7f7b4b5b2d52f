/** One model's log: which of its fields are meant, and one row for each id. */
import { findColumn } from "../../core/column-names";
import { describe } from "../../core/errors";
import { DataError, type Question, quote } from "../../core/question";
import { mean } from "../../core/statistics";
import type { Cell } from "../read/frame-columns";
import { isIdName } from "./choose-rows";
import { askWhichRows, differingColumns, firstRows, isKept } from "./repeats";
import { choicesOf, listed, type Sheet, type Where } from "./sheet";
import { count, idOf, isNumber, itemsOf, mapTexts, markOf, valueOf } from "./values";

export const READER = "readResults";

/** What the logs of lm-evaluation-harness and OpenCompass say of the question itself, whichever model answered. */
export const FINGERPRINTS = ["doc_hash", "target", "gold", "references"];

/** The id of a harness's log. Null where OpenCompass has only numbered its records. */
export function usualId(fields: string[]): string | null | undefined {
  const isNumbered = fields.some((name) => /^origin_(?:prompt|prediction)|\.testing input$/.test(name));
  return ["doc_id", "example_abbr"].find((name) => fields.includes(name)) ?? (isNumbered ? null : undefined);
}

export interface ReadResultsOptions {
  /** The field that names the question, or several that do so together. Null pairs the rows in order, or by their keys. */
  id?: string | readonly string[] | null;
  /** The field with the model's prediction, mark or rating; by name, where the files call it differently. */
  value?: string | Record<string, string>;
  /** In one long table, the field that names the model. */
  model?: string;
  /** Picks rows: `{ filter: "strict-match" }`. With a list of values, each gets rows of its own. */
  where?: Where;
  /** Fields of the question to carry along, such as the truth or a subject. */
  keep?: string | readonly string[];
  /** A field with the model's score or probability. It becomes a column such as `甲_score`. */
  score?: string | null;
  /** Of an id's several results, takes the first, the last or the mean. */
  repeats?: "first" | "last" | "mean";
  /** Pairs by id even where the logs' own record of the question differs. */
  trustIds?: boolean;
}

export interface Log {
  name: string;
  sheet: Sheet;
}

/** The real names of the fields. */
export interface Fields {
  ids: string[];
  /** For each log, by its name. */
  values: Map<string, string>;
  score?: string;
  keep: string[];
}

function asking(problem: string, question: Question): DataError {
  return new DataError(READER, problem, question.text, question);
}

/** The fields that the options name. Without `id` or `value` it asks, unless a harness's log says which they are. */
export function chooseFields(logs: Log[], options: ReadResultsOptions): Fields {
  const [{ sheet }] = logs;
  const common = sheet.columns.filter(
    (name) => name !== options.model && logs.every((log) => log.sheet.columns.includes(name)),
  );
  const find = (log: Log, option: string, name: unknown): string =>
    findColumn(READER, option, name, log.sheet.columns, `the table of "${log.name}"`);
  const inAll = (option: string, name: unknown): string => logs.map((log) => find(log, option, name))[0];

  const id = options.id === undefined ? usualId(common) : options.id;
  if (id === undefined) {
    const likelyFirst = [...common.filter(isIdName), ...common.filter((name) => !isIdName(name))];
    throw asking(
      `id is missing. Name the field that pairs the rows, one of ${describe(likelyFirst)}, or null to pair them in order.`,
      {
        option: "id",
        text: "哪一列是题目或样本的编号？各模型的结果靠它配对。",
        choices: [...choicesOf(likelyFirst), { label: "没有编号，按顺序配对", value: null }],
      },
    );
  }
  const severalOf = Object.entries(options.where ?? {}).flatMap(([name, values]) =>
    Array.isArray(values) && values.length > 1 && name !== options.model ? [name] : [],
  );
  const ids = [...new Set([...[id ?? []].flat(), ...severalOf].map((name) => inAll("id", name)))];

  const declared = common.includes("metrics") ? itemsOf(sheet.cells("metrics")[0])?.map(String) : undefined;
  const metrics = declared?.filter((name) => common.includes(name)) ?? [];
  if (options.value === undefined && metrics.length !== 1) {
    const offered = metrics.length > 0 ? metrics : common.filter((name) => !ids.includes(name));
    throw asking(`value is missing. Name the field with each result, one of ${describe(offered)}.`, {
      option: "value",
      text: "哪一列是模型的结果（预测、对错或评分）？",
      choices: choicesOf(offered),
    });
  }
  const anywhere = [...new Set(logs.flatMap((log) => log.sheet.columns))];
  const keep = [options.keep ?? []]
    .flat()
    .map((name) => findColumn(READER, "a name in keep", name, anywhere));
  const { value = metrics[0] } = options;
  const named = typeof value === "object" ? Object.values(value ?? {}) : [value];
  if (named.includes("perplexity") && common.includes("filtered_resps")) {
    throw new DataError(
      READER,
      'in a harness\'s log "perplexity" holds log-likelihoods, of which the greater is better. Use "acc" as value.',
      "这份日志的“perplexity”列存的是对数似然，不是困惑度，好坏的方向正相反。请改选“acc”。",
    );
  }
  return {
    ids,
    values: new Map(
      logs.map((log) => [
        log.name,
        find(log, "value", typeof value === "object" ? value?.[log.name] : value),
      ]),
    ),
    score: options.score ? findColumn(READER, "score", options.score, anywhere) : undefined,
    keep: [...new Set(keep)].filter((name) => !ids.includes(name)),
  };
}

function keysOf({ name, sheet }: Log, ids: string[], isLong: boolean): Cell[] {
  if (ids.length === 0) return sheet.rows.map((row, i) => (isLong ? i : sheet.table.index[row]));
  const parts = ids.map((column) => {
    const cells = mapTexts(sheet.cells(column), idOf);
    const blank = cells.indexOf(null);
    if (blank < 0) return cells;
    throw new DataError(
      READER,
      `${sheet.place(blank)}: "${column}" is empty, so the row cannot be paired. Give it an id, or remove it.`,
      `${quote(name)}的${sheet.spot(blank)}没有${quote(column)}，没法配对。请补上编号，或者删去这一行。`,
    );
  });
  return parts.length === 1
    ? parts[0]
    : parts[0].map((_, i) => JSON.stringify(parts.map((cells) => cells[i])));
}

function refuseRepeats(
  { name, sheet }: Log,
  { ids, values }: Fields,
  keys: Cell[],
  first: number[],
  canAverage: boolean,
): never {
  const i = first.findIndex((row, k) => row !== k);
  const fact = `${quote(name)}的 ${keys.length} 条记录只有 ${count(first, (row, k) => row === k)} 个不同的${listed(ids)}`;
  const problem = `${sheet.place(i)}: the id ${describe(keys[i])} repeats for "${name}".`;
  const examples = [`${sheet.spot(first[i])}和${sheet.spot(i)}都是${quote(keys[i])}`];
  const differing = differingColumns(sheet, first, sheet.columns);
  const which = askWhichRows(
    sheet,
    first,
    differing.filter((column) => column !== values.get(name)),
    fact,
  );
  if (which) {
    const ways = which.choices
      .slice(0, -1)
      .slice(0, 5)
      .map((choice) => `{ where: { ${which.about}: ${describe(choice.value)} } }`);
    throw asking(
      `${problem} "${which.about}" tells the repeats apart. Pass ${ways.join(" or ")}, or add it to id.`,
      { ...which, examples },
    );
  }
  const how =
    differing.length > 0 ? `The repeats differ in ${describe(differing)}.` : "The repeats are exact copies.";
  throw asking(`${problem} ${how} Pass { repeats: "first" }, "last" or "mean".`, {
    option: "repeats",
    text: `${fact}，${differing.length > 0 ? `重复的记录在${listed(differing)}上不同` : "重复的记录完全相同"}。取哪一条？`,
    choices: [
      { label: "第一条", value: "first" },
      { label: "最后一条", value: "last" },
      ...(canAverage ? [{ label: "同一道题答了几次：取平均", value: "mean" }] : []),
    ],
    examples,
  });
}

/** The log with one row for each id, and each row's id and result. */
export function identify(
  log: Log,
  fields: Fields,
  { repeats, model }: ReadResultsOptions,
): { sheet: Sheet; keys: Cell[]; results: Cell[] } {
  const keys = keysOf(log, fields.ids, model !== undefined);
  // A log writes true, or [true] where it could have held several runs.
  let results = mapTexts(log.sheet.cells(fields.values.get(log.name)!), (text) =>
    /^(?:true|false|\[[^]*\])$/.test(text) ? valueOf(text) : text,
  );
  const first = firstRows(keys);
  if (first.every((row, i) => row === i)) return { sheet: log.sheet, keys, results };

  const marks = mapTexts(results, markOf);
  // A failed run, blank or −1, would vanish into a mean.
  const canAverage = marks.every((mark) => isNumber(mark) && mark !== -1);
  if (!repeats || (repeats === "mean" && !canAverage)) refuseRepeats(log, fields, keys, first, canAverage);
  if (repeats === "mean") {
    const runs = first.map((): number[] => []);
    first.forEach((row, i) => runs[row].push(marks[i] as number));
    results = runs.map((values) => (values.length > 0 ? mean(values) : null));
  }
  const holds = isKept(first, repeats === "last" ? "last" : "first");
  return {
    sheet: log.sheet.keep(holds),
    keys: keys.filter((_, i) => holds(i)),
    results: results.filter((_, i) => holds(i)),
  };
}
