/** Cuts an answer into short overlapping runs, which are the same after the changes that disguise a copy. */
import ts from "typescript";
import { nodesIn } from "../../cell/code";

const CODE_RUN = 8;
const TEXT_RUN = 4;

function runsOf<T>(items: T[], length: number): T[][] {
  return items.slice(length - 1).map((_, i) => items.slice(i, i + length));
}

/** Spacing and punctuation are left out. A word or a number is one unit, as a Chinese character is. */
export function textPieces(text: string): Set<string> {
  const units =
    text
      .normalize("NFKC")
      .toLowerCase()
      .match(/[a-z]+|\d+(?:\.\d+)?|\p{L}/gu) ?? [];
  return new Set(runsOf(units, TEXT_RUN).map((run) => run.join(" ")));
}

/** Imports and types say nothing of how a problem was solved. */
const isAside = (node: ts.Node): boolean => ts.isImportDeclaration(node) || ts.isTypeNode(node);
const WRAPPERS = [
  ts.isBlock,
  ts.isParenthesizedExpression,
  ts.isExpressionStatement,
  ts.isVariableStatement,
  ts.isVariableDeclarationList,
  ts.isAsExpression,
  ts.isNonNullExpression,
  ts.isEmptyStatement,
];

/** A variable is `$name`, and anything else is its kind or its text. */
function tokensOf(node: ts.Node): string | string[] {
  // Once its variable is renamed, { cv } has to be written { cv: splitter }.
  if (ts.isShorthandPropertyAssignment(node))
    return [String(ts.SyntaxKind.PropertyAssignment), `.${node.name.text}`];
  if (ts.isIdentifier(node)) {
    const { parent } = node;
    if (ts.isBindingElement(parent) && parent.propertyName === node) return [];
    const isProperty = ts.isPropertyAccessExpression(parent) || ts.isPropertyAssignment(parent);
    return `${isProperty && parent.name === node ? "." : "$"}${node.text}`;
  }
  if (ts.isNumericLiteral(node)) return `#${node.text}`;
  if (node.kind === ts.SyntaxKind.EqualsEqualsEqualsToken) return String(ts.SyntaxKind.EqualsEqualsToken);
  if (node.kind === ts.SyntaxKind.ExclamationEqualsEqualsToken)
    return String(ts.SyntaxKind.ExclamationEqualsToken);
  return String(node.kind);
}

/** Runs of the syntax tree, which has no spacing or comments. In each run, variables are numbered as they appear. */
export function codePieces(code: string): Set<string> {
  let nodes: ts.Node[];
  try {
    nodes = nodesIn(code);
  } catch {
    // It is nested deeper than the parser's stack.
    return new Set();
  }
  const tokens = nodes
    .slice(1, -1)
    .filter((node) => !WRAPPERS.some((is) => is(node)) && !ts.findAncestor(node, isAside))
    .flatMap(tokensOf);
  const numbered = (run: string[]) =>
    run.map((token) => (token[0] === "$" ? `$${run.indexOf(token)}` : token));
  return new Set(runsOf(tokens, CODE_RUN).map((run) => numbered(run).join(" ")));
}
