/** What a cell's code refers to, by TypeScript's own parser. */
import ts from "typescript";
import { NODE_GLOBALS } from "./hints";

export interface Literal {
  text: string;
  /** Where its text starts and ends in the code, inside the quotes. */
  start: number;
  end: number;
  isImport: boolean;
}

export function nodesIn(code: string): ts.Node[] {
  const nodes: ts.Node[] = [];
  const collect = (node: ts.Node): void => {
    nodes.push(node);
    node.forEachChild(collect);
  };
  collect(ts.createSourceFile("cell.ts", code, ts.ScriptTarget.Latest, true));
  return nodes;
}

function isImport({ parent }: ts.Node): boolean {
  if (ts.isCallExpression(parent)) return ["require", "import"].includes(parent.expression.getText());
  return (
    ts.isImportDeclaration(parent) ||
    ts.isExportDeclaration(parent) ||
    ts.isExternalModuleReference(parent) ||
    ts.isImportTypeNode(parent.parent)
  );
}

export function stringLiterals(code: string): Literal[] {
  return nodesIn(code)
    .filter(ts.isStringLiteralLike)
    .map((node) => ({
      text: node.text,
      start: node.getStart() + 1,
      end: node.end - 1,
      isImport: isImport(node),
    }));
}

const DECLARATIONS = [
  ts.isVariableDeclaration,
  ts.isBindingElement,
  ts.isParameter,
  ts.isFunctionDeclaration,
  ts.isClassDeclaration,
  ts.isInterfaceDeclaration,
  ts.isTypeAliasDeclaration,
  ts.isEnumDeclaration,
  ts.isImportSpecifier,
  ts.isImportClause,
  ts.isNamespaceImport,
];

/** The names that the code declares, in any scope, and those that it uses without declaring them. */
export function namesIn(code: string): { declared: Set<string>; free: Set<string> } {
  const declared = new Set<string>();
  const used = new Set<string>();
  for (const node of nodesIn(code).filter(ts.isIdentifier)) {
    const parent: ts.Node & { name?: ts.Node; propertyName?: ts.Node } = node.parent;
    if (parent.name === node && DECLARATIONS.some((is) => is(parent))) declared.add(node.text);
    else if (ts.isShorthandPropertyAssignment(parent) || ![parent.name, parent.propertyName].includes(node)) {
      used.add(node.text);
    }
  }
  return { declared, free: new Set([...used].filter((name) => !declared.has(name))) };
}

/** Node's globals that the code uses. One that it tests for with `typeof` is not needed. */
export function nodeNamesIn(code: string): string[] {
  const { free } = namesIn(code);
  return NODE_GLOBALS.filter((name) => free.has(name) && !code.includes(`typeof ${name}`));
}

/** The names that the code declares for later cells, and the variables that it assigns to. */
export function namesSetBy(
  code: string,
  { withImports = true } = {},
): { declared: string[]; assigned: string[] } {
  const names = nodesIn(code).filter(ts.isIdentifier);
  const isShared = (name: ts.Identifier): boolean => {
    const { parent } = name as { parent: ts.Node & { name?: ts.Node } };
    if (parent.name !== name || !DECLARATIONS.some((is) => is(parent)) || ts.isParameter(parent))
      return false;
    const isLocal = (node: ts.Node) =>
      ts.isFunctionLike(node) || ts.isBlock(node) || ts.isIterationStatement(node, false);
    if (!withImports && ts.findAncestor(parent, ts.isImportDeclaration)) return false;
    return !ts.findAncestor(parent.parent, isLocal);
  };
  const isAssigned = (name: ts.Identifier): boolean =>
    ts.isBinaryExpression(name.parent) &&
    name.parent.left === name &&
    name.parent.operatorToken.kind === ts.SyntaxKind.EqualsToken;
  const { free } = namesIn(code);
  return {
    declared: names.filter(isShared).map(({ text }) => text),
    assigned: names.filter((name) => isAssigned(name) && free.has(name.text)).map(({ text }) => text),
  };
}
