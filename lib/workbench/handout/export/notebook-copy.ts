/** `--format ipynb`: notebooks for one edition, which run in the folder where they land. */
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { namesIn } from "../../cell/code";
import { type CopyOptions, notebookFor } from "../../lesson/editions";
import { formatNotebook } from "../../lesson/json";
import type { Edition, Lesson, Warn } from "../../lesson/lesson";
import { termToHandOut } from "../../lesson/project/term";
import type { Files } from "../../system/saving";
import { Companions, GATHERED } from "./companions";
import { creditsOf } from "./notices";
import { leftOut } from "./own-tables";
import { isSameFile } from "./targets";

/** Warns of the students' cells that use a name which only a solution or teacher cell has declared. */
function warnOfStranded({ cells }: Lesson, warn: Warn): void {
  const [shown, hidden] = [new Set<string>(), new Set<string>()];
  for (const { source, hiddenAs, where } of cells.filter(({ type }) => type === "code")) {
    const { declared, free } = namesIn(source);
    for (const name of declared) (hiddenAs ? hidden : shown).add(name);
    for (const name of hiddenAs ? [] : free) {
      if (!hidden.has(name) || shown.has(name) || name in globalThis) continue;
      warn(`${where}: it will fail for students, since ${name} comes from a solution or teacher cell.`);
    }
  }
}

/** The text of an edition's .ipynb file, which ends with the credits for its data. */
export function notebookText(lesson: Lesson, edition: Edition, options?: CopyOptions): string {
  const copy = notebookFor(lesson, edition, options);
  const credits = creditsOf(lesson.cellsOf(edition));
  if (credits && !copy.cells.some(({ source }) => source === credits)) {
    const id = copy.nbformat_minor >= 5 ? { id: "data-credits" } : {};
    copy.cells.push({ ...id, cell_type: "markdown", metadata: {}, source: credits });
  }
  return formatNotebook(copy);
}

export function notebookCopies(
  lessons: Lesson[],
  folder: string,
  edition: Edition,
  withData: boolean,
  warn: Warn,
  tell: Warn,
): Files {
  const files: Files = new Map();
  for (const lesson of lessons) {
    if (edition === "student") warnOfStranded(lesson, warn);
    const companions = new Companions(lesson.file, withData);
    const term = termToHandOut(lesson, edition, tell);
    const text = notebookText(lesson, edition, {
      term: term?.name,
      rewrite: (source, { type, where }) =>
        type === "code"
          ? companions.inCode(source, (problem) => warn(`${where}: ${problem}`))
          : companions.inMarkdown(source),
    });
    files.set(path.join(folder, lesson.fileName), text);

    const withheld = [...companions.withheld];
    if (withheld.length > 0) warn(`${lesson.file}: ${leftOut(withheld)}.`);
    for (const stale of withheld
      .map((one) => path.join(folder, one.replace(/^(\.\.\/)+/, `${GATHERED}/`)))
      .filter(existsSync)) {
      warn(`${stale} was there before this export. Delete it, unless it is to be handed out.`);
    }
    for (const [original, place] of companions.files) {
      const target = path.join(folder, place);
      const content = Buffer.from(term?.tables.get(path.basename(original)) ?? readFileSync(original));
      if (files.has(target) && !content.equals(Buffer.from(files.get(target)!))) {
        const isOwn = [...companions.files.values()].filter((one) => one === place).length > 1;
        throw new Error(
          isOwn
            ? `${lesson.file} refers to two different files that would both become ${place}. Rename one of them.`
            : `${lesson.file} and another notebook need different files named ${place}. ` +
                "Export them to different --out folders.",
        );
      }
      if (!isSameFile(original, target)) files.set(target, content);
    }
  }
  return files;
}
