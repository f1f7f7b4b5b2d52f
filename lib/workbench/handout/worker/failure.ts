/** Turns what was thrown into an error output that shows the reader's own lines. */
import { inspect } from "node-inspect-extracted";
import { PARAMETER_ERROR } from "../../../core/host";
import { hintFor, hintLines, type Slip } from "../../cell/hints";
import { bold, dataFaultIn, dataFaultLines, excerpt, type Failure, red } from "../../cell/report";
import { HELPERS, lineOf, type Script } from "../../cell/script";
import { CellSyntaxError } from "./compile";

export const SCRIPT_PREFIX = "evalbook-cell-";
const FRAME = new RegExp(`(${SCRIPT_PREFIX}\\d+):(\\d+):(\\d+)`, "g");

export interface Circumstances {
  /** The running cell. */
  name: string;
  source: string;
  /** The line of the statement that it has come to. */
  line?: number;
  scripts: Map<string, Script>;
  libraryNames: string[];
}

/** The innermost line of the running cell, and then the innermost of all if that is in another cell. */
function placesOf(thrown: unknown, { name, source, line, scripts }: Circumstances) {
  if (thrown instanceof CellSyntaxError) return [{ name, source, line: thrown.line }];
  const frames = [...String((thrown as Error | undefined)?.stack).matchAll(FRAME)].flatMap(
    ([, name, row, column]) => {
      const script = scripts.get(name);
      const line = script && lineOf(script, Number(row), Number(column));
      return line ? [{ name, source: script.source, line }] : [];
    },
  );
  const own = frames.find((frame) => frame.name === name) ?? (line ? { name, source, line } : undefined);
  return [...new Set([own, frames[0]])].filter((place) => place !== undefined);
}

function slipOf(thrown: unknown, circumstances: Circumstances): Slip {
  const isError = thrown instanceof Error;
  const ename = isError ? String(thrown.name) : "Error";
  const message = isError ? String(thrown.message) : typeof thrown === "string" ? thrown : inspect(thrown);
  const evalue = message.replaceAll(`${HELPERS}_`, "").slice(0, 5000);
  const innermost = placesOf(thrown, circumstances).at(-1);
  return {
    name: ename,
    message: evalue,
    line: innermost?.source.split("\n")[innermost.line - 1] ?? "",
    source: innermost?.source,
    character: thrown instanceof CellSyntaxError ? thrown.character : undefined,
    libraryNames: circumstances.libraryNames,
    inBrowser: true,
  };
}

/** The hint alone, for an error that a check has caught. */
export function hintOn(thrown: unknown, circumstances: Circumstances): string | undefined {
  const traceback = dataFaultLines(thrown) ?? [];
  return dataFaultIn({ traceback }) ?? hintFor(slipOf(thrown, circumstances));
}

export function describeFailure(thrown: unknown, circumstances: Circumstances): Failure & { line?: number } {
  const slip = slipOf(thrown, circumstances);
  const { name: ename, message: evalue } = slip;
  const inChinese = dataFaultLines(thrown);
  if (inChinese) return { ename, evalue, traceback: inChinese };
  const places = ename === PARAMETER_ERROR ? [] : placesOf(thrown, circumstances);
  const isOwn = ({ name }: { name: string }) => name === circumstances.name;
  const traceback = [
    `${red(ename)}: ${evalue}`,
    ...hintLines(slip),
    ...places.flatMap((place) => [
      "",
      bold(`${isOwn(place) ? "" : "另一格的"}第 ${place.line} 行`),
      ...excerpt(place.source, place.line, 1),
    ]),
  ];
  return { ename, evalue, traceback, line: places.find(isOwn)?.line };
}
