/** A cell's outputs on their way to the page. */
import { format, inspect } from "node-inspect-extracted";
import { PLOTLY_MIME } from "../../../core/host";
import type { Output } from "../../lesson/notebook";

/** What one cell may show. Laying out more would freeze a phone. */
const ALLOWANCE = {
  lines: 2000,
  characters: 200_000,
  displays: 200,
  chartCharacters: 5_000_000,
  richCharacters: 1_000_000,
};

const CUT = "\n…… 输出太多，后面的不再显示。如果代码停不下来，请点“停止”。\n";

/** Sends outputs until the cell's allowance is used up. */
export class Outlet {
  private left = { ...ALLOWANCE };
  isFull = false;

  constructor(private readonly post: (output: Output) => void) {}

  startCell(): void {
    this.left = { ...ALLOWANCE };
    this.isFull = false;
  }

  write(name: string, whole: string): void {
    if (this.isFull) return;
    const { left } = this;
    const lines = whole.slice(0, left.characters).split(/(?<=\n)/, left.lines);
    const text = lines.join("");
    left.lines -= lines.length;
    left.characters -= text.length;
    if (text) this.post({ output_type: "stream", name, text });
    if (text !== whole) this.cut();
  }

  display(output: Extract<Output, { data: unknown }>): void {
    if (this.isFull) return;
    // What JSON cannot hold fails here, in the cell that made it.
    const json = JSON.stringify(output);
    const kind = PLOTLY_MIME in output.data ? "chartCharacters" : "richCharacters";
    if (--this.left.displays < 0 || (this.left[kind] -= json.length) < 0) this.cut();
    else this.post(JSON.parse(json));
  }

  private cut(): void {
    this.isFull = true;
    this.post({ output_type: "stream", name: "stderr", text: CUT });
  }
}

/** Rows as lines of columns, for `console.table`. */
function tabulate(rows: unknown): string {
  if (typeof rows !== "object" || rows === null) return format(rows);
  return Object.entries(rows)
    .map(([name, row]) => `${name}\t${inspect(row, { breakLength: Infinity })}`)
    .join("\n");
}

/** Makes `console` print under the cell, with values written as Node writes them. */
export function captureConsole(outlet: Outlet): void {
  const printer =
    (stream: string) =>
    (...values: unknown[]) => {
      if (!outlet.isFull) outlet.write(stream, `${format(...values)}\n`);
    };
  const [log, warn] = [printer("stdout"), printer("stderr")];
  const started = new Map<string, number>();
  Object.assign(console, {
    ...{ log, info: log, debug: log, warn, error: warn },
    dir: (value: unknown, options?: object) => log(inspect(value, options)),
    table: (rows: unknown) => log(tabulate(rows)),
    assert: (holds: unknown, ...values: unknown[]) => void (holds || warn("Assertion failed:", ...values)),
    time: (label = "default") => void started.set(label, performance.now()),
    timeEnd: (label = "default") =>
      log(`${label}: ${(performance.now() - started.get(label)!).toFixed(1)}ms`),
  });
}
