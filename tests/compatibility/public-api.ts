import { execFileSync } from "node:child_process";
import path from "node:path";
import ts from "typescript";
import { packageRoot } from "../../lib/workbench/system/paths.mjs";

const entry = path.join(packageRoot, "dist/index.d.ts");
const program = ts.createProgram([entry], { target: ts.ScriptTarget.ES2022, strict: true, types: [] });
const checker = program.getTypeChecker();

const exported = checker
  .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)))
  .map((symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol));

const isOurs = (symbol) =>
  symbol.declarations?.some(
    (node) => !/node_modules|vendor/.test(path.relative(packageRoot, node.getSourceFile().fileName)),
  );

/** The names of the fields that the library declares on a type, or on what it promises. */
function fieldsOf(declared) {
  const type = checker.getAwaitedType(checker.getNonNullableType(declared)) ?? declared;
  if (type.flags & ts.TypeFlags.Conditional) return fieldsOf(checker.getBaseConstraintOfType(type));
  if (type.isUnion()) return type.types.flatMap(fieldsOf);
  return type
    .getProperties()
    .filter(isOurs)
    .map(({ name }) => name);
}

/** Each exported name with what a notebook may rely on: `option nSplits`, `gives mean`, `has train`. */
function libraryNames() {
  return exported.map((symbol) => {
    if (!(symbol.flags & ts.SymbolFlags.Value)) return [`type ${symbol.name}`, []];
    const type = checker.getTypeOfSymbol(symbol);
    const parts = type
      .getCallSignatures()
      .flatMap((signature) => [
        ...signature.parameters
          .filter(({ name }) => name !== "data")
          .flatMap((parameter) =>
            fieldsOf(checker.getTypeOfSymbol(parameter)).map((name) => `option ${name}`),
          ),
        ...fieldsOf(signature.getReturnType()).map((name) => `gives ${name}`),
      ]);
    return [symbol.name, [...fieldsOf(type).map((name) => `has ${name}`), ...parts]];
  });
}

function commands() {
  const help = (...words) =>
    execFileSync(
      process.execPath,
      [path.join(packageRoot, "dist/workbench/cli/main.js"), ...words, "--help"],
      {
        encoding: "utf8",
      },
    );
  const names = help()
    .split("Commands:")[1]
    .match(/(?<=^ {2})(?!help)[a-z]+/gm);
  return names.map((name) => [`evalbook ${name}`, help(name).match(/(?<=^ {2}(-\w, )?)--[\w-]+/gm)]);
}

/** Every public name, option, result field and CLI flag, one a line. */
export function listPublicApi() {
  const lines = [...libraryNames(), ...commands()].flatMap(([name, parts]) => [
    name,
    ...parts.map((part) => `${name}: ${part}`),
  ]);
  return [...new Set(lines)].sort();
}

/** The exported values with the code of their `@example` tags. */
export function listExamples() {
  return exported
    .filter((symbol) => symbol.flags & ts.SymbolFlags.Value)
    .map((symbol) => ({
      name: symbol.name,
      examples: symbol
        .getJsDocTags(checker)
        .filter((tag) => tag.name === "example")
        .map((tag) => ts.displayPartsToString(tag.text)),
    }));
}
