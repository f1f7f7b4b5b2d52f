import { tokenize } from "../../features/ngram-featurizer";
import { ngrams } from "../../features/terms";

/** The distinct words or Chinese characters of a text, and the pairs of neighbouring ones. */
export function termsOf(text: string): Set<string> {
  const tokens = tokenize(text);
  return new Set([...tokens, ...ngrams(tokens, 2)]);
}

/** A text without case, width, punctuation or spaces. */
export function essence(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, "");
}

/** The length of an essence in letters, of which a Chinese character is worth two. */
export function weightOf(letters: string): number {
  let weight = letters.length;
  for (let i = 0; i < letters.length; i++) if (letters.charCodeAt(i) >= 0x2e80) weight++;
  return weight;
}

export function countIn<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}
