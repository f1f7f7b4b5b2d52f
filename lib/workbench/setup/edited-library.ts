/**
 * Fits a user's work in lib/ to a new version of it. The library is one program, so what cannot stay in it goes
 * to edited/, and the copy compiles after every update.
 */
import { existsSync, readFileSync } from "node:fs";
import path, { posix } from "node:path";
import { build } from "../build/build.mjs";
import { listFiles } from "../system/files.mjs";
import { say } from "../system/report.mjs";
import { contentOf, KEPT, replaceFiles } from "../system/saving";
import type { CourseFiles } from "./shipped";

const INDEX = "lib/index.ts";
const IMPORT = /(?<=\b(?:from|import)\s*["'])\.[^"']*/g;
const EXPORT = /^export [^;"']*\bfrom\s*["'](\.[^"']*)["'];?/gm;

export const isInLibrary = (file: string): boolean => file.startsWith("lib/") || file === "tsconfig.json";
const isIndex = (file: string) => posix.basename(file) === "index.ts";

/** The one of some files that an import means. */
function targetOf(importer: string, specifier: string, files: string[]): string | undefined {
  const stem = posix.join(importer, "..", specifier.replace(/\.js$/, ""));
  return [`${stem}.ts`, `${stem}/index.ts`].find((file) => files.includes(file));
}

function specifierOf(importer: string, target: string): string {
  return posix
    .relative(posix.dirname(importer), target)
    .replace(/^(?!\.\.\/)/, "./")
    .replace(/\.ts$/, "");
}

export class EditedLibrary {
  private readonly gone: string[];
  private readonly added: string[];

  /** @param before The names of the files that the last version had. */
  constructor(
    private readonly copy: string,
    private readonly shipped: CourseFiles,
    before: string[],
  ) {
    this.gone = before.filter((file) => isInLibrary(file) && !shipped.has(file));
    // A damaged record does not tell what is new.
    this.added = (before.length > 0 ? [...shipped.keys()] : []).filter(
      (file) => isInLibrary(file) && !before.includes(file),
    );
  }

  /** @param changed The files that the update has changed, or would have but for an edit. */
  async fit(changed: string[]): Promise<void> {
    const comeAndGone = [...this.added, ...this.gone];
    // An index would compile without its folder's new files, and the new lessons need them.
    const isOutdatedIndex = (file: string) =>
      isIndex(file) && comeAndGone.some((other) => other.startsWith(`${posix.dirname(file)}/`));
    const outdated = this.edits().filter(
      (file) => changed.includes(file) && (this.gone.includes(file) || isOutdatedIndex(file)),
    );
    this.setAside(outdated, "belongs to the last version's layout");
    this.ownFiles().forEach((file) => this.followMoves(file));

    for (let edits = this.edits(); edits.length > 0; edits = this.edits()) {
      const { errors } = await build(this.copy);
      if (!errors) return;
      if (!/\berror TS\d+/.test(errors)) throw new Error(errors);
      say(
        `Your changes to lib/ do not compile with this version.\n${errors.split("\n").slice(0, 5).join("\n")}`,
      );
      const named = edits.filter(
        (file) => `\n${errors}`.includes(`\n${file}(`) || !existsSync(this.at(file)),
      );
      // Where the errors name only our files, the edits of what has changed are the likelier cause.
      const behind = edits.filter((file) => changed.includes(file) && file !== INDEX);
      const suspects = [named, behind, edits].find(({ length }) => length > 0)!;
      const why = "was in the way of compiling";
      // Nothing changes if it is the carried exports that are at fault.
      if (!this.setAside(suspects, why)) this.setAside(suspects, why, []);
    }
  }

  private at(file: string): string {
    return path.join(this.copy, file);
  }

  private read(file: string): string {
    return String(contentOf(this.at(file)) ?? "");
  }

  private sources(): string[] {
    const files = listFiles(this.at("lib")).map((file) => `lib/${file}`);
    return files.filter((file) => /\.[cm]?[jt]s$/.test(file) && existsSync(this.at(file)));
  }

  private ownFiles(): string[] {
    return this.sources().filter((file) => !this.shipped.has(file) && !this.gone.includes(file));
  }

  /** The files that the user has changed, added or deleted. */
  private edits(): string[] {
    const isAsShipped = (file: string) => contentOf(this.at(file))?.equals(this.shipped.get(file)!);
    return [
      ...[...this.shipped.keys()].filter((file) => isInLibrary(file) && !isAsShipped(file)),
      ...this.sources().filter((file) => !this.shipped.has(file)),
    ];
  }

  /** The new file with the name of one that has gone. Of several, the only one in a folder of the same name. */
  private successorOf(file: string): string | undefined {
    const endings = (isIndex(file) ? [-2] : [-1, -2]).map((start) => file.split("/").slice(start).join("/"));
    const found = endings.map((ending) => this.added.filter((other) => other.endsWith(`/${ending}`)));
    return this.gone.includes(file) ? found.find(({ length }) => length === 1)?.[0] : undefined;
  }

  /** What some index files export from the user's own files, as lines of lib/index.ts. Their notebooks need it. */
  private ownExportsOf(files: string[]): string[] {
    const own = this.ownFiles().filter((file) => !files.includes(file));
    return files.filter(isIndex).flatMap((file) =>
      [...this.read(file).matchAll(EXPORT)].flatMap(([line, specifier]) => {
        const target = targetOf(file, specifier, own);
        return target ? `${line.replace(IMPORT, () => specifierOf(INDEX, target))}\n` : [];
      }),
    );
  }

  /** Puts this version's files in the place of the user's. Gives whether that changed anything. */
  private setAside(files: string[], why: string, exports = this.ownExportsOf(files)): boolean {
    const changes = new Map<string, string | Buffer | undefined>(
      files.map((file) => [this.at(file), this.shipped.get(file)]),
    );
    if (exports.length > 0) {
      changes.set(this.at(INDEX), (changes.get(this.at(INDEX)) ?? this.read(INDEX)) + exports.join(""));
    }
    const missing = files.filter((file) => this.shipped.has(file) && !existsSync(this.at(file)));
    const kept = replaceFiles(changes, (place) =>
      files.some((file) => this.at(file) === place) ? this.at(KEPT) : undefined,
    );
    for (const file of missing) say(`Put back ${file}, which you had deleted.`);
    for (const file of files.filter((one) => kept.has(this.at(one)))) {
      const successor = this.successorOf(file);
      const hint = successor ? ` This version has it in ${successor}.` : "";
      say(`Your ${file} ${why}, and is kept as ${kept.get(this.at(file))}.${hint}`);
    }
    if (kept.size > 0 && exports.length > 0)
      say(`${INDEX} exports your own files:\n${exports.join("").trim()}`);
    return kept.size + missing.length > 0;
  }

  /** Points the imports of a file of the user's own at where their targets have moved. */
  private followMoves(file: string): void {
    // One character a byte, so that the rest of a file stays as it is in any encoding.
    const text = readFileSync(this.at(file), "latin1").replace(IMPORT, (specifier) => {
      const successor = this.successorOf(targetOf(file, specifier, this.gone) ?? "");
      return successor ? specifierOf(file, successor) : specifier;
    });
    const [old] = replaceFiles(new Map([[this.at(file), Buffer.from(text, "latin1")]]), () =>
      this.at(KEPT),
    ).values();
    if (old)
      say(
        `Your ${file} imports files that have moved. Its imports were corrected, and it is kept as ${old}.`,
      );
  }
}
