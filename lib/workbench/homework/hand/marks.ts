/** Marks given by hand, and which of them holds for an answer. The marking page and `grade` both ask here. */

export const FILE_KIND = "evalbook-hand-marks";
export const FILE_VERSION = 1;

/** Whose answer to what. It holds no file's name, since files get renamed. */
export interface Subject {
  /** The exercise's id. */
  question: string;
  outOf: number;
  number: string;
  name: string;
  /** Digests of the answer, and of the file that it came in. */
  answer: string;
  file: string;
}

export interface HandMark extends Subject {
  id: string;
  /** Null where there is only a comment, or the score was taken back. */
  points: number | null;
  comment: string;
  by: string;
  /** When it was given, in ms. No clock decides between two marks of one answer: `replaces` does. */
  at: number;
  /** The ids of the marks that its marker saw and overruled. */
  replaces: string[];
}

export interface MarksFile {
  kind: typeof FILE_KIND;
  version: number;
  /** The lesson's title. */
  lesson: string;
  marker: string;
  marks: HandMark[];
}

export interface Standing {
  /** `changed`: it was marked, but as another answer or out of other points. */
  state: "marked" | "blank" | "unmarked" | "disputed" | "changed";
  /** What counts in 总分. That of a changed answer counts until someone has looked. */
  points?: number;
  /** Those that the state rests on. */
  marks: HandMark[];
  /** Those that they overruled. */
  overruled: HandMark[];
}

export const isSettled = ({ state }: Standing): boolean => state === "marked" || state === "blank";

/** Whether it has scores, and a person must look at them again. */
export const isInDoubt = ({ state }: Standing): boolean => state === "disputed" || state === "changed";

export function isScore(points: unknown, outOf: number): points is number {
  return typeof points === "number" && points >= 0 && points <= outOf && Number(points.toFixed(2)) === points;
}

/** Seat numbers recur from class to class, and so do names: whichever both have must agree. */
function isSameStudent(a: Subject, b: Subject): boolean {
  const known = (["number", "name"] as const).filter((key) => a[key] && b[key]);
  return known.length > 0 && known.every((key) => a[key] === b[key]);
}

/** The marks that were given to this student for this question, whatever the answer then was. */
export function marksFor(subject: Subject, all: HandMark[]): HandMark[] {
  const { question, number, answer, file } = subject;
  // A name may get corrected. And where a notebook does not say whose it is, a new file name may say otherwise.
  const isSameWork = (mark: HandMark) =>
    mark.file === file || (number !== "" && mark.number === number && mark.answer === answer);
  return all.filter(
    (mark) => mark.question === question && (isSameStudent(mark, subject) || isSameWork(mark)),
  );
}

const pointsOf = (marks: HandMark[]): number[] => [...new Set(marks.flatMap(({ points }) => points ?? []))];

export function standingOf(subject: Subject, isBlank: boolean, all: HandMark[]): Standing {
  const given = marksFor(subject, all);
  const isOverruled = (mark: HandMark) => given.some(({ replaces }) => replaces.includes(mark.id));
  const isOf = ({ answer, outOf }: Subject, mark: HandMark) => mark.answer === answer && mark.outOf === outOf;
  const live = given.filter((mark) => !isOverruled(mark));
  const marks = live.filter((mark) => isOf(subject, mark));
  const overruled = given.filter((mark) => isOverruled(mark) && isOf(subject, mark));

  const scores = pointsOf(marks);
  if (scores.length === 1) return { state: "marked", points: scores[0], marks, overruled };
  if (scores.length > 1) return { state: "disputed", marks, overruled };

  const [latest] = live.filter(({ points }) => points !== null).sort((a, b) => b.at - a.at);
  if (latest) {
    const earlier = live.filter((mark) => isOf(latest, mark));
    const counts = latest.outOf === subject.outOf && pointsOf(earlier).length === 1;
    const points = counts ? latest.points! : undefined;
    return { state: "changed", points, marks: [...earlier, ...marks], overruled };
  }
  return isBlank ? { state: "blank", points: 0, marks, overruled } : { state: "unmarked", marks, overruled };
}

/** The lines of some marks' comments, each once. */
export function commentLines(marks: HandMark[]): string[] {
  return [...new Set(marks.flatMap(({ comment }) => comment.split("\n").map((line) => line.trim())))].filter(
    Boolean,
  );
}

/** Such as 小王 3 分，小李 4 分. */
export function scoresText(marks: HandMark[]): string {
  return marks.flatMap(({ by, points }) => (points === null ? [] : `${by} ${points} 分`)).join("，");
}

/** Which of `count` shares an answer is in, from 0. It depends on that student alone, so late work moves nobody. */
export function shareOf({ number, name, file }: Subject, count: number): number {
  const digits = number.replace(/\D/g, "").slice(-6);
  const sum = (text: string) => [...text].reduce((total, one) => total + one.codePointAt(0)!, 0);
  return (digits ? Number(digits) : sum(name || file)) % count;
}

/** What the marking page is given. */
export interface Sheet {
  lesson: string;
  /** What the class's files are called. */
  className: string;
  questions: { name: string; answers: SheetAnswer[] }[];
  /** Those that `grade` has been given so far. */
  marks: HandMark[];
}

export interface SheetAnswer {
  subject: Subject;
  who: string;
  isBlank: boolean;
  /** Unset if the question asks for no words. */
  text?: string;
  code?: string;
  /** For the final project: the interval that the report must account for. */
  values?: string;
}
