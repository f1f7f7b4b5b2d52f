import path from "node:path";
import ts from "typescript";
import type { PublicName } from "../../manifest";

/** An editor's tooltip wraps lines itself, so only paragraphs and list items keep their breaks. */
const reflow = (text: string) => text.replace(/(?<!\n)\n(?!\n|- |\d+\. ) */g, " ");

/** The values that a library's `index.d.ts` exports, with their doc comments, for completion in a handout. */
export function publicNames(index: string): PublicName[] {
  const options = { noLib: true, types: [] };
  const host = ts.createCompilerHost(options);
  // Other packages' types would take seconds to read, and add nothing.
  const isOurs = (file: string) => !/^(\.\.|vendor)/.test(path.relative(path.dirname(index), file));
  host.fileExists = (file) => isOurs(file) && ts.sys.fileExists(file);
  const program = ts.createProgram([index], options, host);
  const checker = program.getTypeChecker();
  const library = checker.getSymbolAtLocation(program.getSourceFile(index)!)!;

  return checker.getExportsOfModule(library).flatMap((exported) => {
    const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    const declaration = symbol.valueDeclaration;
    if (!declaration) return [];
    const examples = symbol
      .getJsDocTags(checker)
      .filter(({ name }) => name === "example")
      .map(({ text }) => ts.displayPartsToString(text));
    const comment = reflow(ts.displayPartsToString(symbol.getDocumentationComment(checker)));
    return {
      name: exported.name,
      isFunction: ts.isFunctionDeclaration(declaration),
      signature: declaration
        .getText()
        .replace(/^(export |declare |function )+|\/\*\*[^]*?\*\/|;$/g, "")
        .replace(/\s+/g, " "),
      doc: comment,
      example: examples.join("\n\n"),
    };
  });
}
