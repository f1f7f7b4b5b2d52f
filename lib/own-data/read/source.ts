import { checkpoint } from "../../core/cancellation";
import { formatCount, InputError } from "../../core/errors";
import { platform } from "../../core/platform/index";
import type { Notice, NoticeKind } from "./notices";
import type { ReadTableOptions } from "./options";

/** Empty cells take no room in a workbook or in JSON, so a small file can stand for a huge table. */
const MAX_CELLS = 50_000_000;
const PAUSE_EVERY = 2 ** 14;

/** What a notice says. Its place in the file is put in front of both texts. */
type Remark = Pick<Notice, "text" | "message" | "column" | "line" | "value"> & { affectsVerdict?: boolean };

/** The file being read. Every message about it goes through here, so each names the file and the line. */
export class Source {
  /** What `lines` count: a sheet has rows, and a JSON array has records. */
  unit: "line" | "row" | "record" = "line";
  readonly notices: Notice[] = [];

  constructor(
    readonly path: string,
    readonly options: ReadTableOptions,
  ) {}

  place(line?: number): string {
    return line === undefined ? this.path : `${this.path}, ${this.unit} ${line}`;
  }

  error(problem: string, line?: number): InputError {
    return new InputError("readTable", `${this.place(line)}: ${problem}`);
  }

  notice(kind: NoticeKind, remark: Remark): void {
    const { line, affectsVerdict = false } = remark;
    const place = line === undefined ? "" : `第 ${line} ${this.unit === "record" ? "条记录" : "行"}：`;
    const message = `${this.place(line)}: ${remark.message}`;
    this.notices.push({ kind, ...remark, text: place + remark.text, message, affectsVerdict });
  }

  /** Refuses a table of too many cells, before they are made. */
  checkCells(rows: number, columns: number): void {
    if (rows * columns <= MAX_CELLS) return;
    throw this.error(
      `the table has ${formatCount(rows)} rows of ${formatCount(columns)} columns, and the limit is ` +
        `${formatCount(MAX_CELLS)} cells. Save a sample of the rows, or only the columns you need, as CSV.`,
    );
  }

  /** Lets an interrupt through, and stops with a message before a full heap would kill the kernel. */
  async pause(): Promise<void> {
    await checkpoint();
    const shortage = platform.memoryShortage();
    if (shortage)
      throw this.error(`the table does not fit in memory. Save fewer rows or columns. ${shortage}`);
  }

  /** `forEach`, with pauses. */
  async each<T>(items: readonly T[], visit: (item: T, index: number) => void): Promise<void> {
    for (let start = 0; start < items.length; start += PAUSE_EVERY) {
      await this.pause();
      const end = Math.min(items.length, start + PAUSE_EVERY);
      for (let i = start; i < end; i++) visit(items[i], i);
    }
  }

  /** `filter`, with pauses. */
  async filter<T>(items: readonly T[], test: (item: T) => boolean): Promise<T[]> {
    const kept: T[] = [];
    await this.each(items, (item) => test(item) && kept.push(item));
    return kept;
  }
}

/** A name or a value as a Chinese notice quotes it. */
export function quote(value: unknown): string {
  const characters = [...String(value).slice(0, 100).replace(/\s+/g, " ").trim()];
  return `“${characters.slice(0, 40).join("")}${characters.length > 40 ? "…" : ""}”`;
}

/** The line, from 1, on which `offset` lies. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}
