/** Finds a course file and its notebooks, and gives the course's lessons. Nothing is run or written. */
import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import path from "node:path";
import { closest } from "fastest-levenshtein";
import { kindOf } from "../handout/export/companions";
import { isSameFile } from "../handout/export/targets";
import type { Unit } from "../handout/export/unit-folder";
import { textOf } from "../homework/grade/intake/library";
import { readLesson } from "../lesson/files";
import type { Lesson } from "../lesson/lesson";
import { findCourse, listLessons } from "../system/course";
import { packageRoot } from "../system/paths.mjs";
import { digestOf } from "../system/saving";
import { deriveLessons, type Shelf } from "./derive";
import { type CourseFile, type Fault, parseCourse } from "./file";
import { Outline } from "./outline";

function filesIn(folder: string, pattern: RegExp): string[] {
  const names = kindOf(folder) === "folder" ? readdirSync(folder).sort() : [];
  return names.filter((name) => pattern.test(name)).map((name) => path.join(folder, name));
}

const readyIn = (root: string) => filesIn(path.join(root, "notebooks", "courses"), /\.json$/);

/** A path, or the name of a ready unit: the working copy's, or else the package's. */
function findCourseFile(given: string): string {
  if (kindOf(given) === "file") return given;
  const ready = [findCourse() ?? packageRoot, packageRoot].flatMap(readyIn);
  const name = given.replaceAll("\\", "/").replace(/^(\.\/)?notebooks\/courses\/|\.json$/g, "");
  const found = ready.find((file) => path.parse(file).name === name);
  if (found) return found;
  // Windows hides a file's extension, and Notepad adds one.
  const own = given.replace(/(\.json)?$/i, ".json");
  if (kindOf(own) === "file") return own;
  const misnamed = [`${own}.txt`, `${own}.json`, own.replace(/json$/, "txt")].find((file) =>
    existsSync(file),
  );
  if (misnamed)
    throw new Error(
      `找不到 ${own}，只有 ${misnamed}。请给它改名；Windows 上要先在资源管理器的“查看”里显示文件扩展名。`,
    );
  const names = [...new Set(ready.map((file) => path.parse(file).name))];
  throw new Error(`找不到课程文件 ${given}。请写它的路径，或者一个现成单元的名字：${names.join("、")}。`);
}

export function createShelf(): Shelf {
  const known = new Map<string, Outline | undefined>();
  function at(file: string): Outline | undefined {
    try {
      const real = realpathSync.native(file);
      if (!known.has(real)) known.set(real, new Outline(readLesson(file)));
      return known.get(real);
    } catch {
      return undefined;
    }
  }
  const nameOf = ({ lesson }: Outline) => path.basename(lesson.file);
  const numbered = (files: string[]) =>
    files.flatMap((file) => at(file) ?? []).filter((one) => one.number === parseInt(nameOf(one)));
  const ours = numbered(listLessons(packageRoot));
  const originalOf = (copy: Outline) =>
    ours.find(
      (one) =>
        one.lesson.title === copy.lesson.title ||
        (nameOf(one) === nameOf(copy) && one.number === copy.number),
    );
  return {
    at,
    isSame: (a, b) => originalOf(a) !== undefined && originalOf(a) === originalOf(b),
    seriesOf(outline) {
      if (originalOf(outline)) return ours;
      // An instructor's own 第 3 课 is known only if their notebook is one of a numbered row itself.
      const row = numbered(filesIn(path.dirname(outline.lesson.file), /^\d.*\.ipynb$/));
      return row.includes(outline) && new Set(row.map(({ number }) => number)).size === row.length ? row : [];
    },
  };
}

function whyUnread(file: string, folder: string): string {
  if (kindOf(file) === "folder") return "这是文件夹，请写 .ipynb 文件。";
  if (existsSync(file)) return "它不是 Jupyter 笔记本（nbformat 4），或者已经损坏。";
  const beside = filesIn(path.dirname(file), /\.ipynb$/).map((one) => path.basename(one));
  // As when a ready unit was copied out of its folder.
  const moved = `notebooks/${path.basename(file)}`;
  const advice = existsSync(path.join(folder, moved))
    ? `是不是想写 ${moved}？`
    : beside.length > 0
      ? `那个文件夹里最接近的是 ${closest(path.basename(file), beside)}。`
      : "";
  return `找不到 ${path.resolve(file)}。路径从课程文件所在的文件夹算起。${advice}`;
}

