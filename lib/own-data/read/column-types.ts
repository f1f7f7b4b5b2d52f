import { describe } from "../../core/errors";
import { withProgress } from "../../core/progress";
import { quote } from "../../core/question";
import type { Column, Convert } from "./column";
import type { NamedGrid, RawCell } from "./grid";
import { pointOutRoundedIds, pointOutSerialDates } from "./lost-digits";
import { missingTests } from "./missing";
import { asNumbers, type NumberStyle, numberStyleOf } from "./number-columns";
import type { Source } from "./source";
import { asDates, asDurations, asMonths } from "./time-columns";

function asBooleans({ texts, numbers }: Column): Convert | undefined {
  if (numbers.length > 0 || !texts.every((text) => /^(true|false)$/i.test(text))) return undefined;
  return (cell) => String(cell).toLowerCase() === "true";
}

/** How to read the cells of a column, or undefined if it is text. */
async function chooseType(source: Source, column: Column, style: NumberStyle): Promise<Convert | undefined> {
  if (column.texts.length + column.numbers.length + column.booleans === 0) return undefined;
  pointOutRoundedIds(source, column);
  pointOutSerialDates(source, column);
  // Dates come first, as some are written in digits alone. A fault among them is not one among numbers too.
  const told = source.notices.length;
  const dates = await asDates(source, column);
  if (dates || source.notices.length > told) return dates;
  return (
    asMonths(source, column) ??
    (await asNumbers(source, column, style)) ??
    (await asDurations(source, column)) ??
    asBooleans(column)
  );
}

/** Gives column `j` one type, in place. It gives how often each word was taken as a missing value. */
async function typeColumn(
  source: Source,
  grid: NamedGrid,
  j: number,
  style: NumberStyle,
  isDuration: boolean,
): Promise<Map<string, number>> {
  const { names, rows, lines } = grid;
  const cells: RawCell[] = new Array(rows.length);
  const { amongValues, amongWords } = missingTests(source.options.missing, names[j], cells);
  const lineOf = (cell: RawCell): number => lines[cells.indexOf(cell)];
  const column: Column = { name: names[j], texts: [], numbers: [], booleans: 0, isDuration, lineOf };
  await source.each(rows, ({ [j]: raw }, i) => {
    const cell =
      typeof raw === "string" ? (raw.endsWith("\0") ? raw.replace(/\0+$/, "") : raw).trim() || null : raw;
    cells[i] = cell;
    if (typeof cell === "number") column.numbers.push(cell);
    else if (typeof cell === "boolean") column.booleans++;
    else if (cell !== null && !amongValues(cell)) column.texts.push(cell);
  });

  const convert = await chooseType(source, column, style);
  const isMissing = convert ? amongValues : amongWords;
  const missing = new Map<string, number>();
  await source.each(cells, (cell, i) => {
    const text = typeof cell === "boolean" || cell === null ? undefined : String(cell);
    if (text !== undefined && isMissing(text)) {
      missing.set(text, (missing.get(text) ?? 0) + 1);
      cell = null;
    }
    rows[i][j] = cell === null ? null : convert ? convert(cell) : String(cell).normalize("NFC");
  });
  return missing;
}

/** One notice for the whole table: a wide one may have NA in every column. */
function tellOfMissing(source: Source, byColumn: [string, Map<string, number>][]): void {
  if (byColumn.length === 0 || Array.isArray(source.options.missing)) return;
  const columns = byColumn.map(([name]) => name);
  const words = [...new Set(byColumn.flatMap(([, counts]) => [...counts.keys()]))];
  const count = byColumn.flatMap(([, counts]) => [...counts.values()]).reduce((a, b) => a + b);
  const [shown, more] = [columns.slice(0, 5), columns.length > 5];
  source.notice("missing-values", {
    text: `${shown.map(quote).join("、")}${more ? `等 ${columns.length} ` : ""}列中有 ${count} 个值已当作缺失值。`,
    example: `它们写作${words.map(quote).join("、")}。`,
    message: `took ${words.map(describe).join(", ")} as missing (${count} in all) in ${shown.map(describe).join(", ")}${more ? ", …" : ""}. Pass { missing: […] } for other spellings.`,
    ...(columns.length === 1 && { column: columns[0] }),
    value: words[0],
  });
}

/** Gives each column one type, in place: numbers, dates, true and false, or text. Missing becomes null. */
export async function typeColumns(
  source: Source,
  grid: NamedGrid,
  asText: Set<string>,
  durations: Set<string | undefined>,
): Promise<void> {
  const style = numberStyleOf(grid);
  const missing: [string, Map<string, number>][] = [];
  await withProgress("识别各列的类型", grid.names.length, async (step) => {
    for (const [j, name] of grid.names.entries()) {
      if (asText.has(name)) {
        await source.each(
          grid.rows,
          (row) => (row[j] = row[j] === null || row[j] === "" ? null : String(row[j])),
        );
      } else {
        const words = await typeColumn(source, grid, j, style, durations.has(name));
        if (words.size > 0) missing.push([name, words]);
      }
      await step();
    }
  });
  tellOfMissing(source, missing);
}
