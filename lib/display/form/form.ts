import type { DataFrame } from "../../core/danfo";
import { formatCount } from "../../core/errors";
import type { FormChoice, FormField } from "../../core/form";
import { DataError, type Question } from "../../core/question";
import { noticesOf } from "../../own-data/read/notices";
import type { ReadTableOptions } from "../../own-data/read/options";
import { markdown } from "../markdown";
import { table } from "../table";
import { showItem } from "./in-words";
import { readOnce, sheetsOnce } from "./read-once";

/** Ends a run of the tool, which goes on when the user has answered. */
export class Waiting extends Error {}

export interface FieldOptions<Value> {
  /** A sentence under the label. */
  hint?: string;
  /** Whether the tool can go on without an answer. */
  optional?: boolean;
  /** What is chosen until the user chooses. */
  initial?: Value;
}

/** A text stands for itself. */
type Choices<Value> = readonly ((Value & string) | { label: string; value: Value })[];

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
const isBlank = (value: unknown): boolean => [null, "", []].some((blank) => isSame(value, blank));
const labelled = (choice: string | FormChoice): FormChoice =>
  typeof choice === "string" ? { label: choice, value: choice } : choice;

function showEnds({ columns, values }: DataFrame): void {
  const [first, last] = [values[0], values[values.length - 1]] as unknown[][];
  const brief = (value: unknown) => String(value ?? "（缺失）").replace(/^(.{16}).{2,}/su, "$1…");
  table(
    columns.map((name, j) => ({ 列: name, 第一行: brief(first[j]), 最后一行: brief(last[j]) })),
    { caption: "列名、数字和日期读对了吗？最后一行还是数据吗？" },
  );
}

/** Each method shows a control, and gives the answer that `runTool` was given under the control's key. */
export class Form {
  /** The labels of the required controls that have no answer. */
  private readonly lacking: string[] = [];
  /** What the reader of each table can be told. */
  private readonly ofReaders: { key: string; question: Question }[] = [];

  constructor(private readonly answers: Record<string, unknown>) {}

  /** Begins a numbered part. A change in it takes back the answers of the parts that follow. */
  step(title: string): void {
    showItem({ kind: "step", title });
  }

  /** A file's path, or null. Another file takes back every answer below it. */
  file(key: string, label: string, options: FieldOptions<never> = {}): string | null {
    const value = (this.answers[key] as string | undefined) || null;
    this.show({ kind: "files", isMultiple: false, value, ...this.asked(key, label, options) });
    return value;
  }

  /** The paths of one or more files. The run ends here while there is none. */
  files(key: string, label: string, options: FieldOptions<never> = {}): string[] {
    const value = [this.answers[key] ?? []].flat() as string[];
    this.show({ kind: "files", isMultiple: true, value, ...this.asked(key, label, options) });
    this.wait();
    return value;
  }

  /** One of the choices, or null. */
  one<Value = string>(
    key: string,
    label: string,
    among: Choices<Value>,
    options: FieldOptions<Value | null> = {},
  ): Value | null {
    const choices = among.map(labelled);
    const [value = null] = this.chosen([this.answerTo(key, options)], choices);
    this.show({ kind: "one", choices, value, ...this.asked(key, label, options) });
    return value as Value | null;
  }

  /** Some of the choices, in the order in which they were chosen. */
  many<Value = string>(
    key: string,
    label: string,
    among: Choices<Value>,
    options: FieldOptions<Value[]> = {},
  ): Value[] {
    const choices = among.map(labelled);
    const value = this.chosen([this.answerTo(key, options)].flat(), choices);
    this.show({ kind: "many", choices, value, ...this.asked(key, label, options) });
    return value as Value[];
  }

  /** A line of text. */
  text(key: string, label: string, options: FieldOptions<string> = {}): string {
    const value = String(this.answerTo(key, options) ?? "").trim();
    this.show({ kind: "text", value, ...this.asked(key, label, options) });
    return value;
  }

  /** Ends the run if a required control above has no answer. */
  wait(): void {
    if (this.lacking.length > 0) throw new Waiting();
  }

  /** Ends the run until it is pressed, so that no result comes from a form that is half filled in. */
  button(key: string, label: string): void {
    const value = this.answers[key] === true;
    showItem({ kind: "button", key, label, value });
    if (!value) throw new Waiting();
    if (this.lacking.length > 0) showItem({ kind: "problem", text: `请先回答：${this.lacking.join("　")}` });
    this.wait();
  }

