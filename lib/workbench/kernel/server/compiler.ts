import path from "node:path";
import type * as TypeScript from "@tslab/typescript-for-tslab";
// This import comes first: it prepares the TypeScript that tslab's converter gets.
import { latest, noticeChangedFiles, ts } from "./typescript";
import { createConverter } from "tslab/dist/converter";
import type { Failure, Job, Outcome } from "../channel";
import { cellPlace, cyan, excerpt, red } from "../report";
import { rewrite } from "./rewrite";

const CANNOT_FIND_MODULE = 2307;

function describeDiagnostics(diagnostics: TypeScript.Diagnostic[], count: number, source: string): Failure {
  const described = diagnostics.map((found) => {
    const file = found.file!;
    const { line } = file.getLineAndCharacterOfPosition(found.start ?? 0);
    let message = ts.flattenDiagnosticMessageText(found.messageText, "\n");
    if (/Promise</.test(message)) message += "\nThis is a Promise. Is an `await` missing?";
    // tslab puts one line before a cell.
    const place = file.fileName.endsWith("__tslab__.ts")
      ? [cyan(cellPlace(count, line)), ...excerpt(source, line, 1)]
      : [cyan(`${path.relative(".", file.fileName)}:${line + 1}`), ...excerpt(file.text, line + 1, 1)];
    return { message, lines: [`${red("TypeScriptError")}: ${message}`, ...place, ""] };
  });
  return {
    ename: "TypeScriptError",
    evalue: described[0].message,
    traceback: described.flatMap(({ lines }) => lines).slice(0, -1),
  };
}

/** tslab's converter, and the types of all that earlier cells have defined. */
export class Compiler {
  converter = createConverter();
  declarations = "";
  private missedModule = false;

  compile(
    source: string,
    count: number,
  ): { failure: Failure } | { job: Job; commit(outcome: Outcome): void } {
    if (this.missedModule) {
      this.converter.close();
      this.converter = createConverter();
    }
    noticeChangedFiles();
    const converted = this.converter.convert(this.declarations, source);
    this.missedModule = latest.diagnostics.some(({ code }) => code === CANNOT_FIND_MODULE);
    if (latest.diagnostics.length > 0)
      return { failure: describeDiagnostics(latest.diagnostics, count, source) };
    return {
      job: { count, source, script: rewrite(source), modules: converted.sideOutputs ?? [] },
      commit: ({ failure }) => {
        if (!failure) this.declarations = converted.declOutput ?? "";
      },
    };
  }
}
