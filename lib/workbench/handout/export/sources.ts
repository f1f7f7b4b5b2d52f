/** What can be refused before any notebook runs. */
import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { type Notebook } from "../../lesson/notebook";
import { readNotebook } from "../../lesson/files";
import { readJson } from "../../system/files.mjs";
import { SaveError } from "../../system/saving";
import { COPY_MARK } from "../../system/student-folders";
import type { Source } from "./lesson-html";
import { handoutName } from "../names";

export function isSameFile(a: string, b: string): boolean {
  return existsSync(a) && existsSync(b) && realpathSync.native(a) === realpathSync.native(b);
}

export function languageOf({ metadata }: Notebook): string {
  const [kernel, info] = [metadata.kernelspec, metadata.language_info].map((part) => Object(part));
  return kernel.language ?? info.name ?? /^python/.exec(kernel.name)?.[0] ?? "typescript";
}

export function isOurLanguage(notebook: Notebook): boolean {
  return /^(type|java)script$/i.test(languageOf(notebook));
}

/** Reads the notebooks, each once. */
export function readSources(files: string[], willRun: boolean): Source[] {
  if (files.length === 0) throw new Error("There are no lessons. Name a notebook to export.");
  // Windows and macOS take names that differ only in case for the same.
  const sources = new Map<string, Source>();
  for (const file of files) {
    const notebook = readNotebook(file);
    const name = handoutName(file).toLowerCase();
    const rival = sources.get(name)?.file;
    if (rival && !isSameFile(rival, file)) {
      throw new Error(
        `${rival} and ${file} would become the same handout. Rename one, or export them to different --out folders.`,
      );
    }
    if (willRun && !isOurLanguage(notebook)) {
      throw new Error(
        `${file} is a ${languageOf(notebook)} notebook, which evalbook cannot run. Export it with --no-run.`,
      );
    }
    sources.set(name, { file, notebook });
  }
  return [...sources.values()];
}

/** Refuses to write where that cannot be done, or where somebody's notebook would be lost. */
export function checkTargets(targets: string[], sources: Source[]): void {
  for (const target of targets) {
    const refuse = (problem: string): never => {
      throw new Error(`${target} cannot be written: ${problem}. Choose another folder with --out.`);
    };
    let nearest = path.resolve(target);
    while (!existsSync(nearest) && nearest !== path.dirname(nearest)) nearest = path.dirname(nearest);
    const isNew = nearest !== path.resolve(target);
    if (isNew && existsSync(nearest) && !statSync(nearest).isDirectory())
      refuse(`${nearest} is a file, not a folder`);
    try {
      accessSync(isNew ? nearest : path.dirname(nearest), constants.W_OK);
    } catch (cause) {
      throw new SaveError(target, cause);
    }
    if (isNew) continue;
    if (statSync(target).isDirectory()) refuse("it is a folder");
    if (sources.some(({ file }) => isSameFile(file, target))) refuse("it is the notebook being exported");
    if (/\.ipynb$/i.test(target) && !readJson<Source["notebook"]>(target)?.metadata?.[COPY_MARK]) {
      refuse("it is a notebook that no export made");
    }
  }
}
