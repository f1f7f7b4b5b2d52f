import { describe, InputError } from "../core/errors";
import { html } from "../core/html";
import { checkOptions } from "../core/options";
import { htmlBundle, show } from "./output";

export interface Quiz {
  question: string;
  /** From 2 to 8. They are lettered A, B, C, … */
  options: readonly string[];
  /** The right option: its index, from 0, or its text. */
  answer: number | string;
  /** For each option, why it is right or wrong. */
  why: readonly string[];
}

const LETTERS = "ABCDEFGH";
const isText = (value: unknown): boolean => typeof value === "string" && value.trim() !== "";

function refuse(problem: string): never {
  throw new InputError("quiz", problem);
}

/**
 * Shows a question for practice. A click on an option tells whether it is right, and why. Tag the cell `figure`,
 * so that its source, which holds the answer, is folded.
 *
 * @example
 * quiz({
 *   question: "10 折交叉验证里，每个样本被测试几次？",
 *   options: ["1 次", "9 次"],
 *   answer: 0,
 *   why: ["每个样本只属于一折。", "9 是它参与训练的次数。"],
 * });
 */
export function quiz(spec: Quiz): void {
  checkOptions("quiz", spec, ["question", "options", "answer", "why"]);
  const { question, options, answer, why } = spec;
  if (!isText(question)) refuse(`question is ${describe(question)}. Use a sentence.`);
  if (!Array.isArray(options) || options.length < 2 || options.length > 8 || !options.every(isText)) {
    refuse(`options is ${describe(options)}. Use a list of 2 to 8 texts.`);
  }
  if (!Array.isArray(why) || why.length !== options.length || !why.every(isText)) {
    refuse(`why is ${describe(why)}. Use a list of ${options.length} reasons, one for each option.`);
  }
  const right = typeof answer === "string" ? options.indexOf(answer) : answer;
  if (!Number.isInteger(right) || right < 0 || right >= options.length) {
    refuse(
      `answer is ${describe(answer)}. Use an index from 0 to ${options.length - 1}, or an option's text.`,
    );
  }

  // A <details> needs no script, so it works in an untrusted notebook and in a chat app's preview.
  const choices = options.map((option, i) => {
    const [kind, verdict] = i === right ? ["right", "✓ 对。"] : ["wrong", "✗ 不对。"];
    const summary = html`<summary><span class="evalbook-letter">${LETTERS[i]}.</span> <span>${option}</span></summary>`;
    const reason = html`<p><strong>${verdict}</strong>${why[i]}</p>`;
    return html`<details class="evalbook-option evalbook-${kind}">${summary}${reason}</details>`;
  });
  const box = html`<div class="evalbook-quiz"><p class="evalbook-question">${question}</p>${choices}</div>`;
  show(htmlBundle(box, [question, ...options.map((option, i) => `${LETTERS[i]}. ${option}`)].join("\n")));
}
