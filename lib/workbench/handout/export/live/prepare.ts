/** Gathers what a lesson needs to run in its handout, from the cells of that edition alone. */
import { readFileSync } from "node:fs";
import path from "node:path";
import { idsOf } from "../../../lesson/exercises";
import { handOut } from "../../../lesson/hand-out";
import { exerciseEntries } from "../answer-blanks";
import { type Cell, describeCell, hasTag, type Notebook } from "../../../lesson/notebook";
import { formatNotebook } from "../../../lesson/json";
import { courseOf } from "../../../system/course";
import { messageOf } from "../../../system/report.mjs";
import { COPY_MARK } from "../../../system/student-folders";
import { pack } from "../assets";
import { imagesIn } from "../companions";
import { type Edition, isIn } from "../../../lesson/editions";
import { IMAGE_TYPES } from "../../render/images";
import type { Source, Warn } from "../lesson-html";
import { handoutName } from "../../names";
import { removeTraces } from "../notebook-copy";
import { readable } from "../notices";
import { isOurLanguage } from "../sources";
import { filesNamedIn, findFileParameters } from "./data-files";
import { type CellEntry, type LiveLesson, MANIFEST_VERSION, type Manifest } from "../../manifest";
import { findKeptCells, importsIn } from "./kept-cells";
import { libraryOf } from "./library";
import { bundleModules, isLibrary, isScript } from "./modules";
import { addPart } from "./page";

function notebookToDownload(notebook: Notebook, edition: Edition, ids: Map<Cell, string>): string {
  const cells = notebook.cells.filter((cell) => isIn(edition, cell));
  const copy = structuredClone({ ...notebook, cells, nbformat_minor: Math.max(5, notebook.nbformat_minor) });
  removeTraces(copy);
  copy.cells.forEach((cell, index) => (cell.id = ids.get(cells[index])));
  if (edition === "student") handOut(notebook, copy);
  copy.metadata[COPY_MARK] = edition;
  copy.metadata.kernelspec = {
    display_name: "TypeScript (evalbook)",
    language: "typescript",
    name: "evalbook",
  };
  return formatNotebook(copy);
}

export class LiveExport {
  /** `tell` hears which of the instructor's files a handout holds. */
  constructor(
    private readonly warn: Warn,
    private readonly tell: Warn,
  ) {}

  /** Undefined where the handout can only be read. */
  async prepare({ file, notebook }: Source, edition: Edition): Promise<LiveLesson | undefined> {
    const shown = notebook.cells.filter((cell) => isIn(edition, cell));
    const code = shown.filter((cell) => cell.cell_type === "code");
    if (!isOurLanguage(notebook) || code.length === 0) return undefined;
    const folder = path.dirname(path.resolve(file));
    const course = courseOf(folder);
    const library = await libraryOf(course, this.warn).catch((error) =>
      this.warn(
        `${file}: its handout can only be read, since ${path.join(course, "lib")} cannot be bundled for a browser (${messageOf(error)}).`,
      ),
    );
    if (!library) return undefined;

    const warnAt = (cell: Cell) => (problem: string) =>
      this.warn(`${file}, ${describeCell(notebook, notebook.cells.indexOf(cell))}: ${problem}`);
    const kept = await findKeptCells(notebook.cells, (cell) => isIn(edition, cell), folder);
    for (const [cell, { reason }] of kept)
      warnAt(cell)(`${reason}. In the handout it keeps its stored output.`);
    const running = (cell: Cell) => kept.get(cell)?.standIn ?? cell.source;

    const imported = new Set(code.flatMap((cell) => importsIn(running(cell))));
    const own = [...imported].filter((id) => !isLibrary(folder, id));
    const modules = own.length > 0 ? await bundleModules(folder, own) : undefined;
    const files = new Map([
      ...code.flatMap((cell) => filesNamedIn(running(cell), folder, warnAt(cell))),
      ...(modules?.files ?? [])
        .filter(isScript)
        .flatMap((module) =>
          filesNamedIn(readFileSync(module, "utf8"), folder, (problem) => this.warn(`${module}: ${problem}`)),
        ),
    ]);
    const fromFolder = (held: string) => path.relative(folder, held).replaceAll(path.sep, "/");
    const held = new Set([...files.values(), ...(modules?.files ?? [])]);
    if (held.size > 0)
      this.tell(`${file}: its ${edition} handout holds ${[...held].map(fromFolder).join(", ")}.`);
    const images = shown.flatMap((cell) =>
      cell.cell_type === "markdown" ? [...imagesIn(cell.source, folder).values()] : [],
    );

    const parts = new Map(library.parts);
    const add = (content: string | Uint8Array) => addPart(parts, pack(content));
    if (modules?.notices) addPart(parts, readable(modules.notices));
    const ids = idsOf(notebook);
    const cells = code.map((cell): CellEntry => ({
      id: ids.get(cell)!,
      // As an editor gives it back.
      source: cell.source.replace(/\r\n?/g, "\n"),
      isParameters: hasTag(cell, "parameters") || undefined,
      standIn: kept.get(cell)?.standIn,
    }));
    const sourcesOf = (some: CellEntry[]) => some.map(({ source }) => source);
    const manifest: Manifest = {
      version: MANIFEST_VERSION,
      name: handoutName(file),
      key: `evalbook:${edition}:${handoutName(file)}`,
      cells,
      exercises: edition === "student" ? exerciseEntries(notebook) : [],
      fileParameters: findFileParameters(
        sourcesOf(cells.filter((cell) => cell.isParameters)),
        sourcesOf(cells),
      ),
      library: library.library,
      names: library.names,
      modules: modules && add(modules.code),
      files: [...files].map(([text, named]) => [text, add(readFileSync(named))]),
      notebook: add(notebookToDownload(notebook, edition, ids)),
      companions: [...new Set([...held, ...images.filter(isImage)])].map((one) => [
        fromFolder(one),
        add(readFileSync(one)),
      ]),
    };
    return { manifest, parts };
  }
}

const isImage = (file: string) => path.extname(file).toLowerCase() in IMAGE_TYPES;
