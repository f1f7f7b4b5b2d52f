/** A lesson's homework on the page: who the student is, their written answers, and how far they have come. */
import type { ExerciseEntry } from "../../handout/manifest";
import { WAITING } from "../../lesson/marks";
import { add, addButton } from "../../handout/page/dom";
import type { Cell } from "../../handout/page/live/cell";
import { type Checked, type Edits, isEmpty } from "../../handout/page/live/edits";
import type { Attempt, Homework, HomeworkHost } from "../../handout/page/live/homework";
import type { Verdict } from "../../handout/worker/exercise/verdict";
import type { Notebook } from "../../lesson/notebook";
import { Attempts, wordsFor } from "./attempts";
import { addWorkButtons } from "./buttons";
import { addProjectButtons } from "./project";
import { Texts } from "./texts";

interface Standing {
  words: string;
  kind: "blank" | "begun" | "wrong" | "done";
}

const ADVICE =
  "做完后下载笔记本，交给老师。批改和这里的检查一样，用的是讲义原来的参数和代码，另外还有这里看不到的检查。" +
  "换了电脑或手机，可以载入下载过的笔记本接着做。";

/** Said before the work begins, since another browser will not have it. */
const IN_CHAT_APP =
  "微信、QQ 里常常存不了文件。最好先点右上角的“…”，换到浏览器里再做：在这里做的内容不会跟过去。" +
  "就在这里做也行，交作业时点“下载笔记本”，再点“复制成文字”。";

/** Other exercises are experiments, and run with the reader's own parameters. A hidden check shows only in `asks`. */
const isMarkedByChecks = ({ checks, asks }: ExerciseEntry): boolean => checks.length + asks.length > 0;

/** What a check with no outputs says. */
function waitingAfter(result: Checked | undefined): string {
  if (!result) return WAITING.unchecked;
  return result.hasFailed ? WAITING.failed : `上次运行的结果：${result.words}。再运行一次可以看到每一项。`;
}

export class Panel implements Homework {
  private readonly exercises: ExerciseEntry[];
  private readonly typed: Texts;
  private readonly rows: HTMLElement[];
  private readonly total: HTMLElement;
  private readonly attempts: Attempts;
  /** By the exercises' ids. */
  private results = new Map<string, Checked>();
  /** The present basis of each exercise that has a result. */
  private readonly bases = new Map<ExerciseEntry, string>();
  /** Each cell as it last ran with the lesson. */
  private readonly runs = new Map<Cell, { source: string; hasFailed: boolean }>();

