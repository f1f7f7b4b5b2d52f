/** What a reader has told a tool, and what a change takes back. None of it is stored: it is about their file. */
import type { FormQuestion, FormQuestions } from "../../../../core/form";
import { type Block, isField, type Section } from "./sections";

/** A question of the library, which asks it no more once it is answered. */
export interface Asked {
  key: string;
  question: FormQuestion;
  /** Whether it only offers to change what was decided without asking. */
  isSettled: boolean;
  /** The index of the answer among its choices. */
  choice?: number;
  /** Counts of the answers given before it first came, and up to its own. */
  seenAt: number;
  answeredAt: number;
}

const isRival = (a: FormQuestion, b: FormQuestion) => a.option === b.option && a.about === b.about;
export const isSameQuestion = (a: FormQuestion, b: FormQuestion): boolean =>
  isRival(a, b) && a.text === b.text;

export class Answers {
  asked: Asked[] = [];
  private clock = 0;

  readonly values: Record<string, unknown> = {};
  /** The example's answers to questions. They are held back for one run, or the questions would never be seen. */
  private prepared: [key: string, options: Record<string, unknown>][] = [];

  constructor(example: Record<string, unknown> = {}) {
    for (const [key, value] of Object.entries(example)) {
      if (value?.constructor === Object) this.prepared.push([key, value as Record<string, unknown>]);
      else this.values[key] = value;
    }
  }

  /** Gives the example's answers to what has been asked. Tells whether the tool must run again. */
  givePrepared(): boolean {
    const prepared = this.prepared.splice(0);
    for (const [key, options] of prepared) {
      for (const asked of this.asked.filter((one) => one.key === key)) {
        const { option, about, choices } = asked.question;
        const holder = (about === undefined ? options : (options[option] ?? {})) as Record<string, unknown>;
        const given = JSON.stringify(holder[about ?? option]);
        const choice = choices.findIndex(({ value }) => JSON.stringify(value) === given);
        if (choice < 0) continue;
        this.choose(asked, choice);
        delete holder[about ?? option];
      }
      this.values[key] = options;
    }
    return prepared.length > 0;
  }

  /** As `runTool` takes them. */
  get all(): Record<string, unknown> {
    const all = { ...this.values };
    for (const { key, question, choice } of this.asked) {
      if (choice === undefined) continue;
      const { option, about, choices } = question;
      const options = (all[key] ?? {}) as Record<string, object>;
      const { value } = choices[choice];
      all[key] = {
        ...options,
        [option]: about === undefined ? value : { ...options[option], [about]: value },
      };
    }
    return all;
  }

  /** Takes in what a run has asked. An open question keeps its place for as long as it is asked. */
  hear(groups: FormQuestions[]): void {
    const heard = groups.flatMap(({ key, questions, settled }) =>
      [...questions, ...settled].map((question) => ({
        key,
        question,
        isSettled: settled.includes(question),
      })),
    );
    const current = new Set<Asked>();
    for (const one of heard) {
      let asked = this.asked.find((old) => old.key === one.key && isSameQuestion(old.question, one.question));
      if (!asked) this.asked.push((asked = { ...one, seenAt: this.clock, answeredAt: Infinity }));
      if (asked.choice === undefined) asked.question = one.question;
      current.add(asked);
    }
    this.asked = this.asked.filter((asked) => asked.choice !== undefined || current.has(asked));
  }

  /** With no choice, takes the answer back. Questions that came of the earlier answer go with it. */
  choose(asked: Asked, choice: number | undefined): void {
    this.asked = this.asked.filter((other) => {
      if (other === asked || other.key !== asked.key) return true;
      // Its choices set the same option, and know nothing of this answer.
      const isOutdated = other.choice === undefined && isRival(other.question, asked.question);
      return !isOutdated && other.seenAt < asked.answeredAt;
    });
    Object.assign(asked, { choice, answeredAt: choice === undefined ? Infinity : ++this.clock });
  }

  /** Takes back what rested on a block that has changed, and gives what can stay on the page. */
  takeBackAfter(changed: Block, sections: Section[]): Section[] {
    const order = sections.flatMap(({ blocks }) => blocks);
    const step = sections.findIndex(({ blocks }) => blocks.includes(changed));
    const isAbove = (block: Block) => order.indexOf(block) <= order.indexOf(changed);
    // How a table is read may be corrected without choosing the roles again: the tool checks them anew.
    const keepsFields = changed.kind === "questions" || changed.kind === "button";
    const stays = (block: Block, index: number): boolean => {
      if (isAbove(block)) return block.kind !== "problem";
      if (changed.kind === "files") return block.kind === "files";
      return (isField(block) || block.kind === "button") && (index === step || keepsFields);
    };
    const left = sections.map(({ title, blocks }, i) => ({
      title,
      blocks: blocks.filter((one) => stays(one, i)),
    }));
    const keys = left
      .flatMap(({ blocks }) => blocks)
      .flatMap((block) => ("key" in block && (block.kind !== "button" || isAbove(block)) ? [block.key] : []));
    // A run that stopped at a question did not show the fields below it.
    const shown = order.flatMap((block) => ("key" in block ? [block.key] : []));
    const isHiddenField = (key: string) => keepsFields && !shown.includes(key) && this.values[key] !== true;
    for (const key of Object.keys(this.values))
      if (!keys.includes(key) && !isHiddenField(key)) delete this.values[key];
    this.asked = this.asked.filter(({ key }) => keys.includes(key));
    return left;
  }
}
