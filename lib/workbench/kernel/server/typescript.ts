/** Loads tslab. Its converter takes no compiler options, so it gets a TypeScript with a few functions wrapped. */
import { createRequire } from "node:module";
import path from "node:path";
import type * as TypeScript from "@tslab/typescript-for-tslab";
import { DIST } from "../library";
import { adaptFileSystem } from "./type-files";

const NOT_UNDER_ROOT_DIR = 6059;
const CELL_FILE = "/__tslab__.ts";

const requireFromTslab = createRequire(require.resolve("tslab"));
const typescriptFile = requireFromTslab.resolve("@tslab/typescript-for-tslab");

/** The TypeScript that tslab pins. */
export const ts: typeof TypeScript = requireFromTslab(typescriptFile);

/** What tslab works out and does not pass on. */
export const latest: {
  program?: TypeScript.Program;
  diagnostics: TypeScript.Diagnostic[];
  inspected?: { file: TypeScript.SourceFile; checker: TypeScript.TypeChecker };
} = { diagnostics: [] };

adaptFileSystem(ts);

/**
 * In place of the incremental builder, whose bookkeeping for every file is wasted on one cell at a time.
 * tslab asks it only for the source files that the cell depends on.
 */
const createBuilder: TypeScript.CreateProgram<TypeScript.BuilderProgram> = (...given) => {
  const builder = ts.createAbstractBuilder(...given);
  const program = builder.getProgram();
  // After `await (` TypeScript parses again, and then takes its first attempt, which has no path, for the file.
  const cell = Object.assign(program.getSourceFiles().find(isCell)!, { original: undefined });
  // tslab reads the cell's names, which are bound with the first checker.
  program.getTypeChecker();
  if (/\nexport \{.*\}$/.test(cell.text)) cell.locals!.forEach = () => {};
  builder.getAllDependencies = () =>
    program
      .getSourceFiles()
      .filter((file) => isCell(file) || isOwnModule(file))
      .map(({ fileName }) => fileName);
  emitOnlyCellTypes(program);
  return builder;
};

/**
 * The cell with a line that exports its names. Left to itself, tslab builds one program to learn the names and
 * another with that line. Given the line, and shown no names, it builds one.
 */
export function withExportLine(source: string): string {
  const target = ts.ScriptTarget.ES2022;
  const file = ts.createSourceFile("cell.ts", `export {};\n${source}`, target);
  Reflect.get(ts, "bindSourceFile")(file, { target });
  const names = [...file.locals!.keys()].map(ts.unescapeLeadingUnderscores);
  return names.length > 0 ? `${source}\nexport {${names.join(", ")}}` : source;
}

function createWatchCompilerHost(
  files: string[],
  options: TypeScript.CompilerOptions,
  sys: TypeScript.System,
) {
  const library = [path.join(DIST, "index.d.ts")];
  const allIn = (folder: string) => [`${path.relative(".", folder).replaceAll("\\", "/") || "."}/*`];
  const ours: TypeScript.CompilerOptions = {
    lib: ["lib.es2023.d.ts"],
    // Otherwise every package under node_modules/@types is parsed at each start.
    types: ["node"],
    typeRoots: [path.dirname(path.dirname(requireFromTslab.resolve("@types/node/package.json")))],
    paths: {
      evalbook: library,
      // From any folder, a cell's declarations need a name for the types in these.
      "evalbook/dist/*": allIn(DIST),
      "@tensorflow/*": allIn(path.join(require.resolve("@tensorflow/tfjs/package.json"), "../..")),
    },
  };
  // As a root file, the library's types stay parsed whether or not a cell imports it.
  const ignore = () => {};
  return ts.createWatchCompilerHost(
    [...files, ...library],
    { ...options, ...ours },
    sys,
    createBuilder,
    ignore,
    ignore,
  );
}

/** An `await` at the top level, which a cell may have. */
function isTopLevelAwait({ code, file, start }: TypeScript.Diagnostic): boolean {
  if (!file || start === undefined || ![1103, 1308, 1375, 1378, 1431, 1432].includes(code)) return false;
  const isInFunction = (node: TypeScript.Node): boolean =>
    node.pos <= start && start < node.end && (ts.isFunctionLike(node) || !!node.forEachChild(isInFunction));
  return !isInFunction(file);
}

function getPreEmitDiagnosticsOfFiles(program: TypeScript.Program, files: TypeScript.SourceFile[]) {
  const syntax = files.flatMap((file) => program.getSyntacticDiagnostics(file));
  const found = syntax.length > 0 ? syntax : files.flatMap((file) => program.getSemanticDiagnostics(file));
  latest.diagnostics = found.filter((one) => !isTopLevelAwait(one) && one.code !== NOT_UNDER_ROOT_DIR);
  latest.program = program;
  return latest.diagnostics;
}

/** Of what tslab emits we need only the cell's declarations, even where a type has no name. */
function emitOnlyCellTypes(program: TypeScript.Program): void {
  const { emit } = program;
  program.emit = (file, write, token, _, transformers) => {
    const [onlyDeclarations, force] = [true, true];
    if (!file || !isCell(file)) return { emitSkipped: true, diagnostics: [] };
    return Reflect.apply(emit, program, [file, write, token, onlyDeclarations, transformers, force]);
  };
}

function getQuickInfoAtPosition(...given: Parameters<typeof ts.getQuickInfoAtPosition>) {
  latest.inspected = { file: given[0], checker: given[1] };
  return ts.getQuickInfoAtPosition(...given);
}

require.cache[typescriptFile]!.exports = {
  ...ts,
  __esModule: true,
  createWatchCompilerHost,
  getPreEmitDiagnosticsOfFiles,
  getQuickInfoAtPosition,
  // tslab calls this to make its own JavaScript, for which we have no use: see transpile.ts.
  transpileModule: () => ({ outputText: "" }),
};

export const tslab: typeof import("tslab/dist/converter") & typeof import("tslab/dist/jupyter") = {
  ...require("tslab/dist/converter"),
  ...require("tslab/dist/jupyter"),
};

/** Whether a file is the cell, before which tslab puts one line. */
export const isCell = (file: TypeScript.SourceFile): boolean => file.fileName.endsWith(CELL_FILE);

/** Whether a file is a module of the user's own, which a cell imports. */
export const isOwnModule = (file: TypeScript.SourceFile): boolean =>
  !file.isDeclarationFile && !isCell(file) && !/\.json$|\/node_modules\//.test(file.fileName);
