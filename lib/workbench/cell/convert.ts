/**
 * Turns a cell into a function. A top-level declaration becomes an assignment to a variable that all cells
 * share (see scope.ts), so every use of a name stays as written and is resolved by the engine itself.
 */
import { type AnyNode, type ImportDeclaration, type Node, parse, type Pattern } from "acorn";
import type { Program, VariableDeclaration } from "acorn";
import { ancestor, simple } from "acorn-walk";
import MagicString from "magic-string";
import { type CellScript, HELPERS, type Stripped, traceLines } from "./script";

export interface ConvertOptions {
  /** The name in stack traces. */
  name: string;
  source: string;
  /** False where the JavaScript may end in an expression that the TypeScript does not have. */
  hasLastValue?: boolean;
  /** The function's parameters. */
  parameters?: string[];
  /** Adds the host's own code. `lineAt` gives a node's line in the source. */
  instrument?(program: Program, edits: MagicString, lineAt: (node: Node) => number): void;
}

/** Puts text around a node. Where wrappers nest, add the outer one first. */
export function wrap(
  edits: MagicString,
  node: Pick<Node, "start" | "end">,
  open: string,
  close: string,
): void {
  edits.appendRight(node.start, open).prependLeft(node.end, close);
}

export function boundNames(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ArrayPattern":
      return pattern.elements.flatMap(boundNames);
    case "ObjectPattern":
      return pattern.properties.flatMap((one) => boundNames(one.type === "Property" ? one.value : one));
    case "AssignmentPattern":
      return boundNames(pattern.left);
    case "RestElement":
      return boundNames(pattern.argument);
    default:
      return [];
  }
}

/** Takes out the word `export`, since all that a cell declares is shared anyway. */
function dropExports(program: Program, edits: MagicString): void {
  program.body = program.body.flatMap((statement) => {
    if (!statement.type.startsWith("Export")) return [statement];
    const inner = "declaration" in statement ? statement.declaration : undefined;
    if (!inner) return (edits.update(statement.start, statement.end, ";"), []);
    if (inner.type.endsWith("Declaration") && ("kind" in inner || ("id" in inner && inner.id))) {
      return (edits.update(statement.start, inner.start, ""), [inner as Program["body"][0]]);
    }
    const keywords = /^export\s+default/.exec(edits.original.slice(statement.start))![0];
    edits.update(statement.start, statement.start + keywords.length, "void").appendLeft(statement.end, ";");
    return [statement];
  });
}

/** Makes the imports assignments, ahead of all other statements, and gives their names. */
function shareImports({ body }: Program, edits: MagicString): string[] {
  const loaded = `${HELPERS}Module`;
  const valueOf = (specifier: ImportDeclaration["specifiers"][0]): string => {
    if (specifier.type === "ImportNamespaceSpecifier") return loaded;
    if (specifier.type === "ImportDefaultSpecifier") return `${HELPERS}.defaultOf(${loaded})`;
    const { imported } = specifier;
    return `${loaded}[${JSON.stringify(imported.type === "Identifier" ? imported.name : imported.value)}]`;
  };
  const first = body.findIndex(({ type }) => type !== "ImportDeclaration");
  return body.flatMap((statement, index) => {
    if (statement.type !== "ImportDeclaration") return [];
    const { start, end, source, specifiers } = statement;
    const assignments = specifiers.map((one) => `${one.local.name} = ${valueOf(one)};`).join(" ");
    edits.update(start, end, `{ const ${loaded} = ${HELPERS}.load(${source.raw}); ${assignments} }`);
    // The semicolon stays behind, to keep the statements on either side apart.
    if (first >= 0 && index > first) edits.prependRight(end, ";").move(start, end, body[first - 1]?.end ?? 0);
    return specifiers.map(({ local }) => local.name);
  });
}

/** Makes the top-level variables, and each `var` outside a function, assignments. Gives their names. */
function shareVariables(program: Program, edits: MagicString): string[] {
  const names: string[] = [];
  function share(declaration: VariableDeclaration, parent: AnyNode): void {
    const { start, end, declarations } = declaration;
    names.push(...declarations.flatMap(({ id }) => boundNames(id)));
    const isLoopTarget = "left" in parent && parent.left === declaration;
    edits.update(start, declarations[0].start, isLoopTarget ? "" : "void (");
    if (isLoopTarget) return;
    const isInLoopHead = parent.type === "ForStatement" && parent.init === declaration;
    edits.prependLeft(declarations.at(-1)!.end, isInLoopHead || edits.original[end - 1] === ";" ? ")" : ");");
    // TypeScript declares an enum or a namespace as a bare `var`, which an earlier run must not fill.
    for (const one of declarations)
      if (!one.init && parent === program) edits.prependLeft(one.end, " = undefined");
  }
  ancestor(program, {
    VariableDeclaration(declaration, _, ancestors) {
      const parent = ancestors.at(-2) as AnyNode;
      const isLocal = ancestors.some(({ type }) => /Function|Class/.test(type));
      if (parent === program || (declaration.kind === "var" && !isLocal)) share(declaration, parent);
    },
  });
  return names;
}

function shareFunctionsAndClasses({ body }: Program, edits: MagicString): string[] {
  return body.flatMap((statement) => {
    if (statement.type !== "FunctionDeclaration" && statement.type !== "ClassDeclaration") return [];
    const { name, start } = statement.id;
    if (statement.type === "ClassDeclaration") wrap(edits, statement, `${name} = `, ";");
    else {
      // Declared under another name, it is still hoisted, and it does not hide the shared variable.
      edits.prepend(`${name} = ${HELPERS}.named(${HELPERS}_${name}, "${name}");`);
      edits.appendRight(start, `${HELPERS}_`);
    }
    return [name];
  });
}

export function parseCell(javascript: string): Program {
  // As a module, it could export no name of another cell's.
  return parse(javascript, {
    ecmaVersion: "latest",
    strict: true,
    allowImportExportEverywhere: true,
    allowAwaitOutsideFunction: true,
    preserveParens: true,
    locations: true,
  });
}

/** Throws acorn's SyntaxError where the JavaScript does not parse. */
export function convertCell(stripped: Stripped, options: ConvertOptions): CellScript {
  const { name, source, hasLastValue = true, parameters = [], instrument } = options;
  const program = parseCell(stripped.javascript);
  const edits = new MagicString(stripped.javascript);
  dropExports(program, edits);

  const last = program.body.findLast(({ type }) => !/^(Empty|Import)/.test(type));
  // In an array, a promise that lacks its `await` stays a promise.
  if (hasLastValue && last?.type === "ExpressionStatement") wrap(edits, last.expression, "return [(", ")]");
  const variables = [shareImports, shareVariables, shareFunctionsAndClasses].flatMap((share) =>
    share(program, edits),
  );
  simple(program, {
    ImportExpression: ({ start }) => void edits.update(start, start + "import".length, `${HELPERS}.import`),
  });
  instrument?.(program, edits, ({ loc }) => stripped.sourceLine(loc!.start.line, loc!.start.column));
  edits.prepend(`(async (${parameters}) => {`);

  const code = `${edits}\n})\n//# sourceURL=${name}`;
  return { name, source, code, lines: traceLines(edits, stripped), variables: [...new Set(variables)] };
}