  constructor(
    article: HTMLElement,
    private readonly host: HomeworkHost,
  ) {
    const exercises = (this.exercises = host.manifest.exercises);
    const panel = article.querySelector<HTMLElement>(".homework")!;
    this.attempts = new Attempts(host);
    this.typed = new Texts(article, exercises, () => host.changed());

    this.total = panel.insertBefore(add(panel, "p", "homework-total"), panel.firstChild);
    if (/MicroMessenger|\bQQ\//.test(navigator.userAgent))
      panel.prepend(add(panel, "p", "in-chat-app", IN_CHAT_APP));
    const list = add(panel, "ul", "homework-list");
    this.rows = exercises.map(({ name, id, answer }) => {
      const place = () => (answer ? host.cell(answer).element : this.typed.essays.get(id)!);
      const row = add(list, "li", "");
      addButton(row, name, () => place().scrollIntoView({ block: "center" }), "link");
      return add(row, "span", "");
    });
    add(panel, "p", "homework-advice", ADVICE);
    addWorkButtons(panel, host);
    if (host.manifest.project) addProjectButtons(article, host.manifest.project, host);
  }

  get texts(): Record<string, string> {
    return this.typed.all;
  }

  set texts(texts: Record<string, string>) {
    this.typed.all = texts;
  }

  handIn(notebook: Notebook): string {
    this.typed.writeInto(notebook);
    return this.typed.isSigned || isEmpty(this.host.edits)
      ? ""
      : "还没有填姓名或学号。要交作业，请在练习开头填好，再下载一次。";
  }

  get checked(): Edits["checked"] {
    return this.results.size > 0 ? Object.fromEntries(this.results) : undefined;
  }

  set checked(checked: Edits["checked"]) {
    this.results = new Map(Object.entries(checked ?? {}));
  }

  isPartOfExercise(cell: Cell): boolean {
    return (
      this.isCheck(cell) || this.exercises.some(({ answer }) => answer === cell.id) || !!this.afreshAt(cell)
    );
  }

  isCheck({ id }: Cell): boolean {
    return this.exercises.some(({ checks }) => checks.includes(id));
  }

  afreshAt(cell: Cell): ExerciseEntry | undefined {
    return this.exercises.find((exercise) => {
      const answer = isMarkedByChecks(exercise) && this.attempts.answerTo(exercise);
      return answer && (answer === cell || exercise.checks.includes(cell.id));
    });
  }

  plan(exercise: ExerciseEntry): Attempt {
    return this.attempts.plan(exercise);
  }

  hasChecked({ exercise, basis }: Attempt, verdict: Verdict): void {
    this.results.set(exercise.id, { basis, ...wordsFor(verdict) });
    this.host.changed();
  }

  hasRun(cell: Cell, source: string, hasFailed: boolean): void {
    this.runs.set(cell, { source, hasFailed });
  }

  basisOf(cell: Cell): string | undefined {
    const exercise = this.bases.size > 0 ? this.afreshAt(cell) : undefined;
    return exercise && this.bases.get(exercise);
  }

  get summary(): string {
    const kinds = this.exercises.map((exercise) => this.standingOf(exercise).kind);
    const count = (kind: Standing["kind"]) => kinds.filter((one) => one === kind).length;
    const rest = [
      count("wrong") && `${count("wrong")} 题未通过`,
      count("blank") && `${count("blank")} 题未作答`,
    ];
    return `${[`练习完成 ${count("done")}/${kinds.length}`, ...rest.filter(Boolean)].join("，")}。`;
  }

  refresh(): void {
    this.typed.refresh();
    this.bases.clear();
    const checked = () =>
      this.exercises.filter((one) => this.results.has(one.id) && this.attempts.answerTo(one));
    if (checked().length > 0) {
      // While the page is loading, this waits.
      this.host.withTools(() => {
        for (const exercise of checked()) this.bases.set(exercise, this.plan(exercise).basis);
        this.showStandings();
      });
    }
    this.showStandings();
  }

  private showStandings(): void {
    this.exercises.forEach((exercise, i) => {
      const { words, kind } = this.standingOf(exercise);
      Object.assign(this.rows[i], { textContent: words, className: `is-${kind}` });
      const isBlank = !this.attempts.answerTo(exercise);
      for (const { area } of exercise.checks.map((check) => this.host.cell(check))) {
        if (isBlank && area.outputs) area.showStored();
        const note = area.element.querySelector(".evalbook-waiting");
        if (note) note.textContent = isBlank ? WAITING.untouched : waitingAfter(this.resultOf(exercise));
      }
    });
    this.total.textContent = `作业进度：${this.summary}`;
  }

  /** Its last result, unless code that it needs has changed since. */
  private resultOf(exercise: ExerciseEntry): Checked | undefined {
    const result = this.results.get(exercise.id);
    return result?.basis === this.bases.get(exercise) ? result : undefined;
  }

  private standingOf(exercise: ExerciseEntry): Standing {
    const essay = this.typed.essays.get(exercise.id);
    const isWritten = Boolean(essay?.value.trim());
    if (!exercise.answer)
      return isWritten ? { words: "已作答", kind: "done" } : { words: "未作答", kind: "blank" };
    const code = this.standingOfCode(exercise);
    if (code.kind === "blank" && isWritten) return { words: "代码未作答", kind: "begun" };
    if (code.kind === "done" && essay && !isWritten)
      return { words: `${code.words}，还差文字回答`, kind: "begun" };
    return code;
  }

  private standingOfCode(exercise: ExerciseEntry): Standing {
    const answer = this.attempts.answerTo(exercise);
    if (!answer) return { words: "未作答", kind: "blank" };
    const [result, run] = [this.resultOf(exercise), this.runs.get(answer)];
    if (result) return { words: result.words, kind: result.isRight ? "done" : "wrong" };
    if (exercise.checks.length > 0) return { words: "已作答，还没有检查", kind: "begun" };
    if (run?.source === answer.source && run.hasFailed) return { words: "运行出错", kind: "wrong" };
    return { words: "已作答", kind: "done" };
  }
}
