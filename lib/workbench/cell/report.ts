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

export function cellPlace(count: number, line: number): string {
  return `Cell [${count}], line ${line}`;
}

export const INTERRUPTED = { name: "Interrupted", message: "The cell was stopped." };
