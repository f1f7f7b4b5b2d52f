/** The marks that the page knows: those that it came with, and those given in this browser. */
import { FILE_KIND, FILE_VERSION, type HandMark, type MarksFile, marksFor } from "../marks";
import { type Sheet, type SheetAnswer, type Standing, standingOf } from "../marks";

interface Kept {
  mark: HandMark;
  /** Once a mark has been downloaded it never changes: a new one replaces it. */
  isSent: boolean;
}

/** Who sits at the page, and what they have chosen to see. */
export interface Seat {
  by: string;
  /** Such as 1/2. */
  share: string;
  question: number;
}

const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(2)), (n) => n.toString(36)).join("");

export class Desk {
  readonly seat: Seat = { by: "", share: "1/1", question: 0 };
  /** False once the browser has refused to keep something. */
  canKeep = true;
  /** This class's alone. Each mark has a key of its own, so two tabs never overwrite each other's. */
  private readonly kept = new Map<string, Kept>();
  private readonly prefix: string;
  private readonly seatKey: string;

  constructor(private readonly sheet: Sheet) {
    this.prefix = `${FILE_KIND}:${FILE_VERSION}:${JSON.stringify(sheet.lesson)}:`;
    this.seatKey = `${FILE_KIND}-seat:${FILE_VERSION}:${JSON.stringify([sheet.lesson, sheet.className])}`;
    this.attempt(() => Object.assign(this.seat, JSON.parse(localStorage.getItem(this.seatKey) ?? "{}")));
    this.keepSeat();
    this.read();
  }

  /** Every page on file:// has the same storage, so a mark is taken only if its student is in this class. */
  read(): void {
    this.attempt(() => {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
      const stored = keys.map((key): Kept => JSON.parse(localStorage.getItem(key)!));
      const marks = stored.map(({ mark }) => mark);
      const answers = this.sheet.questions.flatMap((question) => question.answers);
      const ours = new Set(answers.flatMap(({ subject }) => marksFor(subject, marks)));
      for (const one of stored) if (ours.has(one.mark)) this.kept.set(one.mark.id, one);
    });
  }

  keepSeat(): void {
    this.attempt(() => localStorage.setItem(this.seatKey, JSON.stringify(this.seat)));
  }

  /** Oldest first. */
  get marks(): HandMark[] {
    const all = [...this.sheet.marks.filter(({ id }) => !this.kept.has(id)), ...this.own];
    return all.sort((a, b) => a.at - b.at);
  }

  get own(): HandMark[] {
    return Array.from(this.kept.values(), ({ mark }) => mark);
  }

  get unsent(): number {
    return [...this.kept.values()].filter(({ isSent }) => !isSent).length;
  }

  standingOf({ subject, isBlank }: SheetAnswer, marks = this.marks): Standing {
    return standingOf(subject, isBlank, marks);
  }

  /** Gives a mark in place of those that the page shows for this answer. Only a score settles a dispute. */
  give(answer: SheetAnswer, points: number | null, comment: string): void {
    const { subject } = answer;
    const { by } = this.seat;
    const { state, marks, overruled } = this.standingOf(answer);
    const seen = marks
      .filter((mark) => mark.answer === subject.answer && mark.outOf === subject.outOf)
      .filter((mark) => state !== "disputed" || points !== null || mark.points === null);
    const draft = seen.find((mark) => mark.by === by && this.kept.get(mark.id)?.isSent === false);
    const { id, at } = draft ?? { id: newId(), at: Date.now() };
    const earlier = [...seen, ...overruled].flatMap((mark) => [mark.id, ...mark.replaces]);
    const replaces = [...new Set(earlier)].filter((one) => one !== id);
    this.keep({ mark: { id, ...subject, points, comment, by, at, replaces }, isSent: false });
  }

  /** All that was given in this browser, so the latest download is always enough. */
  handOver(): MarksFile {
    const marks = this.own;
    for (const mark of marks) this.keep({ mark, isSent: true });
    return { kind: FILE_KIND, version: FILE_VERSION, lesson: this.sheet.lesson, marker: this.seat.by, marks };
  }

  private keep(one: Kept): void {
    this.kept.set(one.mark.id, one);
    this.attempt(() => localStorage.setItem(this.prefix + one.mark.id, JSON.stringify(one)));
  }

  private attempt(work: () => void): void {
    try {
      work();
    } catch {
      this.canKeep = false;
    }
  }
}
