/**
 * Turns a cell into JavaScript. tslab's own output copies variables from cell to cell and keeps no line
 * numbers. Here a top-level declaration becomes an assignment to a variable that all cells share (see
 * runtime/scope.ts), so every use of a name stays as written and is resolved by the engine itself.
 */
import type * as TypeScript from "@tslab/typescript-for-tslab";
import { type CellScript, FLAGS, HELPERS } from "../channel";
import { Edits } from "./edits";
import { addGuards } from "./guards";
import { transpile } from "./transpile";
import { ts } from "./typescript";

function boundNames(name: TypeScript.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text];
  return name.elements.flatMap((element) =>
    ts.isOmittedExpression(element) ? [] : boundNames(element.name),
  );
}

/** The variables that an import declares, each with the code for its value. */
function importedValues({ importClause }: TypeScript.ImportDeclaration, module: string): [string, string][] {
  const { name, namedBindings: bindings } = importClause ?? {};
  const values: [string, string][] = name ? [[name.text, `${HELPERS}.defaultOf(${module})`]] : [];
  if (bindings && ts.isNamespaceImport(bindings)) values.push([bindings.name.text, module]);
  for (const { name, propertyName } of bindings && ts.isNamedImports(bindings) ? bindings.elements : []) {
    values.push([name.text, `${module}.${(propertyName ?? name).text}`]);
  }
  return values;
}

/** Makes the top-level declarations assignments, and gives their names. */
function shareDeclarations(file: TypeScript.SourceFile, edits: Edits): string[] {
  const names: string[] = [];

  function shareVariables(list: TypeScript.VariableDeclarationList): void {
    const isLoopTarget = ts.isForInStatement(list.parent) || ts.isForOfStatement(list.parent);
    edits.replace(list.getStart(), list.declarations[0].getStart(), isLoopTarget ? "" : "void (");
    if (!isLoopTarget) edits.close(list.end, ")");
    for (const { name, initializer, end } of list.declarations) {
      names.push(...boundNames(name));
      // TypeScript declares an enum or a namespace as a bare `var`, which an earlier run must not fill.
      if (!initializer && list.parent.parent === file && !isLoopTarget) edits.close(end, " = undefined");
    }
  }

  function findVariables(node: TypeScript.Node): void {
    if (ts.isFunctionLike(node) || ts.isClassLike(node)) return;
    if (ts.isVariableDeclarationList(node)) {
      const isVar = !(node.flags & ts.NodeFlags.BlockScoped);
      if (isVar || (ts.isVariableStatement(node.parent) && node.parent.parent === file)) shareVariables(node);
    }
    node.forEachChild(findVariables);
  }

  for (const statement of file.statements) {
    const start = statement.getStart();
    if (ts.isImportDeclaration(statement)) {
      const values = importedValues(statement, "__module");
      const assignments = values.map(([name, value]) => `${name} = ${value};`).join(" ");
      names.push(...values.map(([name]) => name));
      edits.prepend(
        `{ const __module = ${HELPERS}.load(${statement.moduleSpecifier.getText()}); ${assignments} }`,
        start,
      );
      edits.replace(start, statement.end, "");
    } else if (ts.isExportDeclaration(statement)) {
      edits.replace(start, statement.end, "");
    } else if (ts.isExportAssignment(statement)) {
      edits.replace(start, statement.expression.getStart(), "void ");
    } else if (ts.isFunctionDeclaration(statement) && statement.name) {
      // Declared under another name, it is still hoisted, and it does not hide the shared variable.
      const { text } = statement.name;
      names.push(text);
      edits.prepend(`${text} = ${HELPERS}.named(${HELPERS}_${text}, "${text}");`);
      edits.open(statement.name.getStart(), `${HELPERS}_`);
    } else if (ts.isClassDeclaration(statement) && statement.name) {
      names.push(statement.name.text);
      edits.wrap(start, statement.end, `${statement.name.text} = `, ";");
    } else {
      findVariables(statement);
    }
  }
  return [...new Set(names)];
}

/** Asked of the TypeScript, since the JavaScript for an enum also ends in an expression. */
function endsInExpression(source: string): boolean {
  const { statements } = ts.createSourceFile("cell.ts", source, ts.ScriptTarget.ES2022);
  const last = statements.findLast((statement) => !ts.isEmptyStatement(statement));
  return last !== undefined && ts.isExpressionStatement(last);
}

export function rewrite(source: string, name: string): CellScript {
  const { file, lineAt } = transpile(source, "cell.ts", {
    module: ts.ModuleKind.ESNext,
    moduleDetection: ts.ModuleDetectionKind.Force,
    // An import that this cell does not use is there for later cells.
    verbatimModuleSyntax: true,
  });
  const edits = new Edits(file.text);
  edits.prepend(`(async (${FLAGS}) => {`);
  const last = endsInExpression(source) && file.statements.findLast(ts.isExpressionStatement);
  // In an array, a promise that lacks its `await` stays a promise.
  if (last) edits.wrap(last.getStart(), last.expression.end, "return [(", ")]");
  const variables = shareDeclarations(file, edits);
  addGuards(file, edits, (node) => `"${name}:${lineAt(node.getStart())}"`);

  const { text, lines } = edits.apply(lineAt);
  return { name, source, code: `${text}\n})\n//# sourceURL=${name}`, lines, variables };
}
