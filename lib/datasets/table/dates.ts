import { toHalfWidth } from "../../core/column-names";

export type DateOrder = "dmy" | "mdy" | "ymd";

// prettier-ignore
const MONTHS = [
  "january", "february", "march", "april", "may", "june", "july", "august", "september", "october",
  "november", "december",
];
const TIME =
  /(?:T|,? +|(?<=[日号]))(上午|下午)? *(\d\d?)[:时点](\d\d?)分?(?::?(\d\d)(\.\d+)?秒?)? *([ap]m)? *(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$/i;

function monthNumber(name: string): number {
  return MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

/** Year, month and day. A date that ends in its year, such as 3/4/2024, needs `order`. */
function readDay(text: string, order: DateOrder | undefined, shortYears: boolean): number[] | undefined {
  let m = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/.exec(text);
  if (m) return [+m[1], +m[3], +m[4]];
  if ((m = /^(\d{4}) *年 *(\d\d?) *月 *(\d\d?) *[日号]?$/.exec(text))) return [+m[1], +m[2], +m[3]];
  if ((m = /^(\d\d?)[ -]([a-z]{3,9})\.?[ ,-]+(\d{4})$/i.exec(text))) return [+m[3], monthNumber(m[2]), +m[1]];
  if ((m = /^([a-z]{3,9})\.? (\d\d?),? (\d{4})$/i.exec(text))) return [+m[3], monthNumber(m[1]), +m[2]];
  m = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d?)$/.exec(text);
  if (!m || !order || (m[4].length < 4 && !shortYears)) return undefined;
  const parts = [+m[1], +m[3], +m[4]];
  const [year, month, day] = [..."ymd"].map((part) => parts[order.indexOf(part)]);
  return [year >= 100 ? year : year + (year < 69 ? 2000 : 1900), month, day];
}

/** An instant as `2024-03-05 14:30:00`, or as `2024-03-05` at midnight. It sorts as text. */
export function formatInstant(milliseconds: number): string {
  const text = new Date(milliseconds).toISOString().replace("T", " ");
  return text.replace(/( 00:00:00)?\.000Z$|Z$/, "");
}

/**
 * The instant that `text` spells, in milliseconds, or undefined. A time without a zone is counted as UTC,
 * so that the result is the same on every computer. Two-digit years are read only if `shortYears` is set.
 */
export function parseDate(text: string, order?: DateOrder, shortYears = false): number | undefined {
  if (text.length < 5 || text.length > 40) return undefined;
  const plain = toHalfWidth(text);
  const time = TIME.exec(plain);
  const parts = readDay(time ? plain.slice(0, time.index) : plain, order, shortYears);
  if (!parts) return undefined;
  const [year, month, day] = parts;
  const date = new Date(Date.UTC(year, month - 1, day));
  if (date.getUTCFullYear() !== year || date.getUTCMonth() !== month - 1 || date.getUTCDate() !== day) {
    return undefined;
  }
  if (!time) return date.getTime();

  const [, chineseHalf, hours, minutes, seconds = "0", fraction = "0", englishHalf, zone = ""] = time;
  const half = chineseHalf ?? englishHalf;
  if (+hours > 23 || +minutes > 59 || +seconds > 59) return undefined;
  const hour = half ? (+hours % 12) + (/下午|pm/i.test(half) ? 12 : 0) : +hours;
  const offset = /^([+-])(\d\d):?(\d\d)?$/.exec(zone);
  const ahead = offset ? Number(`${offset[1]}1`) * (+offset[2] * 60 + +(offset[3] ?? 0)) : 0;
  return date.getTime() + Math.round(((hour * 60 + +minutes - ahead) * 60 + +seconds + +fraction) * 1000);
}

/** True for a date whose meaning depends on the order of its parts. */
export function needsOrder(text: string): boolean {
  if (parseDate(text) !== undefined) return false;
  return (["dmy", "mdy", "ymd"] as const).some((order) => parseDate(text, order, true) !== undefined);
}

/** The order that the dates themselves prove: 31/1/2024 can only be day first. */
export function provenOrder(texts: Iterable<string>): DateOrder | undefined {
  const proven = new Set<DateOrder>();
  for (const text of texts) {
    const [dmy, mdy] = [parseDate(text, "dmy"), parseDate(text, "mdy")];
    if ((dmy === undefined) !== (mdy === undefined)) proven.add(dmy === undefined ? "mdy" : "dmy");
  }
  return proven.size === 1 ? [...proven][0] : undefined;
}

export const ASK_DATE_ORDER =
  'Give the order of day and month: readTable(path, { dateOrder: "dmy" }) for day first, "mdy" for month ' +
  'first, or "ymd" for year first.';
