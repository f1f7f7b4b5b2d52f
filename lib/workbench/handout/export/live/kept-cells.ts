/** Which cells cannot run in a browser, and so keep their stored outputs. */
import ts from "typescript";
import type { Edition, Lesson, LessonCell } from "../../../lesson/lesson";
import { namesIn, namesSetBy, nodeNamesIn, nodesIn, stringLiterals } from "../../../cell/code";
import { importProblem } from "./modules";

export interface Kept {
  /** For the instructor. */
  reason: string;
  /** The cell's imports that do work, on which later cells may depend. */
  standIn: string;
}

/** The parts of tfjs beyond its core. */
const MORE_OF_TFJS = /^tf\.(layers|sequential|model|input|loadLayersModel|loadGraphModel|data|node)$/;

function ownProblem(source: string): string | undefined {
  const [global] = nodeNamesIn(source);
  if (global) return `it uses ${global}, which needs Node`;
  for (const node of nodesIn(source)) {
    if (ts.isPropertyAccessExpression(node) && MORE_OF_TFJS.test(node.getText())) {
      return `it uses ${node.getText()}, which needs Node's tfjs`;
    }
    if (ts.isDecorator(node) || (ts.isModuleDeclaration(node) && !node.getText().startsWith("declare"))) {
      return "it has a namespace or a decorator, which needs the compiler in Node";
    }
  }
  return undefined;
}

/** The modules that code loads when it runs. */
export function importsIn(source: string): string[] {
  const code = nodesIn(source)
    .filter(
      (node) => ts.isImportTypeNode(node) || (ts.isImportDeclaration(node) && node.importClause?.isTypeOnly),
    )
    .reduce((rest, node) => rest.replace(node.getText(), ""), source);
  return stringLiterals(code).flatMap(({ text, isImport }) => (isImport ? text : []));
}

/** Goes through a notebook's cells in order, since a cell that needs a kept cell's variables is kept too. */
export async function findKeptCells(
  { cells }: Lesson,
  edition: Edition,
  folder: string,
  withData: boolean,
): Promise<Map<LessonCell, Kept>> {
  const kept = new Map<LessonCell, Kept>();
  /** Where the variables that a handout lacks come from. */
  const lacking = new Map<string, string>();
  const present = new Set<string>();

  for (const [index, cell] of cells.entries()) {
    if (cell.type !== "code") continue;
    const { source } = cell;
    const { declared, assigned } = namesSetBy(source);
    if (edition === "student" && cell.hiddenAs) {
      const unknown = declared.filter((name) => !present.has(name) && !(name in globalThis));
      for (const name of unknown) lacking.set(name, "a solution or teacher cell");
      continue;
    }
    const problems = new Map<string, string | undefined>();
    for (const id of importsIn(source)) problems.set(id, await importProblem(folder, id, withData));
    const lacked = [...namesIn(source).free].find((name) => lacking.has(name));
    const reason =
      ownProblem(source) ??
      [...problems.values()].find(Boolean) ??
      (lacked && `it uses ${lacked}, from ${lacking.get(lacked)}`);

    let running = source;
    if (reason) {
      const imports = nodesIn(source)
        .filter(ts.isImportDeclaration)
        .map((node) => node.getText());
      running = imports.filter((line) => !importsIn(line).some((id) => problems.get(id))).join("\n");
      kept.set(cell, { reason, standIn: running });
      for (const name of [...declared, ...assigned])
        lacking.set(name, `cell ${index + 1}, which cannot run there`);
    }
    for (const name of namesSetBy(running).declared) {
      lacking.delete(name);
      present.add(name);
    }
  }
  return kept;
}
