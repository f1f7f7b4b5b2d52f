// node compiler.mjs TSCONFIG BUILD_INFO: an incremental tsc that writes nothing if there is an error.
// tsc's own noEmitOnError checks every file again after each change, which takes three times as long.
import { createRequire } from "node:module";
import path from "node:path";

/** @type {typeof import("typescript")} */
const ts = createRequire(import.meta.url)("typescript");

/** @param {readonly import("typescript").Diagnostic[]} errors */
function stopOn(errors) {
  if (errors.length === 0) return;
  const host = { getCurrentDirectory: process.cwd, getCanonicalFileName: String, getNewLine: () => "\n" };
  throw new Error(ts.formatDiagnostics(errors, host));
}

/** @param {string} configFile @param {string} tsBuildInfoFile */
function compile(configFile, tsBuildInfoFile) {
  const config = ts.getParsedCommandLineOfConfigFile(
    path.resolve(configFile),
    { incremental: true, tsBuildInfoFile, noEmitOnError: false },
    { ...ts.sys, onUnRecoverableConfigFileDiagnostic: (error) => stopOn([error]) },
  );
  if (!config) return;
  stopOn(ts.getConfigFileParsingDiagnostics(config));
  const host = ts.createIncrementalCompilerHost(config.options);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseForTypeErrors;
  const program = ts.createIncrementalProgram({ rootNames: config.fileNames, options: config.options, host });
  stopOn(program.getSyntacticDiagnostics());
  stopOn([...program.getOptionsDiagnostics(), ...program.getGlobalDiagnostics()]);
  stopOn(program.getSemanticDiagnostics());

  /** @type {Map<string, string>} */
  const outputs = new Map();
  stopOn(program.emit(undefined, (file, text) => outputs.set(file, text)).diagnostics);
  for (const [file, text] of outputs) ts.sys.writeFile(file, text);
}

try {
  compile(process.argv[2], process.argv[3]);
} catch (error) {
  console.error(/** @type {Error} */ (error).message);
  process.exitCode = 1;
}
