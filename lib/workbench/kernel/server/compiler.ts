import type * as TypeScript from "@tslab/typescript-for-tslab";
import type { CompletionInfo } from "tslab/dist/converter";
import type { Failure } from "../../cell/report";
import type { CellScript } from "../../cell/script";
import type { Job, Outcome } from "../channel";
import { declareMissing, mergeDeclarations, withoutExports } from "./declarations";
import { describeDiagnostics, findForgottenAwaits } from "./diagnostics";
import { findMentions } from "./mentions";
import { transpileCell, transpileModule } from "./transpile";
import { loadTypesFor, noticeChangedFiles } from "./type-files";
import { isOwnModule, latest, tslab, withExportLine } from "./typescript";

const CANNOT_FIND_MODULE = 2307;

export interface Compiled {
  job: Job;
  warnings: string[];
  /** Call when the cell has run, to make its types known to later cells. */
  commit(outcome: Outcome): void;
}

/** A cell whose types are right. */
interface Checked {
  source: string;
  /** The types of all that is defined, before the cell and after it. */
  before: string;
  after: string;
  script: CellScript;
  warnings: string[];
  modules: TypeScript.SourceFile[];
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
  /** The cell that was compiled last, and the waiting cells that have been checked as if it will succeed. */
  private chain: Checked[] = [];

  compile(source: string, count: number, isParameters = false): Compiled | { failure: Failure } {
    const { importsLibrary, modules } = findMentions(source);
    const hasImports = importsLibrary || modules.length > 0;
    if (hasImports) this.refresh();
    this.chain.shift();
    if (this.chain[0]?.source !== source || this.chain[0].before !== this.declarations) {
      const checked = this.check(source, this.declarations);
      this.chain = checked ? [checked] : [];
    }
    if (this.chain.length === 0) {
      const cell = { count, source, parameters: [...this.parameters] };
      return { failure: describeDiagnostics(latest.diagnostics, latest.program!, cell) };
    }

    const [{ before, after, script, warnings, modules: used }] = this.chain;
    return {
      job: { count, script: { ...script, source }, hasImports, modules: this.changed(used) },
      warnings,
      commit: ({ unchanged = [] }) => {
        for (const name of script.variables) if (!unchanged.includes(name)) this.variables.add(name);
        if (isParameters) for (const name of script.variables) this.parameters.add(name);
        const merged = unchanged.length > 0 ? mergeDeclarations(before, after, unchanged) : after;
        this.declarations = declareMissing(merged, this.variables);
      },
    };
  }

  /**
   * Checks one more of the cells that wait, so that this thread works while the other runs a cell. `compile` takes
   * the result only if the types before it turn out as expected. Says whether there may be more to do.
   */
  checkAhead(waiting: string[]): boolean {
    const last = this.chain.at(-1);
    const source = waiting[this.chain.length - 1];
    // The running cell may be about to write a module.
    if (!last || source === undefined || findMentions(source).modules.length > 0) return false;
    const variables = new Set([...this.variables, ...this.chain.flatMap(({ script }) => script.variables)]);
    const checked = this.check(source, declareMissing(last.after, variables));
    if (checked) this.chain.push(checked);
    return checked !== undefined;
  }

  complete(source: string, position: number): CompletionInfo {
    loadTypesFor(findMentions(source));
    return this.converter.complete(this.declarations, source, position);
  }

  inspect(source: string, position: number): TypeScript.QuickInfo | undefined {
    loadTypesFor(findMentions(source));
    return this.converter.inspect(this.declarations, source, position);
  }

  /** Gives nothing where the cell has a fault, which `latest` then holds. */
  private check(source: string, before: string): Checked | undefined {
    const plain = withoutExports(source);
    loadTypesFor(findMentions(source));
    const { declOutput: after = "" } = this.converter.convert(before, withExportLine(plain));
    const { diagnostics, program } = latest;
    this.missedModule ||= diagnostics.some(({ code }) => code === CANNOT_FIND_MODULE);
    if (diagnostics.length > 0) return undefined;
    const script = transpileCell(plain, `evalbook-cell-${++this.runs}`);
    const modules = program!.getSourceFiles().filter(isOwnModule);
    return { source, before, after, script, warnings: findForgottenAwaits(program!), modules };
  }

  /** Types change with an import, as the code does. */
  private refresh(): void {
    const hasChanged = this.missedModule;
    if (this.missedModule) {
      // A converter remembers that a file was missing.
      this.converter.close();
      this.converter = tslab.createConverter();
      this.missedModule = false;
    }
    if (noticeChangedFiles() || hasChanged) this.chain = [];
  }

  private changed(modules: TypeScript.SourceFile[]): Job["modules"] {
    const changed = modules.filter((file) => !this.sentModules.has(file));
    for (const file of changed) this.sentModules.add(file);
    return changed.map(transpileModule);
  }
}
