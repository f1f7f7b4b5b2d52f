import type { ParseError } from "jsonc-parser";
import { describe } from "../../core/errors";
import { packages } from "../../core/platform/packages";
import { quote } from "../../core/question";
import type { NamedGrid, RawCell } from "./grid";
import { lineAt, type Source } from "./source";

type JsonObject = Record<string, unknown>;

const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A string, or a bare token that JSON.parse would round (an 18-digit ID) or refuse (Python's NaN). */
const FRAGILE = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|(?<![\w.+-])(-?\d{16,}|NaN|-?Infinity)(?![\w.])/g;

/** Parses with the built-in parser, and on failure with one that allows comments and says where it stops. */
function parseJson(source: Source, original: string, firstLine: number): unknown {
  const text = /\d{16}|NaN|Infinity/.test(original)
    ? original.replace(FRAGILE, (all, bare?: string) => (bare ? `"${bare}"` : all))
    : original;
  try {
    return JSON.parse(text);
  } catch {
    const jsonc = packages.jsonc();
    const errors: ParseError[] = [];
    const tree = jsonc.parseTree(text, errors, { allowTrailingComma: true });
    if (errors.length === 0 && tree) return jsonc.getNodeValue(tree);
    const { error, offset } = errors[0];
    const cause = jsonc.printParseErrorCode(error).replace(/\B[A-Z]/g, " $&");
    const near = text.slice(offset, offset + 20);
    throw source.error({
      text: `在${near ? quote(near) : "末尾"}处不符合 JSON 的格式，文件可能没有写完整。请改正它，或者重新导出。`,
      message:
        `this is not valid JSON (${cause.toLowerCase()} at ${describe(near)}). ` +
        'Correct it, or pass { format: "csv" } if the file is not JSON.',
      line: firstLine - 1 + lineAt(text, offset),
    });
  }
}

const NO_ROWS = '找不到一行一行的记录。请存成对象的数组，如 [{ "text": …, "label": … }]。';

/** Records, and the numbers that they are filed under if they have any. */
interface Records {
  records: unknown[];
  index?: number[];
}

/** The records of `{ "0": {…}, "1": {…} }`, as OpenCompass writes them, and pandas with orient="index". */
function numberedRecords(value: unknown): Records | undefined {
  const entries = Object.entries(isObject(value) ? value : {}).filter(([, row]) => isObject(row));
  if (entries.length === 0 || !entries.every(([key]) => /^(0|[1-9]\d{0,14})$/.test(key))) return undefined;
  return { records: entries.map(([, row]) => row), index: entries.map(([key]) => Number(key)) };
}

/** The records of a document: an array, `{ "data": [...] }`, or one of the layouts that pandas writes. */
function findRecords(source: Source, root: unknown): Records {
  if (Array.isArray(root)) return { records: root };
  if (!isObject(root))
    throw source.error({ text: NO_ROWS, message: `it holds ${describe(root)}, not an array of objects.` });
  const { columns, data } = root;
  if (Array.isArray(columns) && Array.isArray(data) && data.every((row) => row?.length === columns.length)) {
    return { records: data.map((row) => Object.fromEntries(columns.map((name, j) => [name, row[j]]))) };
  }
  const entries = Object.entries(root);
  const tables = entries.filter(([, value]) => Array.isArray(value) && isObject(value[0]));
  if (tables.length === 1) return { records: tables[0][1] as unknown[] };
  if (tables.length > 1) {
    const names = tables.map(([name]) => name).join(", ");
    throw source.error({
      text: `里面有好几张表（${names}）。请把要用的那张单独存成一个文件。`,
      message: `it holds several tables (${names}). Save each in a file of its own.`,
    });
  }
  const numbered = numberedRecords(root.details) ?? numberedRecords(root);
  if (numbered && !Object.keys(numbered.records[0]!).every((key) => /^\d+$/.test(key))) return numbered;
  const keysOf = (value: unknown): string[] => (typeof value === "object" && value ? Object.keys(value) : []);
  const keys = keysOf(entries[0]?.[1]);
  const byColumn = entries.every(([, value]) => keysOf(value).join() === keys.join());
  if (byColumn && keys.length > 0 && keys.every((key) => /^\d+$/.test(key))) {
    return {
      records: keys.map((key) =>
        Object.fromEntries(entries.map(([name, v]) => [name, (v as JsonObject)[key]])),
      ),
    };
  }
  if (entries.every(([, value]) => keysOf(value).length === 0)) return { records: [root] };
  throw source.error({
    text: NO_ROWS,
    message: 'its rows cannot be found. Save it as an array of objects: [{ "text": …, "label": … }].',
  });
}

/** A nested object becomes columns named `user.id`; an array stays, as its JSON text. */
function* flatten(record: JsonObject, prefix = ""): Generator<[string, RawCell]> {
  for (const [key, value] of Object.entries(record)) {
    if (isObject(value)) yield* flatten(value, `${prefix}${key}.`);
    else yield [prefix + key, Array.isArray(value) ? JSON.stringify(value) : (value as RawCell)];
  }
}

/** Reads a JSON document or JSON Lines. A key that a record lacks is a missing value. */
export async function readJson(source: Source, text: string): Promise<NamedGrid> {
  const isLines = /^\s*(?:\/\/[^\n]*\n\s*)*\{[^\n]*\}[ \t,]*\n\s*\{/.test(text);
  const lineTexts = isLines ? text.split("\n") : [];
  const { records, index }: Records = isLines
    ? { records: [] }
    : findRecords(source, parseJson(source, text, 1));
  if (!isLines) source.unit = "record";

  const skipped = new Set(source.options.skipLines);
  const position = new Map<string, number>();
  const grid: NamedGrid = { names: [], rows: [], lines: [], index };
  for (let i = 0; i < Math.max(lineTexts.length, records.length); i++) {
    if (i % 2048 === 0) await source.pause();
    if (skipped.has(i + 1) || (isLines && /^\s*(\/\/|$)/.test(lineTexts[i]))) continue;
    const record = isLines ? parseJson(source, lineTexts[i].trimEnd().replace(/,$/, ""), i + 1) : records[i];
    if (!isObject(record)) {
      const advice = `Make each row an object, or pass { skipLines: [${i + 1}] }.`;
      throw source.error({
        text: `${quote(JSON.stringify(record))}不是带字段名的记录。请改正它，或者跳过它。`,
        message: `${describe(record)} is not an object with named values. ${advice}`,
        line: i + 1,
        question: source.askToSkip([i + 1]),
      });
    }
    const row: RawCell[] = [];
    for (const [name, value] of flatten(record)) {
      if (!position.has(name)) position.set(name, grid.names.push(name) - 1);
      if (row[position.get(name)!] !== undefined) {
        throw source.error({
          text: `${quote(name)}既是一个字段名，又是嵌套字段的路径。请给其中一个改名。`,
          message: `"${name}" is both a key and the path of a nested value. Rename one.`,
          line: i + 1,
        });
      }
      row[position.get(name)!] = value;
    }
    source.checkCells(grid.rows.push(row), grid.names.length);
    grid.lines.push(i + 1);
  }
  for (const row of grid.rows) for (let j = 0; j < grid.names.length; j++) row[j] ??= null;
  return grid;
}
