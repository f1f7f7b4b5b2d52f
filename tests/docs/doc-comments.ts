import path from "node:path";
import ts from "typescript";
import { packageRoot } from "../../lib/workbench/system/paths.mjs";

const entry = path.join(packageRoot, "dist/index.d.ts");
const program = ts.createProgram([entry], { target: ts.ScriptTarget.ES2022, strict: true, types: [] });
const checker = program.getTypeChecker();

const exported = checker
  .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))
  .map((symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol));

/** The exported values with the code of their `@example` tags. */
export function listExamples() {
  return exported
    .filter((symbol) => symbol.flags & ts.SymbolFlags.Value)
    .map((symbol) => ({
      name: symbol.name,
      examples: symbol
        .getJsDocTags(checker)
        .filter((tag) => tag.name === "example")
        .map((tag) => ts.displayPartsToString(tag.text)),
    }));
}