  /**
   * Reads a table, and asks for its sheet and whatever else the file leaves open. Where the library will itself
   * ask about the columns that it uses, `asksAboutColumns: false` folds the reader's questions about single ones.
   */
  async table(
    key: string,
    path: string | null,
    { asksAboutColumns = true } = {},
  ): Promise<{ frame: DataFrame; path: string; options: ReadTableOptions }> {
    if (path === null) throw new Waiting();
    const name = path.split(/[\\/]/).pop();
    const sheets = await sheetsOnce(path);
    const sheet = sheets.length > 1 && this.one(`${key}Sheet`, `用 ${name} 的哪张工作表？`, sheets);
    if (sheet === null) throw new Waiting();
    const options = { ...(this.answers[key] as object), ...(sheet ? { sheet } : {}), quiet: true };
    const frame = await attempt(
      () => readOnce(key, path, options),
      (asked) => this.showQuestions(key, asked),
    );
    markdown`${name}${sheet ? `（${sheet}）` : ""}：读到 ${formatCount(frame.shape[0])} 行、${frame.shape[1]} 列。`;

    const notices = noticesOf(frame);
    const [questions, settled] = [true, false].map((matters) =>
      notices.flatMap(({ text, question, affectsVerdict, column }) =>
        question && (affectsVerdict && (asksAboutColumns || !column)) === matters
          ? [{ ...question, examples: [text] }]
          : [],
      ),
    );
    const notes = notices.filter(({ question }) => !question).map(({ text }) => text);
    showItem({ kind: "questions", key, questions, notes, settled });
    this.fold("看看读得对不对", () => showEnds(frame));
    this.ofReaders.push(...[...questions, ...settled].map((question) => ({ key, question })));
    return { frame, path, options };
  }

  /** Calls the library with the options that the user has answered, and shows what it still asks. */
  async ask<Result>(key: string, work: (answers: object) => Promise<Result>): Promise<Result> {
    const result = await attempt(
      () => work({ ...(this.answers[key] as object) }),
      (asked) => this.passOn(key, asked),
    );
    this.passOn(key, (result as { questions?: Question[] }).questions ?? []);
    return result;
  }

  /** What this shows goes into 下载报告: the conclusion first, and none of the table's rows. */
  report(showAll: () => void): void {
    showItem({ kind: "report", title: "结果" });
    showAll();
    showItem({ kind: "end" });
  }

  /** What this shows is folded, and stays out of the report. */
  fold(title: string, showAll: () => void): void {
    showItem({ kind: "fold", title });
    showAll();
    showItem({ kind: "end" });
  }

  private asked(key: string, label: string, { hint, optional = false }: FieldOptions<unknown>) {
    return { key, label, hint, isOptional: optional };
  }

  private answerTo(key: string, { initial = null }: FieldOptions<unknown>): unknown {
    return this.answers[key] === undefined ? initial : this.answers[key];
  }

  /** Those of the values that are among the choices. Any other is named. */
  private chosen(values: unknown[], choices: FormChoice[]): unknown[] {
    const isOffered = (value: unknown) => choices.some((choice) => isSame(choice.value, value));
    const strays = values.filter((value) => value !== null && !isOffered(value));
    if (strays.length > 0) markdown`> “${strays.join("、")}”不在下面的选项里，没有采用。`;
    return values.filter(isOffered);
  }

  private show(field: FormField): void {
    showItem(field);
    if (!field.isOptional && isBlank(field.value)) this.lacking.push(field.label);
  }

  private showQuestions(key: string, questions: Question[]): void {
    showItem({ kind: "questions", key, questions, notes: [], settled: [] });
  }

  /** A question about how a table is read, such as the order of its dates, is answered to that table's reader. */
  private passOn(key: string, questions: Question[]): void {
    const keys = questions.map(
      ({ option, about }) =>
        this.ofReaders.find(({ question }) => question.option === option && question.about === about)?.key ??
        key,
    );
    for (const one of new Set([...keys, key]))
      this.showQuestions(
        one,
        questions.filter((_, i) => keys[i] === one),
      );
  }
}

/** Does some work. If that fails, `show` gets its question, or none: an earlier answer may be the cause. */
async function attempt<Result>(
  work: () => Promise<Result>,
  show: (asked: Question[]) => void,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof DataError && error.question)) {
      show([]);
      throw error;
    }
    const { text, question } = error;
    show([
      { ...question, examples: [...(text === question.text ? [] : [text]), ...(question.examples ?? [])] },
    ]);
    throw new Waiting();
  }
}
