import { describe, InputError } from "../core/errors";
import { escapeMarkdown } from "./escape";
import { show } from "./output";

/**
 * Shows Markdown, so that a sentence can hold computed numbers. Written as a tagged template, the values
 * put into it stay plain text; called with a string, the whole string is Markdown.
 *
 * @example
 * markdown`准确率是 **${percent(0.94)}**。`;
 */
export function markdown(text: string | TemplateStringsArray, ...values: unknown[]): void {
  if (typeof text !== "string" && !Array.isArray(text?.raw)) {
    throw new InputError("markdown", `the text is ${describe(text)}. Use a string.`);
  }
  const parts = typeof text === "string" ? [text] : text.map((part, i) => part ?? text.raw[i]);
  const join = (write: (value: string) => string): string =>
    parts.reduce((joined, part, i) => joined + write(String(values[i - 1])) + part);
  show({ "text/markdown": join(escapeMarkdown), "text/plain": join((value) => value) });
}
