import { checkpoint } from "../../core/cancellation";
import { InputError, warn } from "../../core/errors";
import { platform } from "../../core/platform/index";
import type { Notice } from "../notices";
import type { ReadTableOptions } from "./options";

const MAX_WARNINGS = 12;

/** A value as the file holds it. Text files hold only strings. */
export type RawCell = string | number | boolean | null;

/** Rows of cells, and the line of the file on which each row starts. */
export interface Grid {
  rows: RawCell[][];
  lines: number[];
  /** Set for delimited text. */
  delimiter?: string;
}

/** A grid of data rows alone, each as wide as `names`. */
export interface NamedGrid extends Grid {
  names: string[];
}

/** The file being read. Every message about it goes through here, so each names the file and the line. */
export class Source {
  /** What `lines` count: a JSON array has records. */
  unit = "line";
  readonly notices: Notice[] = [];
  private warnings = 0;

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

  warn(problem: string, line?: number): void {
    this.warnings++;
    const message = `${this.place(line)}: ${problem}`;
    this.notices.push({
      kind: "other",
      text: `读取时的提示：${message}`,
      message,
      line,
      affectsVerdict: false,
    });
    if (this.warnings <= MAX_WARNINGS) warn("readTable", `${this.place(line)}: ${problem}`);
    if (this.warnings === MAX_WARNINGS + 1)
      warn("readTable", `${this.path}: there are more warnings. Check the frame's dtypes.`);
  }

  /** Lets an interrupt through, and stops with a message before a full heap would kill the kernel. */
  async pause(): Promise<void> {
    await checkpoint();
    const shortage = platform.memoryShortage();
    if (shortage)
      throw this.error(`the table does not fit in memory. Save fewer rows or columns. ${shortage}`);
  }
}

export function isBlank(cell: RawCell | undefined): boolean {
  return cell === null || cell === undefined || (typeof cell === "string" && cell.trim() === "");
}

/** The line, from 1, on which `offset` lies. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** The most frequent of `values`; the first to appear, if there is a tie. */
export function mostCommon<T>(values: readonly T[]): T | undefined {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}
