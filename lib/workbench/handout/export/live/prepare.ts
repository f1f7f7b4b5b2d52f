/** Gathers what a lesson needs to run in its handout, from the cells of that edition alone. */
import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import type { Exercise } from "../../../lesson/exercises";
import type { Edition, Lesson, Warn } from "../../../lesson/lesson";
import { NEW_ORDERS } from "../../../lesson/project/orders";
import { termToHandOut } from "../../../lesson/project/term";
import { courseOf } from "../../../system/course";
import { messageOf } from "../../../system/report.mjs";
import {
  type CellEntry,
  type ExerciseEntry,
  type LiveLesson,
  MANIFEST_VERSION,
  type Manifest,
} from "../../manifest";
import { handoutName } from "../../names";
import { pack } from "../assets";
import { imagesIn } from "../companions";
import { notebookText } from "../notebook-copy";
import { readable } from "../notices";
import { isImage, isOwnTable, isScript, leftOut } from "../own-tables";
import { askedBy } from "./tasks";
import { filesNamedIn, findFileParameters } from "./data-files";
import { findKeptCells, importsIn } from "./kept-cells";
import { libraryOf } from "./library";
import { bundleModules, isLibrary } from "./modules";
import { addPart } from "./page";
import { signsOf } from "./signs";

function entryOf(exercise: Exercise, lesson: Lesson): ExerciseEntry {
  const { name, id, answer, checks, writtenBelow } = exercise;
  const visible = checks.filter(({ hiddenAs }) => !hiddenAs);
  return {
    name,
    id,
    answer: answer?.id,
    checks: visible.map(({ id }) => id),
    asks: askedBy(exercise, lesson),
    isWritten: Boolean(writtenBelow),
  };
}

export interface LiveOptions {
  /** Packs the user's own tables too. */
  withData: boolean;
  warn: Warn;
  /** Hears which of the instructor's files a handout holds. */
  tell: Warn;
}

/** A page any larger would not open on a phone. */
const LARGEST_MB = 30;

/** Undefined where the handout can only be read. */
export async function prepareLive(
  lesson: Lesson,
  edition: Edition,
  { withData, warn, tell }: LiveOptions,
): Promise<LiveLesson | undefined> {
  const { file } = lesson;
  const shown = lesson.cellsOf(edition);
  const code = shown.filter(({ type }) => type === "code");
  if (!lesson.isRunnable || code.length === 0) return undefined;
  const folder = path.dirname(path.resolve(file));
  const course = courseOf(folder);
  const library = await libraryOf(course, withData, warn).catch((error) =>
    warn(
      `${file}: its handout can only be read, since ${path.join(course, "lib")} cannot be bundled for a browser (${messageOf(error)}).`,
    ),
  );
  if (!library) return undefined;

  const kept = await findKeptCells(lesson, edition, folder, withData);
  for (const [{ where }, { reason }] of kept)
    warn(`${where}: ${reason}. In the handout it keeps its stored output.`);
  const running = code.map((cell) => kept.get(cell)?.standIn ?? cell.source);
  const own = [...new Set(running.flatMap(importsIn))].filter((id) => !isLibrary(folder, id));
  const modules = own.length > 0 ? await bundleModules(folder, own) : undefined;
  const scripts = (modules?.files ?? []).filter(isScript).map((module) => readFileSync(module, "utf8"));
  const named = [...new Map([...running, ...scripts].flatMap((source) => filesNamedIn(source, folder)))];

  const fromFolder = (held: string) => path.relative(folder, held).replaceAll(path.sep, "/");
  const large = named.filter(([, one]) => statSync(one).size > LARGEST_MB * 1e6);
  for (const [text] of large) warn(`${file}: ${text} is over ${LARGEST_MB} MB, which no handout can hold.`);
  const small = named.filter((one) => !large.includes(one));
  const files = small.filter(([, one]) => withData || !isOwnTable(one));
  const held = [...new Set([...files.map(([, one]) => one), ...(modules?.files ?? [])])];
  if (held.length > 0) tell(`${file}: its ${edition} handout holds ${held.map(fromFolder).join(", ")}.`);
  const withheld = small.filter((one) => !files.includes(one)).map(([text]) => text);
  if (withheld.length > 0) warn(`${file}: ${leftOut(withheld)}.`);
  if (library.ownTables.length > 0) {
    const tables = library.ownTables.map((one) => path.relative(course, one));
    if (withData) tell(`Every handout holds ${tables.join(", ")}, for the library.`);
    else warn(`${path.join(course, "lib")}: ${leftOut(tables)}.`);
  }
  const images = shown.flatMap((cell) =>
    cell.type === "markdown" ? [...imagesIn(cell.source, folder).values()] : [],
  );

  const parts = new Map(library.parts);
  const add = (content: string | Uint8Array) => addPart(parts, pack(content));
  if (modules?.notices) addPart(parts, readable(modules.notices));
  const cells = code.map((cell): CellEntry => ({
    id: cell.id,
    // As an editor gives it back.
    source: cell.source.replace(/\r\n?/g, "\n"),
    isParameters: cell.tags.has("parameters") || undefined,
    standIn: kept.get(cell)?.standIn,
  }));
  const sourcesOf = (some: CellEntry[]) => some.map(({ source }) => source);
  const term = termToHandOut(lesson, edition, tell);
  const addFile = (one: string) => add(term?.tables.get(path.basename(one)) ?? readFileSync(one));
  const exercises = lesson.homeworkOf(edition).map((exercise) => entryOf(exercise, lesson));
  const answer = exercises.find(({ asks }) => asks.includes("predictions"))?.answer;
  const manifest: Manifest = {
    version: MANIFEST_VERSION,
    hasOwnTables: withData && [...held, ...library.ownTables].some(isOwnTable),
    name: handoutName(lesson.fileName),
    isTeachers: edition === "teacher",
    key: `evalbook:${edition}:${lesson.course?.key ?? handoutName(file)}`,
    signs: signsOf(lesson, edition),
    cells,
    exercises,
    project: term && answer ? { answer, term: term.name, rows: NEW_ORDERS } : undefined,
    fileParameters: findFileParameters(
      sourcesOf(cells.filter((cell) => cell.isParameters)),
      sourcesOf(cells),
    ),
    library: library.library,
    names: library.names,
    modules: modules && add(modules.code),
    files: files.map(([text, one]) => [text, addFile(one)]),
    wanted: [...withheld, ...large.map(([text]) => text)],
    notebook: add(notebookText(lesson, edition, { keepIds: true, term: term?.name })),
    companions: [...new Set([...held, ...images.filter(isImage)])].map((one) => [
      fromFolder(one),
      addFile(one),
    ]),
  };
  return { manifest, parts };
}
