/** `evalbook grade`. */
import { existsSync, statSync } from "node:fs";
import path from "node:path";
import { isSameFile } from "../../handout/export/targets";
import { readLesson } from "../../lesson/files";
import type { Lesson, Warn } from "../../lesson/lesson";
import { isInside } from "../../system/files.mjs";
import { step } from "../../system/report.mjs";
import { isChanged, saveFiles } from "../../system/saving";
import {
  checkNotForStudents,
  handedOutIn,
  hasStudentPages,
  studentFolderAround,
} from "../../system/student-folders";
import { marksCsv } from "./csv";
import { homeworkOf, Marker } from "./marker";
import { feedbackPage, summaryPage } from "./pages";
import type { Marked, Results } from "./results";
import { launchForMarking } from "./sandbox";
import { listSubmissions, noteDuplicates, readSubmission } from "./submissions";

export interface GradeOptions {
  /** The CSV file. By default it goes beside the folder, and is named after it. */
  out?: string;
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

function checkPlaces(folder: string, csv: string): void {
  if (!existsSync(folder)) throw new Error(`${folder} does not exist.`);
  if (!statSync(folder).isDirectory())
    throw new Error(`${folder} is a file. Name the folder that holds the submissions.`);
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

async function markAll(lesson: Lesson, folder: string, files: string[], seconds: number, warn: Warn) {
  const browser = await launchForMarking(warn);
  try {
    const marker = await step("Trying the solutions", () => Marker.open(lesson, browser, seconds, warn));
    const { exercises, expected } = marker;
    const rows: Marked[] = [];
    await step(`Marking ${files.length} submissions`, async (show) => {
      const queue = files.entries();
      let done = 0;
      const work = async (): Promise<void> => {
        for (const [index, file] of queue) {
          const submission = readSubmission(folder, file, lesson);
          rows[index] = {
            ...submission,
            marks: await marker.mark(submission.isMarkable ? submission.answers : new Map()),
          };
          show(`${++done} of ${files.length}`);
        }
      };
      await Promise.all(Array.from({ length: marker.sandbox.width }, work));
    });
    noteDuplicates(rows);
    return { exercises, expected, rows };
  } finally {
    await browser.close();
  }
}

/** A name for each row's page. Windows and macOS take names that differ only in case for the same. */
function pageNames(rows: Marked[]): Map<Marked, string> {
  const taken = new Set<string>();
  return new Map(
    rows.map((row) => {
      const wanted = [...row.file.replace(/\.ipynb[^/]*$/i, "").replace(/[/\\:*?"<>|]/g, "_")]
        .slice(0, 60)
        .join("");
      let name = wanted;
      for (let n = 2; taken.has(name.toLowerCase()); n++) name = `${wanted}-${n}`;
      taken.add(name.toLowerCase());
      return [row, `${name}.html`];
    }),
  );
}

export async function grade(
  file: string,
  folder: string,
  { out, timeout }: GradeOptions,
  tell: Warn,
): Promise<Graded> {
  const warn = (problem: string) => tell(`Warning: ${problem}`);
  const wanted = out ?? path.relative(".", `${path.resolve(folder)}-成绩.csv`);
  const lesson = readLesson(file);
  homeworkOf(lesson);
  checkPlaces(folder, wanted);

  const found = listSubmissions(folder);
  const files = found.notebooks.filter((one) => !isSameFile(path.join(folder, one), file));
  const isOurs = (one: string) => path.resolve(folder, one).startsWith(path.resolve(besideCsv(wanted, "")));
  const others = found.others.filter((one) => !(isInside(wanted, folder) && isOurs(one)));
  const unread = `${others.slice(0, 5).join(", ")}${others.length > 5 ? ` and ${others.length - 5} more` : ""}`;
  if (others.length > 0) warn(`Only notebooks are marked, not ${unread}. Unpack any archive first.`);
  if (files.length === 0) throw new Error(`${folder} holds no .ipynb file.`);

  const title = lesson.title || path.parse(file).name;
  const results: Results = { title, others, ...(await markAll(lesson, folder, files, timeout, warn)) };

  const csv = freeName(wanted, tell);
  const [summary, feedback] = [besideCsv(csv, "-汇总.html"), besideCsv(csv, "-反馈")];
  const names = pageNames(results.rows);
  const linkTo = (row: Marked) =>
    [path.basename(feedback), names.get(row)!].map(encodeURIComponent).join("/");
  const pages = [...names].map(
    ([row, name]) => [path.join(feedback, name), feedbackPage(results, row)] as const,
  );
  saveFiles(new Map([[csv, marksCsv(results)], [summary, summaryPage(results, linkTo)], ...pages]), tell);
  return { results, csv, summary, feedback };
}
