import type { DateTime } from "luxon";
import { toHalfWidth } from "../../core/column-names";
import { packages } from "../../core/platform/packages";
import type { Question } from "../../core/question";
import { remembering } from "./remembering";

export type DateOrder = "dmy" | "mdy" | "ymd";

// The formats are in Luxon's notation.
const withEachSeparator = (...parts: string[]): string[] => [..."-/."].map((mark) => parts.join(mark));
const CERTAIN_DAYS = [
  ...withEachSeparator("yyyy", "M", "d"),
  ...["yyyy年M月d", "d MMM yyyy", "d MMMM yyyy", "MMM d yyyy", "MMMM d yyyy"],
];
const ORDERED_DAYS = {
  dmy: withEachSeparator("d", "M", "y"),
  mdy: withEachSeparator("M", "d", "y"),
  ymd: withEachSeparator("y", "M", "d"),
};
const CLOCKS = ["", "ZZ", "ZZZ"].flatMap((zone) =>
  ["H:m:s", "H:m", "h:m:sa", "h:ma", "ah:m:s", "ah:m"].map((clock) => `yyyy-M-d ${clock}${zone}`),
);
const DAY_AND_CLOCK = /^(.+?)(?:T|,? +|(?<=[日号]))((?:[上下]午)? *\d\d?[:时点][^.]+)(\.\d+)?(.*)$/i;

const parserOf = remembering((format) =>
  packages.luxon().DateTime.buildFormatParser(format, { locale: "en-US" }),
);

/** The instant that `text` spells in the first of `formats` that fits it. */
function readAs(text: string, formats: string[]): DateTime | undefined {
  for (const format of formats) {
    const instant = packages
      .luxon()
      .DateTime.fromFormatParser(text, parserOf(format), { zone: "utc", locale: "en-US" });
    if (instant.isValid) return instant;
  }
  return undefined;
}

const readCertainDay = remembering((text) => {
  const plain = /[a-z]/i.test(text)
    ? text.replace(/[ ,.-]+/g, " ").replace(/\bsept\b/i, "Sep")
    : text.replace(/ *([年月]) *| *[日号]$/g, "$1");
  return readAs(plain, CERTAIN_DAYS)?.toMillis();
});

const dayReader = (order: DateOrder): ((text: string) => number | undefined) =>
  remembering((text) => {
    const day = readAs(text, ORDERED_DAYS[order]);
    if (!day || day.year >= 100) return day && day.year >= 1000 && day.year <= 9999 ? +day : undefined;
    return day.set({ year: day.year + (day.year < 69 ? 2000 : 1900) }).toMillis();
  });
const readOrderedDay = { dmy: dayReader("dmy"), mdy: dayReader("mdy"), ymd: dayReader("ymd") };

/** Milliseconds after midnight in UTC. */
const readClock = remembering((text) => {
  const plain = text
    .replace(/ |秒|分(?!\d)|(Z|UTC|GMT)$/gi, "")
    .replace(/[时点分]/g, ":")
    .replace(/[上下]午/, (half) => (half === "上午" ? "AM" : "PM"));
  return readAs(`1970-1-1 ${plain}`, CLOCKS)?.toMillis();
});

/** An instant as `2024-03-05 14:30:00`, or as `2024-03-05` at midnight. It sorts as text. */
export function formatInstant(milliseconds: number): string {
  const text = new Date(milliseconds).toISOString().replace("T", " ");
  return text.replace(/( 00:00:00)?\.000Z$|Z$/, "");
}

/**
 * The instant that `text` spells, in milliseconds, or undefined. A time without a zone is counted as UTC,
 * so that the result is the same on every computer. A date that ends in its year, such as 3/4/2024, needs
 * `order`. Two-digit years are read only if `shortYears` is set.
 */
export function parseDate(text: string, order?: DateOrder, shortYears = false): number | undefined {
  if (text.length < 5 || text.length > 40) return undefined;
  const plain = toHalfWidth(text);
  const [, dayText = plain, clock, fraction = 0, rest] = DAY_AND_CLOCK.exec(plain) ?? [];
  const mayUseOrder = order && (shortYears || /\d{4}$/.test(dayText));
  const day = readCertainDay(dayText) ?? (mayUseOrder ? readOrderedDay[order](dayText) : undefined);
  if (day === undefined || clock === undefined) return day;
  const time = readClock(clock + rest);
  return time === undefined ? undefined : day + time + Math.round(+fraction * 1000);
}

/** The instant of a date that is written in digits alone: 20240305, or 20240305143000. */
export function parseDigits(cell: string | number): number | undefined {
  const parts = /^((?:19|20)\d\d)(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d))?$/.exec(String(cell));
  if (!parts) return undefined;
  const [, year, month, day, hour = 0, minute = 0, second = 0] = parts;
  return parseDate(`${year}-${month}-${day} ${hour}:${minute}:${second}`);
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

export const DATE_ORDER: Question = {
  option: "dateOrder",
  text: "这个文件里的日期是按什么顺序写的？",
  choices: [
    { label: "日/月/年", value: "dmy" },
    { label: "月/日/年", value: "mdy" },
    { label: "年/月/日", value: "ymd" },
  ],
};

export const ASK_DATE_ORDER =
  'Give the order of day and month: readTable(path, { dateOrder: "dmy" }) for day first, "mdy" for month ' +
  'first, or "ymd" for year first.';
