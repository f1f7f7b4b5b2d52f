/** Tab, Shift-Tab, and a console's Enter. */
import type * as TypeScript from "@tslab/typescript-for-tslab";
import type { Compiler } from "./compiler";
import { latest, ts } from "./typescript";

const UNTERMINATED_STRING = 1002;

export interface Cursor {
  code: string;
  /** Jupyter counts code points, and TypeScript UTF-16 units. */
  cursor_pos: number;
}

const offsetOf = ({ code, cursor_pos }: Cursor) => [...code].slice(0, cursor_pos).join("").length;

const IN_LIBRARY = 'import * as evalbook from "evalbook"; evalbook.';
/** An import whose module is not typed yet. */
const OPEN_IMPORT = /\bimport\s*\{[^{}]*$/;

/** The library's names that begin as the word from `start` to the cursor, whether or not they are imported. */
function publicNames(
  compiler: Compiler,
  code: string,
  start: number,
  offset: number,
  isVariable: boolean,
): string[] {
  const isImport = OPEN_IMPORT.test(code.slice(0, start)) && !/^[^{};]*\}\s*from\b/.test(code.slice(offset));
  if (!isImport && !(isVariable && offset > start)) return [];
  const probe = IN_LIBRARY + code.slice(start, offset);
  return compiler.complete(probe, probe.length).candidates;
}

export function complete(compiler: Compiler, cursor: Cursor): object {
  const { start, end, candidates, original } = compiler.complete(cursor.code, offsetOf(cursor));
  const [from, to] = [start, end].map((offset) => [...cursor.code.slice(0, offset)].length);
  const kinds = new Map(original?.entries.map(({ name, kind }) => [name, kind as string]));
  // Wherever a variable may stand, TypeScript offers the globals.
  const ours = publicNames(compiler, cursor.code, start, offsetOf(cursor), kinds.has("globalThis"));
  const begins = (name: string) =>
    name.toLowerCase().startsWith(cursor.code.slice(start, offsetOf(cursor)).toLowerCase());
  // Where no name begins with the word, tslab offers those that hold it, or all.
  const all = [...new Set([...candidates, ...ours.filter(begins)])];
  const matches = ours.some(begins) ? all.filter(begins) : all;
  const types = matches.map((text) => {
    const kind = kinds.has(text) ? kinds.get(text) : "evalbook";
    return { start: from, end: to, text, type: kind === "alias" ? "import" : kind };
  });
  const metadata = { _jupyter_types_experimental: types };
  return { status: "ok", matches, cursor_start: from, cursor_end: to, metadata };
}

/** The name at the cursor, then the functions whose brackets it stands in, from the inside out. */
function namesAround(code: string, offset: number): TypeScript.Identifier[] {
  const names: TypeScript.Identifier[] = [];
  (function visit(node: TypeScript.Node) {
    const isOpen =
      node.end <= offset && !/[)\];}]$/.test(node.getText()) && !code.slice(node.end, offset).trim();
    if (node.getStart() > offset || (node.end < offset && !isOpen)) return;
    if (ts.isIdentifier(node)) names.unshift(node);
    if (ts.isCallExpression(node) || ts.isNewExpression(node)) {
      const callee = ts.isPropertyAccessExpression(node.expression) ? node.expression.name : node.expression;
      if (ts.isIdentifier(callee)) names.unshift(callee);
    }
    node.forEachChild(visit);
  })(ts.createSourceFile("cell.ts", code, ts.ScriptTarget.ES2022, true));
  return names;
}

/** The tooltip wraps lines itself, so only paragraphs and list items keep their breaks. */
const reflow = (comment?: TypeScript.SymbolDisplayPart[]) =>
  ts.displayPartsToString(comment).replace(/(?<!\n)\n(?!\n|- |\d+\. ) */g, " ");

/** The members of a function's options object, which its signature only names. */
function describeOptions(codeLength: number, name: TypeScript.Node): string[] {
  const { file, checker } = latest.inspected!;
  const start = name.getStart() + file.text.length - codeLength;
  const find = (node: TypeScript.Node): TypeScript.Node | undefined =>
    node.pos <= start && start < node.end ? (node.forEachChild(find) ?? node) : undefined;
  const node = find(file) ?? file;
  const parameter = checker.getTypeAtLocation(node).getCallSignatures()[0]?.parameters.at(-1);
  const type = parameter && checker.getTypeOfSymbolAtLocation(parameter, node);
  if (!type || !/options|^__\d/i.test(parameter.name) || !(type.flags & ts.TypeFlags.StructuredType))
    return [];
  const lines = type.getProperties().map((option) => {
    const optional = option.flags & ts.SymbolFlags.Optional ? "?" : "";
    const optionType = checker.typeToString(checker.getTypeOfSymbolAtLocation(option, node));
    const comment = reflow(option.getDocumentationComment(checker));
    return `  ${option.name}${optional}: ${optionType}${comment && `\n${comment}`.replaceAll("\n", "\n      ")}`;
  });
  return lines.length > 0 ? [["Options:", ...lines].join("\n")] : [];
}

function describe(compiler: Compiler, code: string, name: TypeScript.Identifier): string | undefined {
  const info = compiler.inspect(code, name.getStart());
  const signature = ts
    .displayPartsToString(info?.displayParts)
    .replace(/^\(alias\) |\n(import|export) .*$/g, "");
  if (!info || signature === "any" || signature === "") return undefined;
  const tags = (info.tags ?? []).map(({ name, text }) => {
    const body = ts.displayPartsToString(text);
    return name === "example" ? `Example:\n${body.replace(/^/gm, "  ")}` : `@${name} ${body}`;
  });
  const parts = [signature, reflow(info.documentation), ...tags];
  return [...parts, ...describeOptions(code.length, name)].filter(Boolean).join("\n\n");
}

/** A public name has its docs even before the notebook imports it. */
function describePublicName(compiler: Compiler, name: string): string | undefined {
  const code = IN_LIBRARY + name;
  return describe(compiler, code, namesAround(code, code.length)[0]);
}

export function inspect(compiler: Compiler, cursor: Cursor): object {
  for (const name of namesAround(cursor.code, offsetOf(cursor))) {
    const isMember = ts.isPropertyAccessExpression(name.parent) && name.parent.name === name;
    const text =
      describe(compiler, cursor.code, name) ?? (!isMember && describePublicName(compiler, name.text));
    if (text) return { status: "ok", found: true, data: { "text/plain": text }, metadata: {} };
  }
  return { status: "ok", found: false, data: {}, metadata: {} };
}

/** Whether a console should run the code or ask for another line. Two blank lines make it run. */
export function isComplete(code: string): object {
  const file = ts.createSourceFile("cell.ts", code, ts.ScriptTarget.ES2022);
  const [fault]: TypeScript.DiagnosticWithLocation[] = Reflect.get(file, "parseDiagnostics");
  if (!fault) return { status: "complete" };
  const hasRunOut = fault.start >= code.trimEnd().length && fault.code !== UNTERMINATED_STRING;
  if (!hasRunOut || /\n\s*\n\s*$/.test(code)) return { status: "invalid" };
  const lastLine = code.slice(code.lastIndexOf("\n") + 1);
  return {
    status: "incomplete",
    indent: /^\s*/.exec(lastLine)![0] + (/[{[(]\s*$/.test(lastLine) ? "  " : ""),
  };
}
