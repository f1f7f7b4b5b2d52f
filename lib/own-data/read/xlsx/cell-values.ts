/** What the cells of a workbook mean: ECMA-376, part 1, sections 18.4 (strings) and 18.8.30 (formats). */
import { packages } from "../../../core/platform/packages";
import { formatInstant, parseDate } from "../dates";
import { formatDuration } from "../durations";
import type { RawCell } from "../grid";
import type { Archive, XmlVisitor } from "./archive";

/** A date, a time of day and a length of time are all stored as a number of days. The format tells them apart. */
export type Meaning = "number" | "date" | "clock" | "duration";

/** Gathers the value of a cell or a shared string, which may come in runs, without its phonetic guide. */
export class TextGatherer implements XmlVisitor {
  private gathered = "";
  private inText = false;
  private inGuide = false;
  private isInline = false;

  open(tag: string): void {
    if (tag === "rPh") this.inGuide = true;
    // Some programs give an inline string a value as well.
    if (tag === "is") [this.gathered, this.isInline] = ["", true];
    this.inText = (tag === "t" && !this.inGuide) || (tag === "v" && !this.isInline);
  }

  text(text: string): void {
    if (this.inText) this.gathered += text;
  }

  close(tag: string): void {
    if (tag === "rPh") this.inGuide = false;
    this.inText = false;
  }

  /** The text since the last call. A carriage return, for one, is stored as _x000D_. */
  take(): string {
    const text = this.gathered;
    [this.gathered, this.isInline] = ["", false];
    if (!text.includes("_x")) return text;
    return text.replace(/_x([\da-f]{4})_/gi, (_, code) => String.fromCharCode(parseInt(code, 16)));
  }
}

export async function readSharedStrings(archive: Archive, path: string): Promise<string[]> {
  const strings: string[] = [];
  const gatherer = new TextGatherer();
  await archive.visit(path, {
    open: (tag) => gatherer.open(tag),
    text: (text) => gatherer.text(text),
    close: (tag) => (tag === "si" ? strings.push(gatherer.take()) : gatherer.close(tag)),
  });
  return strings;
}

function builtInMeaning(id: number): Meaning {
  const within = (low: number, high: number): boolean => id >= low && id <= high;
  if (id === 46) return "duration";
  if (within(18, 21) || within(32, 35) || within(45, 47) || within(55, 56)) return "clock";
  return within(14, 22) || within(27, 36) || within(50, 58) || within(71, 81) ? "date" : "number";
}

function meaningOf(format: string): Meaning {
  const unquoted = format.replace(/"[^"]*"|[\\_*]./g, "");
  if (/\[(h+|m+|s+)\]/i.test(unquoted)) return "duration";
  const letters = unquoted.replace(/\[[^\]]*\]|general|(?<=s)[.,]?0+/gi, "");
  if (/[0#?]/.test(letters)) return "number";
  if (/[yd]|aaa/i.test(letters)) return "date";
  if (/[hs]/i.test(letters)) return "clock";
  return /m/i.test(letters) ? "date" : "number";
}

/** The meaning of a number under each of the workbook's styles. */
export async function readStyles(archive: Archive, path: string): Promise<Meaning[]> {
  const custom = new Map<string | undefined, Meaning>();
  const meanings: Meaning[] = [];
  let section = "";
  await archive.visit(path, {
    open(tag, { numFmtId, formatCode = "" }) {
      if (["numFmts", "cellStyleXfs", "cellXfs", "dxfs"].includes(tag)) section = tag;
      if (tag === "numFmt" && section === "numFmts") custom.set(numFmtId, meaningOf(formatCode));
      if (tag === "xf" && section === "cellXfs")
        meanings.push(custom.get(numFmtId) ?? builtInMeaning(Number(numFmtId)));
    },
  });
  return meanings;
}

const SECONDS_A_DAY = 86_400;
const LAST_DAY = 2_958_465; // 9999-12-31

/** A strict workbook's date, time of day or length of time, which it writes in ISO 8601, as a cell. */
export function readStoredDate(stored: string): RawCell {
  // A time alone may be put on the day before the spreadsheet's first.
  const time = stored.replace(/^(1899-12-3[01])?T/, "");
  const instant = parseDate(time);
  if (instant !== undefined) return formatInstant(instant);
  const { Duration } = packages.luxon();
  const length = time.includes(":") ? Duration.fromISOTime(time.replace(/Z$/, "")) : Duration.fromISO(time);
  return length.isValid ? formatDuration(Math.round(length.as("seconds"))) : stored;
}

/** A stored number as a cell. Dates and times become the text that a CSV file would hold. */
export function readStoredNumber(stored: string, meaning: Meaning, countsFrom1904: boolean): RawCell {
  // A long whole number is an ID, and a double would round it.
  if (stored.length > 15 && /^\d+$/.test(stored)) return stored;
  const days = Number(stored);
  if (Number.isNaN(days)) return stored;
  if (meaning === "number" || Math.abs(days) > LAST_DAY) return days;
  // Shown as a time of day, 1.25 is 30 hours and 45000.25 is a morning in 2023.
  if (meaning === "duration" || (days >= 0 && days < (meaning === "clock" ? 366 : 1))) {
    return formatDuration(Math.round(days * SECONDS_A_DAY));
  }
  const daysTo1970 = countsFrom1904 ? 24_107 : 25_569;
  return formatInstant(Math.round((days - daysTo1970) * SECONDS_A_DAY) * 1000);
}
