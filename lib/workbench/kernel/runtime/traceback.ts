import { readFileSync } from "node:fs";
import { SourceMap, type SourceMapping } from "node:module";
import path from "node:path";
import { inspect, types } from "node:util";
import { PARAMETER_ERROR } from "../../../core/host";
import { hintLines } from "../../cell/hints";
import { bold, cellPlace, dataFaultLines, excerpt, type Failure, INTERRUPTED, red } from "../../cell/report";
import { HELPERS, lineOf, type Script } from "../../cell/script";
import { DIST } from "../library";

const FRAME = /^\s+at (?:async )?(?:(.+?) \()?(.+?):(\d+):(\d+)\)?$/;

interface Frame {
  place: string;
  line: number;
  source?: string;
  isCell?: boolean;
}

function readIfThere(file: string): string | undefined {
  try {
    return readFileSync(file, "utf8");
  } catch {
    return undefined;
  }
}

/** The place in lib/ for one in its build. The kernel and other packages are not the reader's concern. */
function libraryFrame(file: string, line: number, column: number): Frame | undefined {
  const isLibrary = file.startsWith(DIST) && !/^(workbench|vendor)/.test(path.relative(DIST, file));
  const map = isLibrary && readIfThere(`${file}.map`);
  if (!map) return undefined;
  const entry: Partial<SourceMapping> = new SourceMap(JSON.parse(map)).findEntry(line - 1, column - 1);
  if (entry.originalSource === undefined || entry.originalLine === undefined) return undefined;
  const original = path.resolve(path.dirname(file), entry.originalSource);
  const name = path.relative(path.dirname(DIST), original).replaceAll("\\", "/");
  return {
    place: `${name}:${entry.originalLine + 1}`,
    line: entry.originalLine + 1,
    source: readIfThere(original),
  };
}

/** The outermost call first: that is the line which the reader wrote. Long runs of calls lose their middle. */
function layOut(frames: Frame[]): string[] {
  const runs: Frame[][] = [];
  for (const frame of frames) {
    const run = runs.at(-1);
    if (run && run[0].isCell === frame.isCell) run.push(frame);
    else runs.push([frame]);
  }
  const linesOf = ({ place, line, source, isCell }: Frame) => [
    bold(place),
    ...(source ? excerpt(source, line, isCell ? 1 : 0) : []),
  ];
  return runs.flatMap((run) => {
    const [first, last] = run[0].isCell ? [3, 3] : [1, 2];
    const cut = run.length - first - last;
    const blocks = run.map(linesOf);
    if (cut > 1) blocks.splice(first, cut, [`… ${cut} more calls`]);
    return ["", ...blocks.flat()];
  });
}

/** Turns what was thrown into a Jupyter error that shows lines of cells and of lib/, and nothing else. */
export class Tracebacks {
  private readonly scripts = new Map<string, Script & { count?: number }>();

  /** `count` is a cell's execution count; a module has none. */
  add(script: Script, count?: number): void {
    this.scripts.set(count === undefined ? path.resolve(script.name) : script.name, { ...script, count });
  }

  /** `fallback` is a cell's name and line, for where the stack holds no cell. */
  describe(thrown: unknown, fallback?: string): Failure {
    const isError = types.isNativeError(thrown) || thrown instanceof Error;
    const ename = isError ? String(thrown.name) : "Error";
    const message = isError ? String(thrown.message) : typeof thrown === "string" ? thrown : inspect(thrown);
    const evalue = message.replaceAll(`${HELPERS}_`, "").replace(/\nRequire stack:[^]*/, "");
    const inChinese = dataFaultLines(thrown);
    if (inChinese) return { ename, evalue, traceback: inChinese };

    const frames = isError ? this.framesOf(String(thrown.stack)) : [];
    if (fallback && !frames.some(({ isCell }) => isCell)) {
      const [name, line] = fallback.split(":");
      frames.push(this.scriptFrame(name, Number(line)));
    }
    const traceback = [`${red(ename)}: ${evalue}`];
    if (ename === PARAMETER_ERROR) return { ename, evalue, traceback };
    traceback.push(
      ...hintLines({ name: ename, message: evalue, line: "", libraryNames: [], inBrowser: false }),
    );
    if (isError && thrown.cause instanceof Error) traceback.push(`Caused by ${String(thrown.cause)}`);
    // Where in the library an interrupt happened to land is of no interest.
    const shown = ename === INTERRUPTED.name ? frames.filter(({ isCell }) => isCell) : frames;
    traceback.push(...layOut(shown.toReversed()));
    return { ename, evalue, traceback };
  }

  private framesOf(stack: string): Frame[] {
    const frames: Frame[] = [];
    for (const text of stack.split("\n")) {
      const [, caller = "", file, line, column] = FRAME.exec(text) ?? [];
      const frame = file && this.locate(file, Number(line), Number(column));
      if (!frame) continue;
      const name = caller.replace(`${HELPERS}_`, "").replace(/^(Object|Module)\.| \[as .*/g, "");
      if (frames.at(-1)?.place.split(", in ")[0] === frame.place) continue;
      frames.push({
        ...frame,
        place: /^$|\beval$|<anonymous>/.test(name) ? frame.place : `${frame.place}, in ${name}`,
      });
    }
    return frames;
  }

  private locate(file: string, line: number, column: number): Frame | undefined {
    const script = this.scripts.get(file);
    if (!script) return libraryFrame(file, line, column);
    return this.scriptFrame(file, lineOf(script, line, column) ?? 1);
  }

  private scriptFrame(name: string, line: number): Frame {
    const { source, count } = this.scripts.get(name)!;
    const isCell = count !== undefined;
    return {
      place: isCell ? cellPlace(count, line) : `${path.relative(".", name)}:${line}`,
      line,
      source,
      isCell,
    };
  }
}
