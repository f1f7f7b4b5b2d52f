import type * as TypeScript from "@tslab/typescript-for-tslab";
import { ts } from "./typescript";

/** Splits tslab's record of the cells' types into pairs of a name and a statement that declares it alone. */
function byName(declarations: string): [name: string, statement: string][] {
  const file = ts.createSourceFile("cells.d.ts", declarations, ts.ScriptTarget.ES2022, true);
  return file.statements.flatMap((statement): [string, string][] => {
    if (ts.isVariableStatement(statement)) {
      const keyword = statement.declarationList.getFirstToken()!.getText();
      const { declarations } = statement.declarationList;
      return declarations.map((one) => [one.name.getText(), `declare ${keyword} ${one.getText()};`]);
    }
    if (ts.isImportDeclaration(statement) && statement.importClause) {
      const { name, namedBindings: bindings, isTypeOnly } = statement.importClause;
      const clauses = name ? [[name.text, name.text]] : [];
      if (bindings && ts.isNamespaceImport(bindings)) clauses.push([bindings.name.text, bindings.getText()]);
      else clauses.push(...(bindings?.elements ?? []).map((one) => [one.name.text, `{ ${one.getText()} }`]));
      const from = statement.moduleSpecifier.getText();
      return clauses.map(([name, clause]) => [
        name,
        `import ${isTypeOnly ? "type " : ""}${clause} from ${from};`,
      ]);
    }
    return [[(statement as TypeScript.DeclarationStatement).name?.text ?? "", statement.getText()]];
  });
}

/** The types after a cell that failed: its own, but for the variables that it left `unchanged`. */
export function mergeDeclarations(before: string, after: string, unchanged: string[]): string {
  const kept = [
    ...byName(after).filter(([name]) => !unchanged.includes(name)),
    ...byName(before).filter(([name]) => unchanged.includes(name)),
  ];
  return kept.map(([, statement]) => `${statement}\n`).join("");
}

/** tslab keeps no type for a `var` inside a block, nor for a namespace. Those become `any`. */
export function declareMissing(declarations: string, variables: Iterable<string>): string {
  const declared = new Set(byName(declarations).map(([name]) => name));
  const missing = [...variables].filter((name) => !declared.has(name));
  return declarations + missing.map((name) => `declare var ${name}: any;\n`).join("");
}

/** tslab exports all that a cell declares, and an `export` in pasted code would clash with that. */
export function withoutExports(source: string): string {
  if (!source.includes("export")) return source;
  const file = ts.createSourceFile("cell.ts", source, ts.ScriptTarget.ES2022, true);
  const modifiers = file.statements.flatMap(
    (one) => (ts.canHaveModifiers(one) && ts.getModifiers(one)) || [],
  );
  return modifiers
    .filter(({ kind }) => kind === ts.SyntaxKind.ExportKeyword || kind === ts.SyntaxKind.DefaultKeyword)
    .reduce((text, word) => text.slice(0, word.getStart()).padEnd(word.end) + text.slice(word.end), source);
}
