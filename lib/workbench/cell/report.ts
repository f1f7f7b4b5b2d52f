/** How an error is laid out. JupyterLab and handouts turn these ANSI codes into the theme's colours. */

/** An error as a notebook stores it. */
export interface Failure {
  ename: string;
  evalue: string;
  traceback: string[];
}

export const red = (text: string): string => `\x1b[1;31m${text}\x1b[0m`;
export const bold = (text: string): string => `\x1b[1m${text}\x1b[0m`;

/** Line `line` (from 1) of a source, marked, between its neighbours. */
export function excerpt(source: string, line: number, context: number): string[] {
  const lines = source.trimEnd().split(/\r?\n/);
  const first = Math.max(1, line - context);
  const shown = lines.slice(first - 1, line + context);
  const width = String(first + shown.length - 1).length;
  return shown.map((text, i) => {
    const number = String(first + i).padStart(width);
    return `${first + i === line ? red(`> ${number}`) : `  ${number}`} | ${text.slice(0, 200)}`;
  });
}

const DATA_FAULT = `${red("数据有误")}：`;

/**
 * The traceback of the library's `DataError`, which is in Chinese. The fault is in a file, so no code is shown.
 * The library is loaded apart from the workbench, so its class is not at hand.
 */
export function dataFaultLines(thrown: unknown): string[] | undefined {
  const lines = (thrown as { forCell?: string[] } | null | undefined)?.forCell;
  return Array.isArray(lines) ? [DATA_FAULT + lines[0], ...lines.slice(1)] : undefined;
}

/** The text of a failure that `dataFaultLines` laid out. */
export function dataFaultIn({ traceback: [first = ""] }: Pick<Failure, "traceback">): string | undefined {
  return first.startsWith(DATA_FAULT) ? first.slice(DATA_FAULT.length) : undefined;
}

export function cellPlace(count: number, line: number): string {
  return `Cell [${count}], line ${line}`;
}

export const INTERRUPTED = { name: "Interrupted", message: "The cell was stopped." };
