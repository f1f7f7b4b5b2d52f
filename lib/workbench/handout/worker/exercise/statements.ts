/** A cell's top-level statements. */
import type { AnyNode } from "acorn";
import { parseCell } from "../../../cell/convert";
import { LIBRARY_PATH } from "../../../cell/helpers";
import { stripTypes } from "../compile";
import { describe, type Statement } from "./names";

/** An import or a declaration of several names is a statement for each. */
function split(source: string): Statement[] {
  const javascript = stripTypes(source);
  const textOf = ({ start, end }: AnyNode) => javascript.slice(start, end);
  const placed = (node: AnyNode, text: string) => "\n".repeat(node.loc!.start.line - 1) + text;
  function statementsOf(node: AnyNode): Statement[] {
    if (node.type === "ExportNamedDeclaration") return node.declaration ? statementsOf(node.declaration) : [];
    if (node.type === "ExportDefaultDeclaration") return statementsOf(node.declaration as AnyNode);
    if (node.type === "VariableDeclaration") {
      return node.declarations.map((one) =>
        describe({ ...node, declarations: [one] }, placed(one, `${node.kind} ${textOf(one)};`)),
      );
    }
    if (node.type !== "ImportDeclaration") return [describe(node, placed(node, textOf(node)))];
    return node.specifiers.map((one) => {
      const { name } = one.local;
      const isNamed = one.type === "ImportSpecifier";
      const code = placed(
        node,
        `import ${isNamed ? `{ ${textOf(one)} }` : textOf(one)} from ${node.source.raw};`,
      );
      const isLibrarys = node.source.value === "evalbook" || LIBRARY_PATH.test(String(node.source.value));
      const imported = isNamed ? textOf(one.imported) : name;
      return {
        code,
        declares: [name],
        uses: [name],
        assigns: [],
        alters: [],
        isFixed: true,
        imported,
        isLibrarys,
      };
    });
  }
  const statements = parseCell(javascript).body.flatMap(statementsOf);
  // Imports and functions are hoisted.
  return statements.sort((a, b) => Number(b.isFixed) - Number(a.isFixed));
}

function splitOrNone(source: string): Statement[] | undefined {
  try {
    return split(source);
  } catch {
    return undefined;
  }
}

/** Of a cell with a syntax error, the pieces that parse alone. Each begins at a word that is not indented. */
function salvage(source: string): Statement[] {
  let lines = 0;
  return source.split(/^(?=[\p{L}_$#])/mu).flatMap((piece) => {
    const above = "\n".repeat(lines);
    lines += piece.split("\n").length - 1;
    return splitOrNone(above + piece) ?? [];
  });
}

const REMEMBERED = 500;
const known = new Map<string, Statement[]>();

export function statementsIn(source: string): Statement[] {
  if (known.size > REMEMBERED) known.clear();
  if (!known.has(source)) known.set(source, splitOrNone(source) ?? salvage(source));
  return known.get(source)!;
}
