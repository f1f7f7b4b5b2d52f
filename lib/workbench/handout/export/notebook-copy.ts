/** `--format ipynb`: notebooks for one edition, which run in the folder where they land. */
import { readFileSync } from "node:fs";
import path from "node:path";
import { handOut } from "../../lesson/hand-out";
import { type Cell, describeCell, type Notebook } from "../../lesson/notebook";
import { formatNotebook } from "../../lesson/json";
import type { Files } from "../../system/saving";
import { COPY_MARK } from "../../system/student-folders";
import { namesIn } from "../../cell/code";
import { Companions } from "./companions";
import { type Edition, isIn, isPrivate } from "../../lesson/editions";
import { decodeUrl } from "../render/tree";
import type { Source, Warn } from "./lesson-html";
import { creditsOf } from "./notices";
import { isSameFile } from "./sources";

const NOTEBOOK_METADATA = ["kernelspec", "language_info", "title", "authors"];
const CELL_METADATA = [
  "tags",
  "jupyter",
  "collapsed",
  "scrolled",
  "editable",
  "deletable",
  "slideshow",
  "raw_mimetype",
];

function pick<T>(record: Record<string, T>, keep: (key: string) => boolean): Record<string, T> {
  return Object.fromEntries(Object.entries(record).filter(([key]) => keep(key)));
}

/** Removes what could tell of the cells that are gone: extensions' notes, unused attachments, gaps in numbering. */
export function removeTraces(notebook: Notebook): void {
  notebook.metadata = pick(notebook.metadata, (key) => NOTEBOOK_METADATA.includes(key));
  let count = 0;
  notebook.cells.forEach((cell, index) => {
    cell.metadata = pick(cell.metadata, (key) => CELL_METADATA.includes(key));
    if (cell.id !== undefined) cell.id = `cell-${index + 1}`;
    if (cell.cell_type === "code") {
      cell.execution_count &&= ++count;
      for (const output of cell.outputs) {
        if (output.output_type === "execute_result") output.execution_count = cell.execution_count;
      }
    } else if (cell.attachments) {
      const isShown = (name: string): boolean =>
        [name, encodeURI(name)].some((written) => cell.source.includes(`attachment:${written}`));
      cell.attachments = pick(cell.attachments, (name) => isShown(name) || isShown(decodeUrl(name)));
    }
  });
}

/** The students' cells that use a name which only a solution or teacher cell has declared. */
export function findStranded({ cells }: Notebook): { cell: Cell; name: string }[] {
  const [shown, hidden] = [new Set<string>(), new Set<string>()];
  return cells.flatMap((cell) => {
    if (cell.cell_type !== "code") return [];
    const { declared, free } = namesIn(cell.source);
    for (const name of declared) (isPrivate(cell) ? hidden : shown).add(name);
    const lost = [...free].filter((name) => hidden.has(name) && !shown.has(name) && !(name in globalThis));
    return isPrivate(cell) ? [] : lost.map((name) => ({ cell, name }));
  });
}

/** A notebook as an edition holds it. `rewrite` gives each cell's text. */
export function editionOf(
  notebook: Notebook,
  edition: Edition,
  rewrite = (cell: Cell) => cell.source,
): Notebook {
  const cells = notebook.cells.filter((cell) => isIn(edition, cell));
  const copy = structuredClone({
    ...notebook,
    cells: cells.map((cell) => ({ ...cell, source: rewrite(cell) })),
  });
  if (edition === "student") {
    removeTraces(copy);
    handOut(notebook, copy);
  }
  const credits = creditsOf(cells);
  if (credits && !cells.some(({ source }) => source === credits)) {
    const id = notebook.nbformat_minor >= 5 ? { id: "data-credits" } : {};
    copy.cells.push({ ...id, cell_type: "markdown", metadata: {}, source: credits });
  }
  copy.metadata[COPY_MARK] = edition;
  return copy;
}

function copyOf({ file, notebook }: Source, edition: Edition, companions: Companions, warn: Warn): Notebook {
  const at = (cell: Cell): string => `${file}, ${describeCell(notebook, notebook.cells.indexOf(cell))}`;
  for (const { cell, name } of edition === "student" ? findStranded(notebook) : []) {
    warn(`${at(cell)}: it will fail for students, since ${name} comes from a solution or teacher cell.`);
  }
  return editionOf(notebook, edition, (cell) =>
    cell.cell_type === "code"
      ? companions.inCode(cell.source, (problem) => warn(`${at(cell)}: ${problem}`))
      : companions.inMarkdown(cell.source),
  );
}

export function notebookCopies(sources: Source[], folder: string, edition: Edition, warn: Warn): Files {
  const files: Files = new Map();
  for (const source of sources) {
    const companions = new Companions(source.file);
    const copy = copyOf(source, edition, companions, warn);
    files.set(path.join(folder, path.basename(source.file)), formatNotebook(copy));

    for (const [place, original] of companions.files) {
      const target = path.join(folder, place);
      const content = readFileSync(original);
      if (files.has(target) && !content.equals(Buffer.from(files.get(target)!))) {
        throw new Error(
          `${source.file} and another notebook need different files named ${place}. ` +
            "Export them to different --out folders.",
        );
      }
      if (!isSameFile(original, target)) files.set(target, content);
    }
  }
  return files;
}
