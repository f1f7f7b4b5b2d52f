import { checkpoint } from "../../core/cancellation";
import { formatCount } from "../../core/errors";
import { platform } from "../../core/platform/index";
import { DataError, type Question, quote } from "../../core/question";
import type { Notice, NoticeKind } from "./notices";
import type { ReadTableOptions } from "./options";

/** Empty cells take no room in a workbook or in JSON, so a small file can stand for a huge table. */
const MAX_CELLS = 50_000_000;
const PAUSE_EVERY = 2 ** 14;

/** What an error says. Its place in the file is put in front of both texts. */
type Fault = Pick<Notice, "text" | "message" | "line" | "question">;
/** Its `text` and `question` may go into a report, so only its `example` quotes a cell. */
type Remark = Fault & Pick<Notice, "column" | "value"> & { example?: string; affectsVerdict?: boolean };

/** The advice for a table that is too large. */
export const SAVE_LESS = {
  text: "请只保留一部分行或用得着的列，另存为 CSV。",
  message: "Save a sample of the rows, or only the columns you need, as CSV.",
};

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

  /** A line's place in Chinese, such as 第 3 行. */
  lineInChinese(line: number): string {
    return `第 ${line} ${this.unit === "record" ? "条记录" : "行"}`;
  }

  error({ text, message, line, question }: Fault): DataError {
    const place = quote(this.path.replace(/.*[\\/]/, "")) + (line ? this.lineInChinese(line) : "");
    return new DataError("readTable", `${this.place(line)}: ${message}`, `${place}：${text}`, question);
  }

  /** The error for a file that holds nothing, in one way or another. */
  empty(message: string): DataError {
    return this.error({
      text: "里面没有数据。请确认选对了文件和工作表，或者重新保存、导出一次。",
      message: `${message}. Save or export it again.`,
    });
  }

  /** The question that offers to leave out lines which cannot be read, beside those that are `left` out already. */
  askToSkip(lines: number[], left = this.options.skipLines ?? []): Question {
    const which = lines.length > 1 ? `这样的 ${lines.length} 行` : this.lineInChinese(lines[0]);
    return {
      option: "skipLines",
      text: `跳过${which}吗？`,
      choices: [{ label: "跳过", value: [...left, ...lines] }],
    };
  }

  notice(kind: NoticeKind, { example = "", ...remark }: Remark): void {
    const { line, affectsVerdict = false } = remark;
    const place = line === undefined ? "" : `${this.lineInChinese(line)}：`;
    const message = `${this.place(line)}: ${remark.message}`;
    const summary = place + remark.text;
    this.notices.push({ kind, ...remark, text: summary + example, summary, message, affectsVerdict });
  }

  /** Refuses a table of too many cells, before they are made. */
  checkCells(rows: number, columns: number): void {
    if (rows * columns <= MAX_CELLS) return;
    const [height, width, limit] = [rows, columns, MAX_CELLS].map(formatCount);
    throw this.error({
      text: `表格有 ${height} 行、${width} 列，超过了 ${limit} 个单元格的上限。${SAVE_LESS.text}`,
      message: `the table has ${height} rows of ${width} columns, and the limit is ${limit} cells. ${SAVE_LESS.message}`,
    });
  }

  /** Lets an interrupt through, and stops with a message before a full heap would kill the kernel. */
  async pause(): Promise<void> {
    await checkpoint();
    const shortage = platform.memoryShortage();
    if (!shortage) return;
    throw this.error({
      text: `内存不够了。${SAVE_LESS.text}`,
      message: `the table does not fit in memory. Save fewer rows or columns. ${shortage}`,
    });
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

/** The line, from 1, on which `offset` lies. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}
