import path from "node:path";
import type * as TypeScript from "@tslab/typescript-for-tslab";
import { hintLines } from "../../cell/hints";
import { bold, cellPlace, excerpt, type Failure, red } from "../../cell/report";
import { DIST } from "../library";
import { isCell, ts } from "./typescript";

const NAME = "TypeScriptError";
const MOST_SHOWN = 5;
const INVALID_CHARACTER = 1127;

/** The cells are numbered as Jupyter numbers them. */
interface Cell {
  count: number;
  source: string;
  /** The names that the notebook has declared as its parameters. */
  parameters: string[];
}

function adviceFor({ code, relatedInformation = [] }: TypeScript.Diagnostic, message: string): string {
  const suggestsAwait = relatedInformation.some(({ messageText }) => /'await'/.test(String(messageText)));
  if (suggestsAwait || /ype '(\w+ \| )?Promise</.test(message.split(" is not assignable")[0])) {
    return "\nThis is a Promise. Is an `await` missing?";
  }
  const cannotFindName = [2304, 18004].includes(code);
  return cannotFindName ? "\nIf another cell defines or imports it, run that cell first." : "";
}

const textOf = ({ messageText }: TypeScript.Diagnostic) => ts.flattenDiagnosticMessageText(messageText, "\n");

function libraryNames(program: TypeScript.Program): string[] {
  const checker = program.getTypeChecker();
  const file = program.getSourceFile(path.join(DIST, "index.d.ts"));
  const library = file && checker.getSymbolAtLocation(file);
  return library ? checker.getExportsOfModule(library).map(({ name }) => name) : [];
}

/** The Chinese hint, for the first error. A stray character sets off others, even before it, so it comes first. */
function hintOn(all: TypeScript.Diagnostic[], program: TypeScript.Program, parameters: string[]): string[] {
  const found = all.find(({ code }) => code === INVALID_CHARACTER) ?? all[0];
  const { file, start = 0 } = found;
  const isSyntax = program.getSyntacticDiagnostics(file).length > 0;
  return hintLines({
    name: NAME,
    message: textOf(found) + adviceFor(found, textOf(found)),
    line: file!.text.split("\n")[file!.getLineAndCharacterOfPosition(start).line],
    source: file!.text,
    character: isSyntax ? file!.text.charAt(start) : undefined,
    libraryNames: libraryNames(program),
    parameters,
    inBrowser: false,
  });
}

export function describeDiagnostics(
  all: TypeScript.Diagnostic[],
  program: TypeScript.Program,
  { count, source, parameters }: Cell,
): Failure {
  // A missing name is reported at each use.
  const texts = all.map(textOf);
  const diagnostics = all.filter((_, i) => texts.indexOf(texts[i]) === i);
  const described = diagnostics.slice(0, MOST_SHOWN).map((found, i) => {
    const file = found.file!;
    const { line } = file.getLineAndCharacterOfPosition(found.start ?? 0);
    // An unclosed bracket is noticed only in what tslab appends.
    const cellLine = Math.max(1, Math.min(line, source.trimEnd().split("\n").length));
    const place = isCell(file)
      ? [bold(cellPlace(count, cellLine)), ...excerpt(source, cellLine, 1)]
      : [bold(`${path.relative(".", file.fileName)}:${line + 1}`), ...excerpt(file.text, line + 1, 1)];
    const text = textOf(found);
    const message = text + adviceFor(found, text);
    const hint = i === 0 ? hintOn(all, program, parameters) : [];
    return { message, lines: [`${red(NAME)}: ${message}`, ...hint, ...place].join("\n") };
  });
  const more = diagnostics.length > MOST_SHOWN ? [`… and ${diagnostics.length - MOST_SHOWN} more.`] : [];
  const traceback = [...described.map(({ lines }) => lines), ...more].join("\n\n").split("\n");
  return { ename: NAME, evalue: described[0].message, traceback };
}

/** Warnings for promises that the types let through: one that is dropped, tested or turned into text. */
export function findForgottenAwaits(program: TypeScript.Program): string[] {
  const file = program.getSourceFiles().find(isCell)!;
  const checker = program.getTypeChecker();
  const lastStatement = file.statements.findLast((statement) => !ts.isExportDeclaration(statement));
  const lines = new Set<number>();

  function suspects(node: TypeScript.Node): TypeScript.Expression[] {
    if (ts.isTemplateSpan(node) || ts.isIfStatement(node)) return [node.expression];
    if (ts.isConditionalExpression(node)) return [node.condition];
    if (ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.PlusToken) {
      return [node.left, node.right];
    }
    // The runtime speaks for the cell's last value.
    if (!ts.isExpressionStatement(node) || node === lastStatement) return [];
    const call = node.expression;
    const isHandled = (callee: TypeScript.Node) => /\.(then|catch|finally)$/.test(callee.getText());
    return ts.isCallExpression(call) && !isHandled(call.expression) ? [call] : [];
  }

  (function visit(node: TypeScript.Node) {
    for (const suspect of suspects(node)) {
      if (checker.getTypeAtLocation(suspect).getSymbol()?.name !== "Promise") continue;
      lines.add(file.getLineAndCharacterOfPosition(suspect.getStart()).line);
    }
    node.forEachChild(visit);
  })(file);
  return [...lines].map(
    (line) => `Warning: line ${line} does not wait for a Promise. Is an \`await\` missing?\n`,
  );
}
