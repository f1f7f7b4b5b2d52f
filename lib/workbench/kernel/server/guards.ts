import type * as TypeScript from "@tslab/typescript-for-tslab";
import { FLAGS, Flag, HELPERS } from "../channel";
import type { Edits } from "./edits";
import { ts } from "./typescript";

/** One read of shared memory, which the server thread writes. */
const LOOP_GUARD = `if (${FLAGS}[${Flag.interrupted}] !== 0) ${HELPERS}.stop();`;

/**
 * Lets an interrupt into every loop, `await` and `.then`. `placeOf` gives the code for a node's place in
 * the cell, which an error falls back on where it has no stack of its own.
 */
export function addGuards(
  file: TypeScript.Node,
  edits: Edits,
  placeOf: (node: TypeScript.Node) => string,
): void {
  const passThrough = (helper: string, node: TypeScript.Node) =>
    edits.wrap(node.getStart(), node.end, ` ${HELPERS}.${helper}((`, `), ${placeOf(node)})`);

  function visit(node: TypeScript.Node): void {
    if (ts.isIterationStatement(node, false)) {
      edits.wrap(node.statement.getStart(), node.statement.end, `{ ${LOOP_GUARD} `, " }");
    }
    if (ts.isForOfStatement(node) && node.awaitModifier) passThrough("each", node.expression);
    if (ts.isAwaitExpression(node)) passThrough("wait", node.expression);
    if (ts.isThrowStatement(node)) passThrough("thrown", node.expression);
    if (ts.isCallExpression(node)) {
      const callee = node.expression;
      if (callee.kind === ts.SyntaxKind.ImportKeyword) {
        edits.replace(callee.getStart(), callee.end, `${HELPERS}.import`);
      } else if (ts.isPropertyAccessExpression(callee) && callee.name.text === "then") {
        const isPlain = !ts.isOptionalChain(callee) && callee.expression.kind !== ts.SyntaxKind.SuperKeyword;
        if (isPlain) passThrough("chain", callee.expression);
      }
    }
    node.forEachChild(visit);
  }
  visit(file);
}
