import type { Question } from "../../core/question";

/** What an evaluation has to tell and to ask. Only a question's examples may quote a row. */
export class Notes {
  readonly conditions: string[] = [];
  readonly questions: Question[] = [];
  /** The models whose verdicts wait for an answer. */
  readonly waiting = new Set<string>();

  tell(condition: string): void {
    this.conditions.push(condition);
  }

  ask(question: Question, affected: readonly { name: string }[]): void {
    this.questions.push(question);
    for (const { name } of affected) this.waiting.add(name);
  }
}

/** How many cases a question shows. */
export const EXAMPLES = 5;
