/**
 * Turns a cell into JavaScript. tslab's own output copies variables from cell to cell and keeps no line
 * numbers. Here a top-level declaration becomes an assignment to a variable that all cells share (see
 * runtime/scope.ts), so every use of a name stays as written and is resolved by the engine itself.
 */
import { SourceMap } from "node:module";
import type * as TypeScript from "@tslab/typescript-for-tslab";
import { FLAGS, Flag, HELPERS, type Script } from "../channel";
import { Edits } from "./edits";
import { ts } from "./typescript";

const GUARD = `if (${FLAGS}[${Flag.interrupted}] !== 0) ${HELPERS}.stop();`;

function boundNames(name: TypeScript.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text];
  return name.elements.flatMap((element) =>
    ts.isOmittedExpression(element) ? [] : boundNames(element.name),
  );
}

/** `import a, { b as c } from "m"` as the assignments that it amounts to. */
function importAsAssignment({ importClause, moduleSpecifier }: TypeScript.ImportDeclaration) {
  const load = `${HELPERS}.load(${moduleSpecifier.getText()})`;
  const bindings = importClause?.namedBindings;
  const pairs = importClause?.name ? [["default", importClause.name.text]] : [];
  if (bindings && ts.isNamedImports(bindings)) {
    pairs.push(
      ...bindings.elements.map(({ name, propertyName }) => [(propertyName ?? name).text, name.text]),
    );
  }
  const whole = bindings && ts.isNamespaceImport(bindings) ? [bindings.name.text] : [];
  return {
    names: [...pairs.map(([, name]) => name), ...whole],
    code: `;({ ${pairs.map((pair) => pair.join(": ")).join(", ")} } = ${[...whole, load].join(" = ")});`,
  };
}

/** Makes the top-level declarations assignments, and the last expression the result. */
function shareDeclarations(file: TypeScript.SourceFile, edits: Edits) {
  const names: string[] = [];
  const imports: string[] = [];
  const functions: string[] = [];

  function shareVariables(list: TypeScript.VariableDeclarationList): void {
    const isLoopTarget = ts.isForInStatement(list.parent) || ts.isForOfStatement(list.parent);
    edits.replace(list.getStart(), list.declarations[0].getStart(), isLoopTarget ? "" : "void (");
    if (!isLoopTarget) edits.close(list.end, ")");
    for (const { name, initializer, end } of list.declarations) {
      names.push(...boundNames(name));
      if (!initializer && list.flags & ts.NodeFlags.Let) edits.close(end, " = undefined");
    }
  }

  function visit(node: TypeScript.Node): void {
    if (ts.isFunctionLike(node) || ts.isClassLike(node)) return;
    if (ts.isVariableDeclarationList(node)) {
      const isVar = !(node.flags & ts.NodeFlags.BlockScoped);
      if (isVar || (ts.isVariableStatement(node.parent) && node.parent.parent === file)) shareVariables(node);
    }
    node.forEachChild(visit);
  }

  for (const statement of file.statements) {
    let start = statement.getStart();
    for (const modifier of (ts.canHaveModifiers(statement) && ts.getModifiers(statement)) || []) {
      if (modifier.kind === ts.SyntaxKind.AsyncKeyword) continue;
      edits.replace(modifier.getStart(), (start = modifier.end), ""); // export, default
    }
    if (ts.isImportDeclaration(statement)) {
      const assignment = importAsAssignment(statement);
      names.push(...assignment.names);
      imports.push((statement.moduleSpecifier as TypeScript.StringLiteral).text);
      edits.replace(start, statement.end, assignment.code);
    } else if (ts.isExportDeclaration(statement)) {
      edits.replace(start, statement.end, "");
    } else if (ts.isExportAssignment(statement)) {
      edits.replace(start, statement.expression.getStart(), "void ");
    } else if (ts.isFunctionDeclaration(statement) && statement.name) {
      // Declared under another name, it is still hoisted, and it does not hide the shared variable.
      const { text } = statement.name;
      names.push(text);
      functions.push(`${text} = ${HELPERS}.named(${HELPERS}_${text}, "${text}");`);
      edits.open(statement.name.getStart(), `${HELPERS}_`);
    } else if (ts.isClassDeclaration(statement) && statement.name) {
      names.push(statement.name.text);
      edits.wrap(start, statement.end, `${statement.name.text} = `, ";");
    } else {
      visit(statement);
    }
  }
  return { names: [...new Set(names)], imports, prologue: functions.join(" ") };
}

/** Lets an interrupt into every loop and every `await`. */
function addGuards(node: TypeScript.Node, edits: Edits): void {
  const wrap = (inner: TypeScript.Node, before: string, after: string) =>
    edits.wrap(inner.getStart(), inner.end, before, after);
  if (ts.isIterationStatement(node, false)) wrap(node.statement, `{ ${GUARD} `, " }");
  if (ts.isForOfStatement(node) && node.awaitModifier) wrap(node.expression, `${HELPERS}.each(`, ")");
  if (ts.isAwaitExpression(node)) wrap(node.expression, ` ${HELPERS}.wait(`, ")");
  if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword) {
    edits.replace(node.getStart(), node.expression.end, `${HELPERS}.import`);
  }
  node.forEachChild((child) => addGuards(child, edits));
}

function endsInExpression(source: string): boolean {
  const { statements } = ts.createSourceFile("cell.ts", source, ts.ScriptTarget.ES2022);
  const last = statements.filter((statement) => !ts.isEmptyStatement(statement)).at(-1);
  return last !== undefined && ts.isExpressionStatement(last);
}

export function rewrite(source: string): Script {
  const { outputText, sourceMapText } = ts.transpileModule(source, {
    fileName: "cell.ts",
    compilerOptions: {
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.ESNext,
      moduleDetection: ts.ModuleDetectionKind.Force,
      newLine: ts.NewLineKind.LineFeed,
      // An import that this cell does not use is there for later cells.
      verbatimModuleSyntax: true,
      experimentalDecorators: true,
      removeComments: true,
      sourceMap: true,
    },
  });
  const javascript = outputText.replace(/\/\/# sourceMappingURL=\S*$/, "");
  const file = ts.createSourceFile("cell.js", javascript, ts.ScriptTarget.ES2022, true);

  const edits = new Edits(javascript);
  const last = endsInExpression(source) && file.statements.findLast(ts.isExpressionStatement);
  // In an array, a promise that lacks its `await` stays a promise.
  if (last) edits.wrap(last.getStart(), last.expression.end, "return [(", ")]");
  const { names, imports, prologue } = shareDeclarations(file, edits);
  addGuards(file, edits);
  edits.replace(0, 0, `(async () => { ${prologue}`, -Infinity);

  const map = new SourceMap(JSON.parse(sourceMapText!));
  const { text, lines } = edits.apply((offset) => {
    const { line, character } = file.getLineAndCharacterOfPosition(offset);
    const entry = map.findEntry(line, character);
    return "originalLine" in entry ? entry.originalLine + 1 : 1;
  });
  return { code: `${text}\n})`, names, imports, lines };
}
