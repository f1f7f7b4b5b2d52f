import type * as TypeScript from "@tslab/typescript-for-tslab";
import type { CompletionInfo } from "tslab/dist/converter";
import type { Failure } from "../../cell/report";
import type { Job, Outcome } from "../channel";
import { declareMissing, mergeDeclarations, withoutExports } from "./declarations";
import { describeDiagnostics, findForgottenAwaits } from "./diagnostics";
import { findMentions } from "./mentions";
import { transpileCell, transpileModule } from "./transpile";
import { loadTypesFor, noticeChangedFiles } from "./type-files";
import { isOwnModule, latest, tslab } from "./typescript";

const CANNOT_FIND_MODULE = 2307;

export interface Compiled {
  job: Job;
  warnings: string[];
  /** Call when the cell has run, to make its types known to later cells. */
  commit(outcome: Outcome): void;
}

/** tslab's converter, and the types of all that earlier cells have defined. */
export class Compiler {
  private converter = tslab.createConverter();
  private declarations = "";
  private readonly variables = new Set<string>();
  private readonly parameters = new Set<string>();
  private runs = 0;
  private missedModule = false;
  private readonly sentModules = new WeakSet<TypeScript.SourceFile>();

  compile(source: string, count: number, isParameters = false): Compiled | { failure: Failure } {
    const plain = withoutExports(source);
    const mentions = findMentions(source);
    const hasImports = mentions.importsLibrary || mentions.modules.length > 0;
    if (hasImports) this.refresh();
    loadTypesFor(mentions);
    const before = this.declarations;
    const converted = this.converter.convert(before, plain);
    const { diagnostics, program } = latest;
    this.missedModule ||= diagnostics.some(({ code }) => code === CANNOT_FIND_MODULE);
    if (diagnostics.length > 0)
      return {
        failure: describeDiagnostics(diagnostics, program!, {
          count,
          source,
          parameters: [...this.parameters],
        }),
      };

    const after = converted.declOutput ?? "";
    const script = { ...transpileCell(plain, `evalbook-cell-${++this.runs}`), source };
    return {
      job: { count, script, hasImports, modules: this.changedModules(program!) },
      warnings: findForgottenAwaits(program!),
      commit: ({ unchanged = [] }) => {
        for (const name of script.variables) if (!unchanged.includes(name)) this.variables.add(name);
        if (isParameters) for (const name of script.variables) this.parameters.add(name);
        const merged = unchanged.length > 0 ? mergeDeclarations(before, after, unchanged) : after;
        this.declarations = declareMissing(merged, this.variables);
      },
    };
  }

  complete(source: string, position: number): CompletionInfo {
    loadTypesFor(findMentions(source));
    return this.converter.complete(this.declarations, source, position);
  }

  inspect(source: string, position: number): TypeScript.QuickInfo | undefined {
    loadTypesFor(findMentions(source));
    return this.converter.inspect(this.declarations, source, position);
  }

  /** Types change with an import, as the code does. */
  private refresh(): void {
    if (this.missedModule) {
      // A converter remembers that a file was missing.
      this.converter.close();
      this.converter = tslab.createConverter();
      this.missedModule = false;
    }
    noticeChangedFiles();
  }

  private changedModules(program: TypeScript.Program): Job["modules"] {
    const changed = program
      .getSourceFiles()
      .filter((file) => isOwnModule(file) && !this.sentModules.has(file));
    for (const file of changed) this.sentModules.add(file);
    return changed.map(transpileModule);
  }
}
