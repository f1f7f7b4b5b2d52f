/** The names that a top-level statement declares, uses and changes. */
import type { AnyNode, Function as FunctionNode, Identifier, Program } from "acorn";
import { ancestor } from "acorn-walk";
import { boundNames } from "../../../cell/convert";

export interface Statement {
  /** Its JavaScript, on the lines that it has in the cell. */
  code: string;
  /** An import has none. */
  node?: AnyNode;
  declares: string[];
  /** The top-level names in it, its own among them. */
  uses: string[];
  /** Those of them that it assigns to, or to a property of. */
  assigns: string[];
  /** Those, and the ones that it changes by a method such as `push`. */
  alters: string[];
  /** Set if it changes something through a parameter or the like, which could be any value that it reaches. */
  altersUnknown?: boolean;
  /** The function whose result it declares. */
  maker?: string;
  /** Set for an import, a function or a literal constant: it does nothing, and to use it changes nothing. */
  isFixed: boolean;
  /** For an import, the name that the module has for it. */
  imported?: string;
  isLibrarys?: boolean;
}

const isFunction = ({ type }: AnyNode) => type.includes("Function");
const isBlock = ({ type }: AnyNode) => /^(Program|Block|StaticBlock|Switch[S]|For)/.test(type);

/** The names that each function and block in a statement declares. */
export function scopesIn(program: Program): Map<AnyNode, string[]> {
  const scopes = new Map<AnyNode, string[]>();
  const bind = (scope: AnyNode, names: string[]) =>
    scopes.set(scope, [...(scopes.get(scope) ?? []), ...names]);
  const around = (path: AnyNode[], isScope: typeof isBlock) =>
    path.slice(0, -1).filter(isScope).pop() ?? program;
  function bindName(node: AnyNode & Pick<FunctionNode, "id">, path: AnyNode[]): void {
    if (node.id) bind(node.type.endsWith("Declaration") ? around(path, isBlock) : node, [node.id.name]);
  }
  ancestor(program, {
    VariableDeclaration: ({ kind, declarations }, _, path) =>
      bind(
        around(path, kind === "var" ? isFunction : isBlock),
        declarations.flatMap(({ id }) => boundNames(id)),
      ),
    Function(node, _, path) {
      bindName(node as never, path);
      bind(node as AnyNode, node.params.flatMap(boundNames));
    },
    Class: (node, _, path) => bindName(node as never, path),
    CatchClause: (node) => bind(node, boundNames(node.param ?? null)),
  });
  return scopes;
}

/** The methods by which an array, a map or a set changes itself. */
const ALTERING = /^(push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin|set|add|delete|clear)$/;

/** What is done to the name at the end of a path, or to something inside its value. */
function changeAt(path: AnyNode[]): "assign" | "alter" | undefined {
  const [parent, node] = path.slice(-2);
  if (parent.type === "MemberExpression")
    return parent.object === node ? changeAt(path.slice(0, -1)) : undefined;
  if (parent.type === "ParenthesizedExpression") return changeAt(path.slice(0, -1));
  if (parent.type === "UpdateExpression" || (parent.type === "AssignmentExpression" && parent.left === node))
    return "assign";
  // The one function of the library's that changes what it is given.
  const callee = parent.type === "CallExpression" && parent.arguments[0] === node ? parent.callee : undefined;
  const called = callee?.type === "MemberExpression" ? callee.property : callee;
  if (called?.type === "Identifier" && called.name === "shuffle") return "alter";
  if (node.type !== "MemberExpression") return undefined;
  const isAltering =
    parent.type === "CallExpression"
      ? parent.callee === node && ALTERING.test((node.property as Identifier).name)
      : parent.type.endsWith("Pattern") || (parent as { operator?: string }).operator === "delete";
  return isAltering ? "alter" : undefined;
}

/** The function that a variable's value comes straight from. */
function makerOf(node: AnyNode | null | undefined): string | undefined {
  if (node?.type === "VariableDeclaration") return makerOf(node.declarations[0].init);
  if (node?.type === "AwaitExpression") return makerOf(node.argument);
  return node?.type === "CallExpression" && node.callee.type === "Identifier" ? node.callee.name : undefined;
}

function isFixed(node: AnyNode): boolean {
  if (node.type === "UnaryExpression") return isFixed(node.argument);
  if (node.type !== "VariableDeclaration") return isFunction(node) || node.type === "Literal";
  const [{ init }] = node.declarations;
  return node.kind === "const" && isFixed(init!);
}

export function describe(node: AnyNode, code: string): Statement {
  const program = { type: "Program", body: [node] } as Program;
  const scopes = scopesIn(program);
  const [uses, assigns, alters] = [new Set<string>(), new Set<string>(), new Set<string>()];
  const [fresh, alteredLocals] = [new Set<string>(), new Set<string>()];
  function meet({ name }: Identifier, _: unknown, path: AnyNode[]): void {
    const [change, parent] = [changeAt(path), path[path.length - 2]];
    if (path.slice(1).some((scope) => scopes.get(scope)?.includes(name))) {
      if (change === "alter" || (change && parent.type === "MemberExpression")) alteredLocals.add(name);
      if (parent.type === "VariableDeclarator" && /^(Array|Object|New)Exp/.test(parent.init?.type ?? ""))
        fresh.add(name);
      return;
    }
    uses.add(name);
    if (change) alters.add(name);
    if (change === "assign") assigns.add(name);
  }
  ancestor(program, { Identifier: meet, VariablePattern: meet } as never);
  return {
    code,
    node,
    declares: scopes.get(program) ?? [],
    uses: [...uses],
    assigns: [...assigns],
    alters: [...alters],
    altersUnknown:
      [...alteredLocals].some((name) => !fresh.has(name)) || /\bObject\.assign\(|\binplace\b/.test(code),
    isFixed: isFixed(node),
    maker: makerOf(node),
  };
}
