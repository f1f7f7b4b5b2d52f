/** A lesson's homework on the page: who the student is, their written answers, and how far they have come. */
import { CLAIM_MIME, type Claim } from "../../../core/host";
import type { ExerciseEntry } from "../../handout/manifest";
import { isUntouched, WAITING } from "../../lesson/marks";
import { add, addButton } from "../../handout/page/dom";
import type { Cell } from "../../handout/page/live/cell";
import { isEmpty } from "../../handout/page/live/edits";
import type { Homework, HomeworkHost } from "../../handout/page/live/homework";
import type { Notebook } from "../../lesson/notebook";
import { addWorkButtons } from "./buttons";
import { Texts } from "./texts";

interface Standing {
  words: string;
  kind: "blank" | "begun" | "wrong" | "done";
}

const ADVICE =
  "做完后下载笔记本，交给老师。批改只看答题格里的代码和文字回答，还会用到这里看不到的检查。" +
  "换了电脑或手机，可以载入下载过的笔记本接着做。";

export class Panel implements Homework {
  private readonly exercises: ExerciseEntry[];
  private readonly typed: Texts;
  private readonly rows: HTMLElement[];
  private readonly total: HTMLElement;
  /** Each answer as it last ran. */
  private readonly runs = new Map<Cell, { source: string; hasFailed: boolean }>();
  /** The answer that each check's outputs are about. */
  private readonly checked = new Map<Cell, string>();

  constructor(
    article: HTMLElement,
    private readonly host: HomeworkHost,
  ) {
    const exercises = (this.exercises = host.manifest.exercises);
    const panel = article.querySelector<HTMLElement>(".homework")!;
    this.typed = new Texts(article, exercises, () => host.changed());

    this.total = panel.insertBefore(add(panel, "p", "homework-total"), panel.firstChild);
    const list = add(panel, "ul", "homework-list");
    this.rows = exercises.map(({ name, id, answer }) => {
      const place = () => (answer ? host.cell(answer).element : this.typed.essays.get(id)!);
      const row = add(list, "li", "");
      addButton(row, name, () => place().scrollIntoView({ block: "center" }), "link");
      return add(row, "span", "");
    });
    add(panel, "p", "homework-advice", ADVICE);
    addWorkButtons(panel, host);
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

  isPartOfExercise({ id }: Cell): boolean {
    return this.exercises.some(({ answer, checks }) => answer === id || checks.includes(id));
  }

  holdBack(cell: Cell): keyof typeof WAITING | undefined {
    const answer = this.answerFor(cell);
    if (!answer) return undefined;
    if (isUntouched(answer.source, answer.entry!.source)) return "untouched";
    return this.runs.get(answer)?.hasFailed ? "failed" : undefined;
  }

  hasRun(cell: Cell, source: string, hasFailed: boolean): void {
    const answer = this.answerFor(cell);
    if (answer) this.checked.set(cell, this.runs.get(answer)?.source ?? "");
    else this.runs.set(cell, { source, hasFailed });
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
    this.exercises.forEach((exercise, i) => {
      const { words, kind } = this.standingOf(exercise);
      Object.assign(this.rows[i], { textContent: words, className: `is-${kind}` });
      for (const check of exercise.checks.map((check) => this.host.cell(check))) {
        const why = this.holdBack(check);
        if (why && check.area.outputs) check.area.showStored();
        const note = check.area.element.querySelector(".evalbook-waiting");
        if (note) note.textContent = WAITING[why ?? "unchecked"];
      }
    });
    this.total.textContent = `作业进度：${this.summary}`;
  }

  private answerFor({ id }: Cell): Cell | undefined {
    const answer = this.exercises.find(({ checks }) => checks.includes(id))?.answer;
    return answer === undefined ? undefined : this.host.cell(answer);
  }

  private standingOf({ id, answer, checks }: ExerciseEntry): Standing {
    const essay = this.typed.essays.get(id);
    const isWritten = Boolean(essay?.value.trim());
    if (!answer) return isWritten ? { words: "已作答", kind: "done" } : { words: "未作答", kind: "blank" };
    const code = this.standingOfCode(
      this.host.cell(answer),
      checks.map((check) => this.host.cell(check)),
    );
    if (code.kind === "blank" && isWritten) return { words: "代码未作答", kind: "begun" };
    if (code.kind === "done" && essay && !isWritten)
      return { words: `${code.words}，还差文字回答`, kind: "begun" };
    return code;
  }

  private standingOfCode(answer: Cell, checks: Cell[]): Standing {
    if (isUntouched(answer.source, answer.entry!.source)) return { words: "未作答", kind: "blank" };
    const run = this.runs.get(answer);
    if (run?.source === answer.source && run.hasFailed) return { words: "运行出错", kind: "wrong" };
    if (checks.length === 0) return { words: "已作答", kind: "done" };
    if (checks.some((check) => !check.area.outputs || this.checked.get(check) !== answer.source)) {
      return { words: "已作答，还没有检查", kind: "begun" };
    }
    const outputs = checks.flatMap(({ area }) => area.outputs!);
    if (outputs.some(({ output_type }) => output_type === "error"))
      return { words: "检查时出错", kind: "wrong" };
    const claims = outputs.flatMap(
      (output) => ("data" in output && (output.data[CLAIM_MIME] as Claim)) || [],
    );
    const passed = claims.filter(({ holds }) => holds).length;
    return {
      words: `通过 ${passed}/${claims.length} 项检查`,
      kind: passed === claims.length ? "done" : "wrong",
    };
  }
}
