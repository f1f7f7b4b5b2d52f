import type { AnyNode, Node, Program } from "acorn";
import { full } from "acorn-walk";
import type MagicString from "magic-string";
import { wrap } from "../../cell/convert";
import { HELPERS } from "../../cell/script";
import { FLAGS, Flag } from "../channel";

/** One read of shared memory, which the server thread writes. */
const LOOP_GUARD = `if (${FLAGS}[${Flag.interrupted}] !== 0) ${HELPERS}.stop();`;

/**
 * Lets an interrupt into every loop, `await` and `.then`. `placeOf` gives the code for a node's place in
 * the cell, which an error falls back on where it has no stack of its own.
 */
export function addGuards(program: Program, edits: MagicString, placeOf: (node: Node) => string): void {
  const passThrough = (helper: string, node: Node) =>
    wrap(edits, node, ` ${HELPERS}.${helper}((`, `), ${placeOf(node)})`);

  const nodes: AnyNode[] = [];
  full(program, (node) => nodes.push(node));
  // The walk gives a node after its children.
  for (const node of nodes.toReversed()) {
    if (/^(For|While|DoWhile)/.test(node.type) && "body" in node) {
      wrap(edits, node.body as Node, `{ ${LOOP_GUARD} `, " }");
    }
    if (node.type === "ForOfStatement" && node.await) passThrough("each", node.right);
    if (node.type === "AwaitExpression") passThrough("wait", node.argument);
    if (node.type === "ThrowStatement") passThrough("thrown", node.argument);
    if (node.type === "CallExpression" && node.callee.type === "MemberExpression") {
      const { object, property, computed } = node.callee;
      const isThen = !computed && property.type === "Identifier" && property.name === "then";
      if (isThen && !isOptional(node.callee) && object.type !== "Super") passThrough("chain", object);
    }
  }
}

/** Whether a `?.` comes before the end of a chain of members and calls. */
function isOptional(node: AnyNode): boolean {
  if (node.type === "MemberExpression") return node.optional || isOptional(node.object);
  return node.type === "CallExpression" && (node.optional || isOptional(node.callee));
}
