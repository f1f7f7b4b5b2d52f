/** The data files that a handout's code reads. */
import path from "node:path";
import ts from "typescript";
import { nodesIn, stringLiterals } from "../../../cell/code";
import { kindOf, mayNameFile } from "../companions";

const TABLE_FILE = /\.(csv|tsv|jsonl?|ndjson|xlsx)$/i;

/** The files that code names in strings, by those strings. */
export function filesNamedIn(code: string, folder: string): [text: string, file: string][] {
  return stringLiterals(code).flatMap(({ text, isImport }): [string, string][] => {
    const file = path.resolve(folder, text);
    return !isImport && mayNameFile(text) && kindOf(file) === "file" ? [[text, file]] : [];
  });
}

/** The functions that pass a parameter on to `readTable`, and `readTable` itself. */
function findReaders(nodes: ts.Node[]): Set<string> {
  const readers = new Set(["readTable"]);
  for (const call of nodes.filter(ts.isCallExpression)) {
    const around = ts.findAncestor(call, ts.isFunctionLike);
    const isPassedOn =
      around?.parameters[0] && around.parameters[0].name.getText() === call.arguments[0]?.getText();
    const name = isPassedOn && ts.getNameOfDeclaration(around);
    if (name && readers.has(call.expression.getText())) readers.add(name.getText());
  }
  return readers;
}

/** The parameters that hold a table's path: those that go to `readTable`, or whose value looks like one. */
export function findFileParameters(parameterCells: string[], allCells: string[]): string[] {
  const nodes = allCells.flatMap(nodesIn);
  const readers = findReaders(nodes);
  const read = nodes
    .filter(ts.isCallExpression)
    .filter((call) => readers.has(call.expression.getText().replace(/.*\./, "")))
    .flatMap((call) => nodesIn(call.arguments[0]?.getText() ?? "").filter(ts.isIdentifier))
    .map(({ text }) => text);
  return parameterCells
    .flatMap(nodesIn)
    .filter(ts.isVariableDeclaration)
    .filter(({ name, initializer: value }) => {
      const isText = value !== undefined && ts.isStringLiteralLike(value);
      const mayBePath = isText || value?.kind === ts.SyntaxKind.NullKeyword;
      const isNamedSo = /(^|_)FILE$/.test(name.getText()) && read.length > 0;
      return (
        (mayBePath && (read.includes(name.getText()) || isNamedSo)) || (isText && TABLE_FILE.test(value.text))
      );
    })
    .map(({ name }) => name.getText());
}
