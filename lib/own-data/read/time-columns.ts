import { describe } from "../../core/errors";
import { quote } from "../../core/question";
import { type Column, type Convert, mayFit, noneIsOdd } from "./column";
import {
  ASK_DATE_ORDER,
  DATE_ORDER,
  formatInstant,
  needsOrder,
  parseDate,
  parseDigits,
  provenOrder,
} from "./dates";
import { readHours } from "./durations";
import { spreadSample } from "./grid";
import { isPlainNumber } from "./numbers";
import { remembering } from "./remembering";
import type { Source } from "./source";

const isDateLike = (text: string): boolean =>
  !isPlainNumber(text) && (parseDate(text) !== undefined || needsOrder(text));

/** Beside 2024-03-04, 20240305 is a date too. A column of nothing but such digits stays numbers. */
export async function asDates(source: Source, column: Column): Promise<Convert | undefined> {
  const { name, texts, lineOf } = column;
  const { dateOrder } = source.options;
  if (column.booleans > 0 || !spreadSample(texts, 400).some(isDateLike)) return undefined;
  const numbers = column.numbers.filter((number) => parseDigits(number) === undefined);
  const fits = (text: string): boolean => isDateLike(text) || parseDigits(text) !== undefined;
  if (texts.length + column.numbers.length <= 2 * numbers.length) return undefined;
  if (!mayFit({ ...column, numbers: [] }, fits)) return undefined;
  const unsure = await source.filter(
    texts,
    remembering((text) => (parseDigits(text) ?? parseDate(text)) === undefined),
  );
  const odd = await source.filter(unsure, (text) => !needsOrder(text));
  if (!noneIsOdd(source, column, "date", odd)) return undefined;
  if (numbers.length > 0) {
    source.notice("mixed-column", {
      text: `${quote(name)}列的日期里混有数字，整列只好当作文字。请把整列设成日期格式。`,
      example: `那里写着 ${numbers[0]}。`,
      message: `"${name}" stays text, because it mixes dates and numbers. Format all its cells as dates.`,
      column: name,
      line: lineOf(numbers[0]),
      value: String(numbers[0]),
      affectsVerdict: true,
    });
    return undefined;
  }

  const order = dateOrder ?? provenOrder(unsure);
  const read = (text: string): number | undefined =>
    parseDigits(text) ?? parseDate(text, order, dateOrder !== undefined);
  const [value] = await source.filter(unsure, (text) => read(text) === undefined);
  if (value === undefined) {
    const convert = remembering((text) => formatInstant(read(text)!));
    return (cell) => convert(String(cell));
  }
  const problem = `${describe(value)} in "${name}"`;
  if (dateOrder) {
    throw source.error({
      text: `按所选的顺序，${quote(name)}列的${quote(value)}不是一个日期。请改正它，或者另选一种顺序。`,
      message: `${problem} is no date in the order "${dateOrder}". ${ASK_DATE_ORDER}`,
      line: lineOf(value),
      question: DATE_ORDER,
    });
  }
  source.notice("ambiguous-dates", {
    text: `${quote(name)}列的日期分不清年、月、日的顺序，整列只好当作文字。`,
    example: `那里写着${quote(value)}。`,
    question: DATE_ORDER,
    message: `${problem} can be read in more than one way, so the column stays text. ${ASK_DATE_ORDER}`,
    column: name,
    line: lineOf(value),
    value,
  });
  return undefined;
}

/** Lengths of time become hours. Times of day, which never pass 24:00:00, stay text. */
export async function asDurations(source: Source, column: Column): Promise<Convert | undefined> {
  const { name, texts, numbers, lineOf } = column;
  const isDuration = (text: string): boolean => readHours(text) !== undefined;
  if (column.booleans > 0 || numbers.length > 0 || !mayFit(column, isDuration)) return undefined;
  const value =
    texts.find((text) => Math.abs((readHours(text) ?? 0) - 12) > 12) ??
    (column.isDuration ? texts[0] : undefined);
  if (value === undefined) return undefined;
  if (!noneIsOdd(source, column, "duration", await source.filter(texts, (text) => !isDuration(text))))
    return undefined;
  const hours = Number(readHours(value)!.toPrecision(6));
  source.notice("duration", {
    text: `${quote(name)}列是时长，已换算成小时数。`,
    example: `如 ${value} 读成 ${hours}。`,
    message: `read the lengths of time in "${name}" as hours (${value} as ${hours}). Pass { asText: ["${name}"] } to keep them as text.`,
    column: name,
    line: lineOf(value),
    value,
  });
  return (cell) => readHours(cell as string)!;
}

const MONTH = /^(?:19|20)\d\d\.(?:0?[1-9]|1[0-2])$/;

/** As numbers, 2023.10 would be 2023.1, and come before 2023.9. With 2023.09 there is no such harm. */
export function asMonths(source: Source, column: Column): Convert | undefined {
  const { name, texts, numbers, lineOf } = column;
  const isMonth = (cell: string | number): boolean => MONTH.test(String(cell));
  if (column.booleans > 0 || !texts.every(isMonth) || !numbers.every(isMonth)) return undefined;
  const written = [...new Set([...texts, ...numbers])].map(String);
  const has = (pattern: RegExp): boolean => written.some((text) => pattern.test(text));
  if (!has(/\.[2-9]$/) && !(has(/\.1$/) && has(/\.10$/))) return undefined;
  if (!has(/\.1\d$/) && !/月|month/i.test(name)) return undefined;

  // A spreadsheet that has held them as numbers has already lost the zero.
  const lost =
    numbers.find((number) => /\.1$/.test(String(number))) ??
    (has(/\.10$/) ? undefined : texts.find((text) => /\.1$/.test(text)));
  if (lost !== undefined && has(/\.(9|11|12)$/)) {
    source.notice("year-month", {
      text: `${quote(name)}列像是“年.月”，但存成数字以后，分不清是 1 月还是 10 月，先后顺序也不对。请改写成 2023-10 的样子。`,
      example: `那里写着 ${lost}。`,
      message: `"${name}" looks like years and months, but as a number ${lost} may be January or October, and the order is wrong. Write them as 2023-10.`,
      column: name,
      line: lineOf(lost),
      value: String(lost),
      affectsVerdict: true,
    });
    return undefined;
  }
  if (!has(/\.1\d$/)) return undefined;
  const toMonth = (cell: unknown): string =>
    String(cell).replace(/\.(\d+)/, (_, month) => `-${month.padStart(2, "0")}`);
  const value = written.find((text) => /\.1\d$/.test(text))!;
  source.notice("year-month", {
    text: `${quote(name)}列按“年.月”读取。`,
    example: `如 ${value} 读成 ${toMonth(value)}。`,
    message: `read "${name}" as years and months (${value} as ${toMonth(value)}). Pass { asText: ["${name}"] } to keep it as written.`,
    column: name,
    value,
  });
  return toMonth;
}
