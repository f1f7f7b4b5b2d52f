/** Reads what a class handed in. Each file is a submission, with a row of its own, or is set aside for a reason. */
import path from "node:path";
import { Companions } from "../../handout/export/companions";
import type { Choice } from "../../lesson/course-mark";
import { Lesson } from "../../lesson/lesson";
import { answersIn, IDENTITY, marksOf, parseIdentity, textIn } from "../../lesson/marks";
import type { Notebook } from "../../lesson/notebook";
import { digestOf } from "../../system/saving";
import { type Answers, noAnswers, readAnswers } from "./answers";
import { readArrivals } from "./intake/arrivals";
import { notebookIn } from "./intake/content";
import { type Signed, unswapped } from "./intake/identity";

export interface Submission extends Signed, Answers {
  /** Of the notebook, whatever its file is called. */
  digest?: string;
  /** For the final project: the name of the term whose tables it was given. */
  term?: string;
  /** Set if it was handed out with other sections or exercises than the lesson that is marked: which, and how to mark those. */
  otherCourse?: string;
}

export interface SetAside {
  file: string;
  why: string;
}

const BACKUP = /(^|\/)\.(ipynb_checkpoints|virtual_documents)\//;
const OF_A_PROGRAM =
  /(^|\/)((__MACOSX|\.git|\.vscode|\.idea|node_modules)\/|(\._|~\$|\.~lock\.)[^/]*$|(\.DS_Store|Thumbs\.db|desktop\.ini|\.evalbook-saved\.json)$)/i;

const unmarked = (file: string, why: string): Submission => ({
  file,
  name: "",
  number: "",
  remarks: [],
  ...noAnswers(`没有批改：${why}`),
});

function contentsOf({ sections, exercises }: Partial<Choice> = {}): string {
  const some = [
    sections && `原课第 ${sections.join("、")} 节`,
    exercises && `原练习 ${exercises.join("、")}`,
  ];
  return some.filter(Boolean).join("，") || "完整的一课";
}

/** An answer to a question that was not set would count as missing, and one may use a name from any section that it had. */
function whyNotOf(
  course: Choice | undefined,
  given: Choice | undefined,
): [fault: string, advice: string] | undefined {
  const [set, marked] = [contentsOf(given), contentsOf(course)];
  if (set === marked) return undefined;
  if (!given)
    return [`这是完整的一课的作业，不是按课程“${course!.title}”发的`, "请去掉 --course，并写笔记本的路径"];
  const origin = `这是按课程“${given.title.slice(0, 60)}”发的作业（${set}）`;
  return course
    ? [`${origin}，现在的课程文件选的却是${marked}`, "请用发作业时的课程文件"]
    : [origin, "请加上 --course 和那个课程文件"];
}

/** If most of a class had another choice, the command is what is wrong, and its results would replace the class's. */
export function checkCourse(submissions: Submission[]): void {
  const astray = submissions.filter(({ otherCourse }) => otherCourse);
  const fitting = submissions.filter(({ isMarkable }) => isMarkable).length;
  if (astray.length <= fitting) return;
  const rest = fitting > 0 ? `要批改对得上的那 ${fitting} 份，请把它们移到另一个文件夹。` : "";
  throw new Error(
    `有 ${astray.length} 份作业和这条命令对不上，比如 ${astray[0].file}：${astray[0].otherCourse}，再批改一次。\n` +
      `${rest}没有写入任何文件。`,
  );
}

export function readSubmission(file: string, notebook: Notebook, lesson: Lesson): Submission | SetAside {
  const typed = parseIdentity(textIn(notebook, IDENTITY).slice(0, 200));
  const submission = {
    file,
    digest: digestOf(JSON.stringify(notebook)),
    term: answersIn(notebook)
      .map(({ metadata }) => marksOf(metadata).term)
      .find(Boolean),
    ...(unswapped(typed) ?? typed),
    remarks: unswapped(typed) ? ["学号填在了姓名处，表中已经调正"] : [],
    ...readAnswers(notebook, lesson),
  };
  const copy = new Lesson(notebook, file);
  if (!copy.isHandedOut && copy.cells.some(({ role }) => role === "solution")) {
    if (submission.answers.size === 0) return { file, why: "老师的笔记本" };
    submission.remarks.push("这是带参考答案的教师版，请复核");
  }

  const course = notebook.cells.map(({ metadata }) => marksOf(metadata).course).find(Boolean) ?? copy.course;
  const title = copy.title.slice(0, 60);
  const [theirs, own] = [course?.origin ?? title, lesson.course?.origin ?? lesson.title].map((one) =>
    one.slice(0, 60),
  );
  const isOther = theirs !== "" && !theirs.includes(own) && !own.includes(theirs);
  const why = (submission.isMarkable || (theirs && !isOther)) && whyNotOf(lesson.course, course);
  if (why) {
    const note = `没有批改：${why[0]}。请用发下去的那一份重做，或由老师移到另一个文件夹单独批改`;
    return { ...submission, ...noAnswers(note), otherCourse: why.join("。") };
  }
  if (!submission.isMarkable) {
    const why = isOther ? `不是这一课的作业（标题是“${title}”）` : "找不到任何答题格，可能不是这一课的作业";
    return { ...submission, notes: [`没有批改：${why}`] };
  }
  if (isOther) submission.notes.unshift(`标题是“${title}”，可能不是这一课的作业，请复核`);
  return submission;
}

/** The names of the files that 连同文件打包下载 packs beside the notebook. */
function companionsOf(lesson: Lesson): string[] {
  const companions = new Companions(lesson.file, true);
  for (const { type, source } of lesson.cells) {
    if (type === "code") companions.inCode(source, () => {});
    else companions.inMarkdown(source);
  }
  return [...companions.files.values()].map((file) => path.posix.basename(file));
}

/** Both lists are in the order of the files' names. `isOwn` tells the instructor's files, such as the roster. */
export async function readClass(
  place: string,
  lesson: Lesson,
  isOwn: (file: string) => boolean = () => false,
): Promise<{ submissions: Submission[]; setAside: SetAside[] }> {
  const companions = companionsOf(lesson);
  const files = await readArrivals(place, (file, content): Submission | SetAside => {
    if (BACKUP.test(file)) return { file, why: "JupyterLab 的自动备份" };
    if (isOwn(file)) return { file, why: "名单或批改的结果" };
    const found = typeof content === "string" ? content : notebookIn(content);
    if (typeof found !== "string") return readSubmission(file, found, lesson);
    if (OF_A_PROGRAM.test(file)) return { file, why: "系统或软件自动生成的文件" };
    if (companions.includes(path.posix.basename(file))) return { file, why: "讲义附带的文件" };
    return unmarked(file, found);
  });
  const { compare } = new Intl.Collator("zh", { numeric: true });
  files.sort((a, b) => compare(a.file, b.file));
  return {
    submissions: files.filter((one): one is Submission => !("why" in one)),
    setAside: files.filter((one) => "why" in one),
  };
}