/** Whether its timetable is still a ready unit's, word for word, though it teaches other lessons or sections. */
function hasStaleTimetable(course: CourseFile): boolean {
  const taught = ({ entries }: CourseFile) =>
    entries
      .map(({ notebook, sections }) => `${path.basename(notebook)} ${sections?.list}`)
      .filter((lesson) => /^\d/.test(lesson));
  return readyIn(packageRoot)
    .flatMap((file) => parseCourse(readFileSync(file, "utf8"), () => {}) ?? [])
    .some(
      (ready) => `${ready.timetable}` === `${course.timetable}` && `${taught(ready)}` !== `${taught(course)}`,
    );
}

/** Throws one error that names every mistake. */
export function readCourse(given: string, shelf = createShelf()): Unit {
  const file = findCourseFile(given);
  const faults = new Map<string, number>();
  const fault: Fault = (line, problem) => faults.set(`${file} 第 ${line} 行：${problem}`, line);
  const bytes = readFileSync(file);
  let text: string;
  try {
    text = bytes.length > 0 ? textOf(bytes) : "";
  } catch (cause) {
    throw new Error(`${file} 不是文本文件，或者编码无法识别。请用 UTF-8 编码保存课程文件。`, { cause });
  }

  const parsed = parseCourse(text, fault);
  const places = new Map<Outline, number>();
  const entries = (parsed?.entries ?? []).flatMap((entry) => {
    const { notebook, line, place } = entry;
    const source = path.isAbsolute(notebook) ? notebook : path.join(path.dirname(file), notebook);
    const outline = shelf.at(source);
    const refuse = (problem: string) => (
      fault(line, `lessons 第 ${place} 项（${notebook}）：${problem}`),
      []
    );
    if (!outline) return refuse(whyUnread(source, path.dirname(file)));
    if (places.has(outline))
      return refuse(`第 ${places.get(outline)} 项已经是这个笔记本了。每个笔记本只能写一次，请把两项合并。`);
    places.set(outline, place);
    return { ...entry, outline };
  });
  const { name } = path.parse(file);
  const id = digestOf(`${name}\n${parsed?.title}`).slice(0, 8);
  const remarks: string[] = [];
  const remark: Fault = (line, text) => remarks.push(`${file} 第 ${line} 行：${text}`);
  if (parsed?.timetable.length && hasStaleTimetable(parsed)) {
    parsed.timetable = [];
    remarks.push(
      `${file}：timetable 还是现成单元的，选的课或小节却变了，所以没有用它。各课显示自己的时间安排。`,
    );
  }
  const lessons = parsed && deriveLessons({ ...parsed, id, entries }, shelf, fault, remark);
  if (parsed && lessons && faults.size === 0) return { ...parsed, file, name, id, lessons, remarks };
  const lines = [...faults].sort((a, b) => a[1] - b[1]).map(([problem]) => problem);
  throw new Error([...lines, "请改正课程文件后再试。没有运行，也没有写入任何文件。"].join("\n"));
}

/** The lesson that `grade` is to mark: by its number in the course, by its notebook, or as the only one with homework. */
export function lessonToMark({ file, lessons }: Unit, given?: string): Lesson {
  const set = lessons.filter(({ homework }) => homework.length > 0);
  const isMeant = ({ file: source, fileName }: Lesson, name: string) =>
    /^\d+$/.test(name)
      ? parseInt(fileName) === Number(name)
      : isSameFile(source, name) || name === path.basename(source);
  const found = given === undefined ? set : lessons.filter((lesson) => isMeant(lesson, given));
  if (found.length === 1 && set.includes(found[0])) return found[0];
  if (set.length === 0) throw new Error(`${file} 里没有哪一课留了作业。`);
  const problem =
    given === undefined
      ? "不止一课有作业"
      : found.length === 1
        ? `的“${found[0].title}”没有留作业`
        : `没有“${given}”这一课`;
  const choices = set.map(({ fileName, title }) => `  ${parseInt(fileName)}\u3000${title}`);
  throw new Error([`${file} 里${problem}。请在作业文件夹的前面写上是第几课：`, ...choices].join("\n"));
}
