/** Whose a file is: by what its notebook says, else by its name or its folder's. */
import type { Identity } from "../../../lesson/marks";
import type { Answers } from "../answers";

/** A file, and whose it is taken to be. */
export interface Signed extends Identity {
  /** Its path in the folder or the zip. A zip within counts as a folder. */
  file: string;
  /** Notes on whose it is. They may name other students, and so are for the instructor alone. */
  remarks: string[];
  /** Whether something says that it is another student's, or that another file is the one that counts. */
  isDisputed?: boolean;
}

type Submission = Signed & Pick<Answers, "isMarkable">;

const SURNAMES =
  "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金韦贾夏付方邹熊白孟秦邱侯江尹薛闫段雷龙黎史陶贺毛郝顾龚邵万覃武钱戴严欧莫孔向常汤康易乔赖文";

/** What stands beside a name in a file's name. */
const NOT_A_NAME =
  /的|第.{1,3}[次课章周讲]|作业|练习|实验|报告|附件|副本|文件夹?|文[本档字]|程序|方案|最终版?|修改版?|[提补重迟]交|班长?|.?老师|姓名|学号|未署名|\P{sc=Han}+/u;

/** Canvas and Moodle add numbers of their own, which are no 学号. */
const PLATFORM_IDS = /(?<=^[^_\d]+_(?:late_)?)\d+_\d+_|_\d+_assignsubmission_/i;

/** A spreadsheet drops leading zeros, so they do not count. */
export function numberKey(number: string): string {
  return number
    .normalize("NFKC")
    .replace(/\s/g, "")
    .toUpperCase()
    .replace(/^0+(?=.)/, "");
}

/** Without spaces, dots, and a registrar's remark such as * or （重修）. */
export function nameKey(name: string): string {
  return name
    .normalize("NFKC")
    .replace(/\(.*?\)|[^\p{L}\d]/gu, "")
    .toLowerCase();
}

export const sameNumber = (a: Identity, b: Identity): boolean =>
  a.number !== "" && numberKey(a.number) === numberKey(b.number);

export const sameName = (a: Identity, b: Identity): boolean =>
  nameKey(a.name) !== "" && nameKey(a.name) === nameKey(b.name);

/** A 学号 that was typed where the name goes is moved to its place. */
export function unswapped({ name, number }: Identity): Identity | undefined {
  const [misplaced] = /[a-z]{0,3}\d{3,}[a-z\d]*/i.exec(name.normalize("NFKC")) ?? [];
  if (!misplaced || /\d/.test(number)) return undefined;
  return { name: number || name.normalize("NFKC").replace(misplaced, "").trim(), number: misplaced };
}

/**
 * Gives the parts of a path that may tell whose the file is. A folder with three students' notebooks is a class's,
 * even if it is named after the monitor.
 */
export function ownPartsAmong(submissions: Submission[]): (file: string) => string[] {
  const placesOf = (file: string) => file.split("/").map((_, i, parts) => parts.slice(0, i + 1).join("/"));
  const students = new Map<string, Set<string>>();
  for (const { file, name, number } of submissions) {
    const who = nameKey(name) || numberKey(number);
    for (const place of who ? placesOf(file) : []) students.set(place, new Set(students.get(place)).add(who));
  }
  return (file) =>
    placesOf(file)
      .filter((place) => (students.get(place)?.size ?? 0) < 3)
      .map((place) => place.split("/").at(-1)!.normalize("NFKC").replace(PLATFORM_IDS, "_"));
}

const wordsIn = (part: string): string[] =>
  [part, part.replace(/(?<=(?<!\p{sc=Han})\p{sc=Han}) /gu, "")].flatMap((text) => text.split(NOT_A_NAME));

/** Those of `people` whom a part of a path names. Their 学号 tells two of one name apart. */
export function namedIn(part: string, people: Identity[]): Identity[] {
  const numbers = [/[a-z\d]{3,}/gi, /\d{3,}/g].flatMap((run) => part.match(run) ?? []).map(numberKey);
  const [words, letters] = [wordsIn(part), nameKey(part.replace(/[()]/g, ""))];
  const byNumber = people.filter(({ number }) => numbers.includes(numberKey(number)));
  const byName = people.filter(({ name }) => {
    const key = nameKey(name);
    // A short name may be the start of another: 张伟 and 张伟明.
    return /^\p{sc=Han}{3,}$|.{6}/u.test(key) ? letters.includes(key) : key !== "" && words.includes(key);
  });
  return [...byNumber, ...byName.filter((one) => !byNumber.some((other) => sameName(one, other)))];
}

/** What looks like a 学号 or a name in a part of a path. The lesson's title is neither. */
function guessesIn(part: string, title: string): Record<keyof Identity, string[]> {
  const number = part.match(/(?:(?<![a-z])[a-z]{1,2})?\d{5,}/gi) ?? [];
  const words = [...new Set(wordsIn(part))].filter((word) => /^.{2,4}$/u.test(word) && !title.includes(word));
  const likely = words.filter((word) => word.length < 4 && SURNAMES.includes(word[0]));
  return { number, name: likely.length === 0 && number.length > 0 && words.length === 1 ? words : likely };
}

/** Whether a part of a path gives a 学号 or a name in place of this student's. */
export function contradicts(part: string, student: Identity, title: string): boolean {
  const guesses = guessesIn(part, title);
  const rivals = guesses.number.filter(({ length }) => length === student.number.length);
  const hasName = nameKey(part.replace(/[()]/g, "")).includes(nameKey(student.name));
  return (
    (rivals.length > 0 && !rivals.some((number) => sameNumber({ name: "", number }, student))) ||
    (!hasName && guesses.name.some((name) => SURNAMES.includes(name[0])))
  );
}

export const conflictWith = (part: string): string => `“${part}”这个名称与姓名、学号不符，请核对`;

/** What a notebook leaves blank, such as "没有填姓名、学号". */
export function blanksIn({ name, number }: Identity): string {
  const blanks = [name ? [] : "姓名", number ? [] : "学号"].flat();
  return blanks.length > 0 ? `没有填${blanks.join("、")}` : "";
}

/** For a file that no roster accounts for: fills in from its path what its notebook does not say. */
export function identify(submission: Submission, parts: string[], title: string): void {
  const blanks = blanksIn(submission);
  const conflict = parts.find((part) => contradicts(part, submission, title));
  for (const field of ["name", "number"] as const) {
    const guesses = new Set(parts.flatMap((part) => guessesIn(part, title)[field]));
    if (!conflict && guesses.size === 1) submission[field] ||= [...guesses][0];
  }
  submission.isDisputed = conflict !== undefined;
  if (conflict) submission.remarks.push(conflictWith(conflict));
  if (blanks && submission.isMarkable)
    submission.remarks.push(blanks === blanksIn(submission) ? blanks : `${blanks}，表中所写取自文件名`);
}

/** A few files' names, for a 备注. Of a long path, the end is enough. */
export function someOf(files: { file: string }[]): string {
  const names = files.slice(0, 3).map(({ file }) => file.replace(/^.*?(?=(\/[^/]*){2}$)/, "…"));
  return names.join("、") + (files.length > 3 ? " 等" : "");
}

/** Notes on each of the files that share a 学号. */
export function noteDuplicates(submissions: Submission[]): void {
  for (const one of submissions) {
    const others = submissions.filter((other) => other !== one && other.isMarkable && sameNumber(one, other));
    if (others.length > 0) one.remarks.unshift(`学号重复，另见 ${someOf(others)}`);
  }
}
