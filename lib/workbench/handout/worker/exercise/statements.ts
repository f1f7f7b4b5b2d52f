/** A cell's top-level statements, and the names that each declares and uses. */
import type { AnyNode, Function as FunctionNode, Identifier, Program } from "acorn";
import { ancestor } from "acorn-walk";
import { boundNames, parseCell } from "../../../cell/convert";
import { stripTypes } from "../compile";

export interface Statement {
  /** Its JavaScript, on the lines that it has in the cell. */
  code: string;
  declares: string[];
  /** The top-level names in it, its own among them. */
  uses: string[];
  /** Those of them that it assigns to, or to a property of. */
  assigns: string[];
  /** Set for an import, a function or a literal constant: it does nothing, and to use it changes nothing. */
  isFixed: boolean;
  /** For an import, the name that the module has for it. */
  imported?: string;
}

const isFunction = ({ type }: AnyNode) => type.includes("Function");
const isBlock = ({ type }: AnyNode) => /^(Program|Block|StaticBlock|Switch[S]|For)/.test(type);

/** The names that each function and block in a statement declares. */
function scopesIn(program: Program): Map<AnyNode, string[]> {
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

function isAssigned(path: AnyNode[]): boolean {
  const at = path.length - 1;
  const [node, parent] = [path[at], path[at - 1]];
  if (parent.type === "MemberExpression") return parent.object === node && isAssigned(path.slice(0, at));
  return (
    parent.type === "UpdateExpression" || (parent.type === "AssignmentExpression" && parent.left === node)
  );
}

function isFixed(node: AnyNode): boolean {
  if (node.type === "UnaryExpression") return isFixed(node.argument);
  if (node.type !== "VariableDeclaration") return isFunction(node) || node.type === "Literal";
  const [{ init }] = node.declarations;
  return node.kind === "const" && isFixed(init!);
}

function describe(node: AnyNode, code: string): Statement {
  const program = { type: "Program", body: [node] } as Program;
  const scopes = scopesIn(program);
  const [uses, assigns] = [new Set<string>(), new Set<string>()];
  function meet({ name }: Identifier, _: unknown, path: AnyNode[]): void {
    if (path.slice(1).some((scope) => scopes.get(scope)?.includes(name))) return;
    uses.add(name);
    if (isAssigned(path)) assigns.add(name);
  }
  ancestor(program, { Identifier: meet, VariablePattern: meet } as never);
  const declares = scopes.get(program) ?? [];
  return { code, declares, uses: [...uses], assigns: [...assigns], isFixed: isFixed(node) };
}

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
      const imported = isNamed ? textOf(one.imported) : name;
      return { code, declares: [name], uses: [name], assigns: [], isFixed: true, imported };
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
