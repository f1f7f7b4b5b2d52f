/** The files that a notebook refers to, which its copy needs beside it. */
import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { LIBRARY_PATH } from "../../cell/helpers";
import { stringLiterals } from "../../cell/code";
import { decodeUrl, findAll, isRemote, parse } from "../render/tree";
import type { Warn } from "../../lesson/lesson";
import { parser } from "../render/markdown";
import { isOwnTable, isScript } from "./own-tables";

/** Where a file that lies outside the notebook's folder goes. */
export const GATHERED = "files";

export function kindOf(file: string): "file" | "folder" | undefined {
  try {
    return statSync(file).isDirectory() ? "folder" : "file";
  } catch {
    return undefined;
  }
}

/** A notebook is never handed out as it is, since it may hold solutions. */
export function mayNameFile(text: string): boolean {
  return /[\p{L}\d]/u.test(text) && !/\.ipynb$/i.test(text);
}

/** The local image files that Markdown shows, by their URLs. */
export function imagesIn(markdown: string, folder: string): Map<string, string> {
  const images = findAll(parse(parser.render(markdown)), ({ tagName }) => tagName === "img");
  const urls = images.map(({ properties }) => String(properties.src)).filter((url) => !isRemote(url));
  const files = urls.map((url) => [url, path.resolve(folder, decodeUrl(url))] as const);
  return new Map(files.filter(([, file]) => mayNameFile(file) && kindOf(file) === "file"));
}

function resolveModule(folder: string, specifier: string): string | undefined {
  try {
    return createRequire(path.join(folder, "cell.js")).resolve(specifier);
  } catch {
    return undefined;
  }
}

/** Whether an import such as "../lib" means the course's library, and not a folder of the instructor's. */
export function meansLibrary(folder: string, specifier: string): boolean {
  if (!LIBRARY_PATH.test(specifier)) return false;
  const lib = path.resolve(folder, specifier.replace(/\/index(\.js)?$/, ""));
  return !kindOf(lib) || kindOf(path.join(lib, "core", "host.ts")) === "file";
}

/** Rewrites one notebook's references so that they hold in another folder, and collects what they need. */
export class Companions {
  /** For each file to copy, its path relative to the notebook's copy. Two files may want the same. */
  readonly files = new Map<string, string>();
  /** The user's own tables that are not copied, by their paths from the notebook. */
  readonly withheld = new Set<string>();
  private readonly folder: string;

  constructor(
    notebookFile: string,
    private readonly withData: boolean,
  ) {
    this.folder = path.dirname(path.resolve(notebookFile));
  }

  /** Notes a file for copying, and gives its new path if that differs. */
  private take(file: string): string | undefined {
    const steps = path.relative(this.folder, file).split(path.sep);
    const isInside = steps[0] !== ".." && !path.isAbsolute(steps.join(path.sep));
    const place = (isInside ? steps : [GATHERED, ...steps.filter((step) => !/^\.\.$|:/.test(step))]).join(
      "/",
    );
    if (!this.withData && isOwnTable(file)) return void this.withheld.add(steps.join("/"));
    this.files.set(file, place);
    return isInside ? undefined : place;
  }

  /** Takes a module and those that it imports. */
  private takeModule(folder: string, specifier: string): string | undefined {
    const file = specifier.startsWith(".") ? resolveModule(folder, specifier) : undefined;
    if (!file) return undefined;
    const isNew = isScript(file) && !this.files.has(file);
    const moved = this.take(file);
    const types = file.replace(/\.js$/, ".d.ts");
    if (kindOf(types)) this.take(types);
    for (const { text, isImport } of isNew ? stringLiterals(readFileSync(file, "utf8")) : []) {
      if (isImport) this.takeModule(path.dirname(file), text);
    }
    return moved && `./${moved}`;
  }

  private takeNamed(text: string, warn: Warn): string | undefined {
    if (!mayNameFile(text)) return undefined;
    const file = path.resolve(this.folder, text);
    const kind = kindOf(file);
    if (kind === "file") return this.take(file);
    if (kind) warn(`"${text}" is not copied. If the notebook reads from it, hand it out as well.`);
    return undefined;
  }

  inCode(code: string, warn: Warn): string {
    return stringLiterals(code).reduceRight((rewritten, { text, start, end, isImport }) => {
      let moved: string | undefined;
      if (!isImport) moved = this.takeNamed(text, warn);
      else moved = meansLibrary(this.folder, text) ? "evalbook" : this.takeModule(this.folder, text);
      if (!moved) return rewritten;
      return rewritten.slice(0, start) + moved.replace(/["'`]/g, "\\$&") + rewritten.slice(end);
    }, code);
  }

  inMarkdown(markdown: string): string {
    let rewritten = markdown;
    for (const [url, file] of imagesIn(markdown, this.folder)) {
      const moved = this.take(file);
      if (!moved) continue;
      for (const written of new Set([url, decodeUrl(url)]))
        rewritten = rewritten.replaceAll(written, () => encodeURI(moved));
    }
    return rewritten;
  }
}
