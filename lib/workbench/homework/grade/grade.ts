/** `evalbook grade`. */
import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { readLesson } from "../../lesson/files";
import type { Lesson, Warn } from "../../lesson/lesson";
import type { Term } from "../../lesson/project/orders";
import { isProject, readTerm, secretFileOf } from "../../lesson/project/term";
import { step } from "../../system/report.mjs";
import { isChanged, savedIn, saveFiles } from "../../system/saving";
import {
  checkNotForStudents,
  handedOutIn,
  hasStudentPages,
  studentFolderAround,
} from "../../system/student-folders";
import { standingsOf, strayMarks } from "../hand/answers";
import { readHandMarks, RECORD_ENDING, recordIn, recordText } from "../hand/files";
import { marksCsv } from "./csv";
import { withoutHidden } from "./hidden";
import { readRoster } from "./intake/roster";
import { sheetOf } from "./intake/sheet";
import { homeworkOf, Marker } from "./marker";
import { byHandPage } from "./pages/by-hand";
import { feedbackPage } from "./pages/feedback";
import { summaryPage } from "./pages/summary";
import { refuseOtherTerms } from "./project";
import type { Marked, Results } from "./results";
import { launchForMarking } from "./sandbox";
import { checkCourse, readClass, type Submission } from "./submissions";

export interface GradeOptions {
  /** The CSV file. By default it goes beside the folder or the zip, and is named after it. */
  out?: string;
  /** The registrar's list of the class. */
  roster?: string;
  /** The files that the page for marking by hand gave. */
  marks?: string[];
  /** Whether the feedback and the table say what the hidden checks hold. */
  showHidden?: boolean;
  /** The limit for one cell, in seconds. */
  timeout: number;
}

export interface Graded {
  results: Results;
  csv: string;
  summary: string;
  feedback: string;
  /** Unset if nothing is marked by hand. */
  byHand?: string;
}

const besideCsv = (csv: string, ending: string): string => csv.replace(/\.csv$/i, "") + ending;

