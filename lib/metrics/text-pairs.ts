import { describe, InputError } from "../core/errors";

/** One right answer, or several. */
export type References = string | readonly string[];

/** A generated text and its right answers, as tokens. */
export interface TextPair {
  references: string[][];
  candidate: string[];
}

/** Each Chinese character is a token, and so is each word or number and each punctuation mark. Case counts. */
function tokensOf(text: string): string[] {
  return text.match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{M}\p{N}])+|\S/gu) ?? [];
}

/** Pairs one text with its references, or each of many texts with its own. */
export function textPairs(where: string, references: unknown, candidates: unknown): TextPair[] {
  const isOne = typeof candidates === "string";
  const [answers, texts] = isOne ? [[references], [candidates]] : [references, candidates];
  if (!Array.isArray(answers) || !Array.isArray(texts) || texts.length === 0) {
    const given = `${describe(references)} and ${describe(candidates)}`;
    throw new InputError(where, `it was given ${given}. Give a reference and a text, or an array of each.`);
  }
  if (answers.length !== texts.length) {
    const counts = `there are ${answers.length} references, but ${texts.length} candidates`;
    throw new InputError(where, `${counts}. Give one reference, or an array of them, for each candidate.`);
  }
  return texts.map((text, i) => {
    const own = [answers[i]].flat();
    const place = isOne ? "" : ` at ${i}`;
    if (typeof text !== "string")
      throw new InputError(where, `the candidate${place} is ${describe(text)}. Use a text.`);
    if (own.length === 0 || !own.every((answer) => typeof answer === "string")) {
      throw new InputError(
        where,
        `the reference${place} is ${describe(answers[i])}. Use a text, or an array of texts.`,
      );
    }
    return { references: own.map(tokensOf), candidate: tokensOf(text) };
  });
}
