/** `evalbook grade`. */
import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { readLesson } from "../../lesson/files";
import type { Lesson, Warn } from "../../lesson/lesson";
import { step } from "../../system/report.mjs";
import { isChanged, savedIn, saveFiles } from "../../system/saving";
import {
  checkNotForStudents,
  handedOutIn,
  hasStudentPages,
  studentFolderAround,
} from "../../system/student-folders";
import { marksCsv } from "./csv";
import { readRoster } from "./intake/roster";
import { sheetOf } from "./intake/sheet";
import { homeworkOf, Marker } from "./marker";
import { feedbackPage, summaryPage } from "./pages";
import type { Marked, Results } from "./results";
import { launchForMarking } from "./sandbox";
import { readClass, type Submission } from "./submissions";

export interface GradeOptions {
  /** The CSV file. By default it goes beside the folder or the zip, and is named after it. */
  out?: string;
  /** The registrar's list of the class. */
  roster?: string;
  /** The limit for one cell, in seconds. */
  timeout: number;
}

export interface Graded {
  results: Results;
  csv: string;
  summary: string;
  feedback: string;
}

const besideCsv = (csv: string, ending: string): string => csv.replace(/\.csv$/i, "") + ending;

function checkPlaces(place: string, csv: string): void {
  if (!existsSync(place)) throw new Error(`找不到 ${place}。请指定存放作业的文件夹或 zip 压缩包。`);
  if (!/\.csv$/i.test(csv)) throw new Error(`--out is ${csv}. Name a file that ends in .csv.`);
  if (existsSync(csv) && statSync(csv).isDirectory())
    throw new Error(`${csv} is a folder. Name a file with --out.`);
  // Submissions are students' notebooks too, and the marks may lie among those.
  const around = studentFolderAround(path.dirname(csv));
  if (around && isExported(around))
    checkNotForStudents(around, "the marks and the hidden checks", "Name another place with --out.");
}

/** Whether a folder still holds what an export wrote, rather than what students made of it. */
function isExported(folder: string): boolean {
  return hasStudentPages(folder) || handedOutIn(folder).some((name) => !isChanged(path.join(folder, name)));
}

/** An instructor adds marks to the table by hand, so one that was edited stays where it is. */
function freeName(wanted: string, tell: Warn): string {
  let csv = wanted;
  for (let n = 2; isChanged(csv); n++) csv = besideCsv(wanted, `-${n}.csv`);
  if (csv !== wanted) tell(`${wanted} has been edited, so it stays as it is. The new marks are in ${csv}.`);
  return csv;
}

async function markAll(lesson: Lesson, submissions: Submission[], seconds: number, warn: Warn) {
  const browser = await launchForMarking(warn);
  try {
    const marker = await step("Trying the solutions", () => Marker.open(lesson, browser, seconds, warn));
    const { exercises, expected } = marker;
    const rows: Marked[] = [];
    await step(`Marking ${submissions.length} submissions`, async (show) => {
      const queue = submissions.entries();
      let done = 0;
      const work = async (): Promise<void> => {
        for (const [index, submission] of queue) {
          rows[index] = {
            ...submission,
            marks: await marker.mark(submission.isMarkable ? submission.answers : new Map()),
          };
          show(`${++done} of ${submissions.length}`);
        }
      };
      await Promise.all(Array.from({ length: marker.sandbox.width }, work));
    });
    return { exercises, expected, rows };
  } finally {
    await browser.close();
  }
}

/**
 * A name for each file's page. It is the student's own, since a path may name others. Windows and macOS take names
 * that differ only in case for the same.
 */
function pageNames(rows: Marked[]): Map<Marked, string> {
  const taken = new Set<string>();
  const safe = (text: string) => [...text.replace(/[^\p{L}\d·]+/gu, "_")].slice(0, 24).join("");
  return new Map(
    rows.map((row) => {
      const wanted = `${row.isDisputed ? "待核对-" : ""}${safe(row.number) || "无学号"}-${safe(row.name) || "无姓名"}`;
      let name = wanted;
      for (let n = 2; taken.has(name.toLowerCase()); n++) name = `${wanted}-${n}`;
      taken.add(name.toLowerCase());
      return [row, `${name}.html`];
    }),
  );
}

/** Whether a file is the roster, or what an earlier run wrote. Either may lie among the submissions. */
function isOwn(file: string, csv: string, roster?: string): boolean {
  if (roster && file === path.resolve(roster)) return true;
  if (!file.startsWith(path.resolve(besideCsv(csv, ""))) || /\.ipynb$/i.test(file)) return false;
  return path.basename(file) in savedIn(path.dirname(file)) || /-反馈[/\\]/.test(file);
}

export async function grade(
  file: string,
  place: string,
  { out, roster, timeout }: GradeOptions,
  tell: Warn,
): Promise<Graded> {
  const warn = (problem: string) => tell(`Warning: ${problem}`);
  const wanted = out ?? path.relative(".", `${path.resolve(place).replace(/\.zip$/i, "")}-成绩.csv`);
  const lesson = readLesson(file);
  homeworkOf(lesson);
  checkPlaces(place, wanted);

  const students = roster === undefined ? undefined : await readRoster(roster, tell);
  const { submissions, setAside } = await readClass(place, lesson, (one) =>
    isOwn(path.resolve(place, one), wanted, roster),
  );
  if (submissions.length === 0) {
    const reasons = [...new Set(setAside.map(({ why }) => why))].join("、");
    throw new Error(`${place} 里没有学生的作业${reasons && `，只有${reasons}`}。`);
  }

  const title = lesson.title || path.parse(file).name;
  const marked = await markAll(lesson, submissions, timeout, warn);
  const rows = sheetOf(marked.rows, setAside, title, students);
  const results: Results = { ...marked, title, rows, setAside };

  const csv = freeName(wanted, tell);
  const [summary, feedback] = [besideCsv(csv, "-汇总.html"), besideCsv(csv, "-反馈")];
  const names = pageNames(rows.filter(({ file }) => file));
  const linkTo = (row: Marked) =>
    [path.basename(feedback), names.get(row)!].map(encodeURIComponent).join("/");
  const pages = [...names].map(
    ([row, name]) => [path.join(feedback, name), feedbackPage(results, row)] as const,
  );
  // An earlier page is removed, unless a new one takes its name.
  const earlier = Object.keys(savedIn(feedback)).map(
    (name) => [path.join(feedback, name), undefined] as const,
  );
  saveFiles(
    new Map([...earlier, [csv, marksCsv(results)], [summary, summaryPage(results, linkTo)], ...pages]),
    tell,
  );
  return { results, csv, summary, feedback };
}