function checkPlaces(place: string, csv: string): void {
  if (!existsSync(place)) throw new Error(`找不到 ${place}。请指定存放作业的文件夹或 zip 压缩包。`);
  if (!/\.csv$/i.test(csv)) throw new Error(`--out is ${csv}. Name a file that ends in .csv.`);
  if (existsSync(csv) && statSync(csv).isDirectory())
    throw new Error(`${csv} is a folder. Name a file with --out.`);
  if (/-反馈$/.test(path.resolve(csv, "..")) && Object.keys(savedIn(path.dirname(csv))).length > 0)
    throw new Error(
      `${path.dirname(csv)} 是要发给学生的反馈，成绩和评分标准不能放在里面。请用 --out 另选位置。`,
    );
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

async function markAll(lesson: Lesson, submissions: Submission[], seconds: number, warn: Warn, term?: Term) {
  const browser = await launchForMarking(warn);
  try {
    const marker = await step("Trying the solutions", () => Marker.open(lesson, browser, seconds, warn));
    const missed = term ? await marker.useTerm(term) : [];
    if (missed.length > 0) {
      warn(
        `在本学期的表上，参考解答也没有通过“${missed.join("”“")}”。全班用的是同一套表，` +
          "做法正确的学生可能一起失分：请看汇总，考虑放宽隐藏的检查，再批改一次。",
      );
    }
    const { exercises, expected } = marker;
    const rows: Marked[] = [];
    await step(`Marking ${submissions.length} submissions`, async (show) => {
      const queue = submissions.entries();
      let done = 0;
      const work = async (): Promise<void> => {
        for (const [index, submission] of queue) {
          rows[index] = {
            ...submission,
            marks: await marker.mark(submission.isMarkable ? submission.work : []),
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

/** A file that could not be marked gets a page only if it tells a student why they have no mark. */
function needsPage(row: Marked, rows: Marked[]): boolean {
  const isSameStudent = ({ name, number }: Marked) => name === row.name && number === row.number;
  const isUnmarked =
    Boolean(row.name || row.number) && !rows.some((one) => one.isMarkable && isSameStudent(one));
  return row.file !== "" && (row.isMarkable || isUnmarked);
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

/** Whether a file is one of those `given` with the command, or what an earlier run wrote. They may lie among the submissions. */
function isOwn(file: string, csv: string, given: (string | undefined)[]): boolean {
  if (given.some((one) => one && file === path.resolve(one)) || file.endsWith(RECORD_ENDING)) return true;
  if (!file.startsWith(path.resolve(besideCsv(csv, ""))) || /\.ipynb$/i.test(file)) return false;
  return path.basename(file) in savedIn(path.dirname(file)) || /-反馈[/\\]/.test(file);
}

export async function grade(
  given: string | Lesson,
  place: string,
  { out, roster, marks = [], showHidden, timeout }: GradeOptions,
  tell: Warn,
): Promise<Graded> {
  const warn = (problem: string) => tell(`Warning: ${problem}`);
  const wanted = out ?? path.relative(".", `${path.resolve(place).replace(/\.zip$/i, "")}-成绩.csv`);
  const lesson = typeof given === "string" ? readLesson(given) : given;
  const homework = homeworkOf(lesson);
  checkPlaces(place, wanted);
  const term = isProject(lesson) ? readTerm(lesson) : undefined;
  const title = lesson.title || path.parse(lesson.file).name;
  const origin = lesson.course?.origin ?? title;
  const record = recordIn(path.dirname(wanted), origin);
  const hand = readHandMarks(record, marks, origin, homework);

  const students = roster === undefined ? undefined : await readRoster(roster, tell);
  const { submissions, setAside } = await readClass(place, lesson, (one) =>
    isOwn(path.resolve(place, one), wanted, [roster, ...marks]),
  );
  if (submissions.length === 0) {
    const reasons = [...new Set(setAside.map(({ why }) => why))].join("、");
    throw new Error(`${place} 里没有学生的作业${reasons && `，只有${reasons}`}。`);
  }

  checkCourse(submissions);

  const admitted = term ? refuseOtherTerms(submissions, term, secretFileOf(lesson)) : submissions;
  const marked = await markAll(lesson, admitted, timeout, warn, term);
  const rows = sheetOf(marked.rows, setAside, title, students);
  for (const row of rows) row.hand = standingsOf(row, homework, hand.all);
  for (const [file, own] of hand.byFile) {
    const strays = strayMarks(own, rows, homework);
    if (strays) warn(`${file}：${strays}`);
  }
  const results: Results = { ...marked, lesson, title, rows, setAside };

  const csv = freeName(wanted, tell);
  const [summary, feedback] = [besideCsv(csv, "-汇总.html"), besideCsv(csv, "-反馈")];
  const names = pageNames(rows.filter((row) => needsPage(row, rows)));
  const linkTo = (row: Marked) =>
    names.has(row) ? [path.basename(feedback), names.get(row)!].map(encodeURIComponent).join("/") : undefined;
  const shown = showHidden ? results : withoutHidden(results);
  const pages = rows.flatMap((row, i) =>
    names.has(row)
      ? [[path.join(feedback, names.get(row)!), feedbackPage(shown, shown.rows[i])] as const]
      : [],
  );
  // An earlier page is removed, unless a new one takes its name.
  const earlier = Object.keys(savedIn(feedback)).map(
    (name) => [path.join(feedback, name), undefined] as const,
  );
  const byHand = rows.some((row) => row.hand!.size > 0) ? besideCsv(csv, "-人工批改.html") : undefined;
  const files = new Map<string, string | undefined>([...earlier, ...pages]);
  files.set(csv, marksCsv(shown));
  files.set(summary, summaryPage(results, linkTo, encodeURIComponent(path.basename(byHand ?? ""))));
  if (byHand) files.set(byHand, byHandPage(results, path.parse(wanted).name.replace(/-成绩$/, ""), hand.all));
  if (hand.all.length > 0) files.set(record, recordText(origin, hand.all));
  saveFiles(files, tell);
  return { results, csv, summary, feedback, byHand };
}
