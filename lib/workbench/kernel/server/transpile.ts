import { SourceMap } from "node:module";
import type * as TypeScript from "@tslab/typescript-for-tslab";
import type { Script } from "../channel";
import { Edits } from "./edits";
import { ts } from "./typescript";

/** Strips the types. `lineAt` gives the line of the source, from 1, for an offset in the JavaScript. */
export function transpile(
  source: string,
  fileName: string,
  options: TypeScript.CompilerOptions,
): { file: TypeScript.SourceFile; lineAt(offset: number): number } {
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
  const javascript = outputText.replace(/\/\/# sourceMappingURL=.*$/, "");
  const file = ts.createSourceFile("output.js", javascript, ts.ScriptTarget.ES2022, true);
  const map = new SourceMap(JSON.parse(sourceMapText!));
  const lineAt = (offset: number) => {
    const { line, character } = file.getLineAndCharacterOfPosition(offset);
    const entry = map.findEntry(line, character);
    return "originalLine" in entry ? entry.originalLine + 1 : 1;
  };
  return { file, lineAt };
}

/** A module of the user's own, as CommonJS. */
export function transpileModule({ fileName, text: source }: TypeScript.SourceFile): Script {
  const options = { module: ts.ModuleKind.CommonJS, esModuleInterop: true };
  const { file, lineAt } = transpile(source, fileName, options);
  const { text, lines } = new Edits(file.text).apply(lineAt);
  return { name: fileName, source, code: text, lines };
}
