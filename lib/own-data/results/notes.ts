import type { Question } from "../../core/question";

/** What an evaluation has to tell and to ask. Only a question's examples may quote a row. */
export class Notes {
  readonly handling: string[] = [];
  readonly conditions: string[] = [];
  readonly questions: Question[] = [];
  /** The models whose verdicts wait for an answer. */
  readonly waiting = new Set<string>();

  /** Something that was done to the data, in words that a thesis could use. */
  record(step: string): void {
    this.handling.push(step);
  }

  tell(condition: string): void {
    this.conditions.push(condition);
  }

  ask(question: Question, affected: readonly { name: string }[]): void {
    const { option, about } = question;
    if (!this.questions.some((asked) => asked.option === option && asked.about === about))
      this.questions.push(question);
    for (const { name } of affected) this.waiting.add(name);
  }
}

/** How many cases a question shows. */
export const EXAMPLES = 5;
