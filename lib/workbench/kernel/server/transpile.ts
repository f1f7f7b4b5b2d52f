/** The kernel's JavaScript. tslab's own copies variables from cell to cell and keeps no line numbers. */
import { SourceMap } from "node:module";
import type * as TypeScript from "@tslab/typescript-for-tslab";
import MagicString from "magic-string";
import { convertCell } from "../../cell/convert";
import { type CellScript, type Script, type Stripped, traceLines } from "../../cell/script";
import { FLAGS } from "../channel";
import { addGuards } from "./guards";
import { ts } from "./typescript";

function stripTypes(source: string, fileName: string, options: TypeScript.CompilerOptions): Stripped {
  const { outputText, sourceMapText } = ts.transpileModule(source, {
    fileName,
    compilerOptions: {
      target: ts.ScriptTarget.ES2022,
      newLine: ts.NewLineKind.LineFeed,
      experimentalDecorators: true,
      removeComments: true,
      sourceMap: true,
      ...options,
    },
  });
  const map = new SourceMap(JSON.parse(sourceMapText!));
  return {
    javascript: outputText.replace(/\/\/# sourceMappingURL=.*$/, ""),
    sourceLine(line, column) {
      const entry = map.findEntry(line - 1, column);
      return "originalLine" in entry ? entry.originalLine + 1 : 1;
    },
  };
}

/** Asked of the TypeScript, since the JavaScript for a decorated class also ends in an expression. */
function endsInExpression(source: string): boolean {
  const { statements } = ts.createSourceFile("cell.ts", source, ts.ScriptTarget.ES2022);
  const last = statements.findLast((statement) => !ts.isEmptyStatement(statement));
  return last !== undefined && ts.isExpressionStatement(last);
}

/** A cell as a function of the flags that the two threads share. */
export function transpileCell(source: string, name: string): CellScript {
  const stripped = stripTypes(source, "cell.ts", {
    module: ts.ModuleKind.ESNext,
    moduleDetection: ts.ModuleDetectionKind.Force,
    // An import that this cell does not use is there for later cells.
    verbatimModuleSyntax: true,
  });
  return convertCell(stripped, {
    name,
    source,
    hasLastValue: endsInExpression(source),
    parameters: [FLAGS],
    instrument: (program, edits, lineAt) => addGuards(program, edits, (node) => `"${name}:${lineAt(node)}"`),
  });
}

/** A module of the user's own, as CommonJS. */
export function transpileModule({ fileName, text: source }: TypeScript.SourceFile): Script {
  const stripped = stripTypes(source, fileName, { module: ts.ModuleKind.CommonJS, esModuleInterop: true });
  const code = stripped.javascript;
  return { name: fileName, source, code, lines: traceLines(new MagicString(code), stripped) };
}
