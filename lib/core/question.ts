import { InputError } from "./errors";

/** What only the user can know about their own data. It is asked only where the answer changes the result. */
export interface Question {
  /** The option that takes the answer, such as `"posLabel"`. */
  option: string;
  /** Where that option is a record, the key: `where: { filter: … }` has the option `"where"`, about `"filter"`. */
  about?: string;
  /** The question, in Chinese. */
  text: string;
  /** Each answer in Chinese, and the value that the option then takes. */
  choices: { label: string; value: unknown }[];
  /** A few cases that show why it is asked. They may quote the user's rows, so no report holds them. */
  examples?: string[];
}

/** A question with the code for each of its answers, for someone who is writing a cell. */
export function howToAnswer({ option, about, text, choices }: Question): string {
  const code = (value: unknown): string =>
    `{ ${option}: ${JSON.stringify(about === undefined ? value : { [about]: value })} }`;
  return `${text}${choices.map(({ label, value }) => `${label}：${code(value)}`).join("；")}。`;
}

/** A name or a value as a Chinese message quotes it. */
export function quote(value: unknown): string {
  const characters = [...String(value).slice(0, 100).replace(/\s+/g, " ").trim()];
  return `“${characters.slice(0, 40).join("")}${characters.length > 40 ? "…" : ""}”`;
}

/**
 * A fault in a user's own file or table. `message` is English, for a script; `text` is Chinese, for a cell or a
 * page, and names the place and what to do. Where an option would settle it, `question` asks for that option.
 *
 * @example
 * const error = await readTable("marks.csv").catch((error) => error);
 * if (error instanceof DataError) console.log(error.text);
 */
export class DataError extends InputError {
  constructor(
    where: string,
    problem: string,
    readonly text: string,
    readonly question?: Question,
  ) {
    super(where, problem);
  }

  /** What a cell shows in place of a traceback. */
  get forCell(): string[] {
    return [this.text, ...(this.question ? [howToAnswer(this.question)] : [])];
  }
}
