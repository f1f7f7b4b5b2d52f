import { joinTokens, tokenize } from "../features/tokenize";

/** The distinct words or Chinese characters of a text, and the pairs of neighbouring ones. */
export function termsOf(text: string): Set<string> {
  const tokens = tokenize(text);
  const terms = new Set(tokens);
  for (let i = 1; i < tokens.length; i++) terms.add(joinTokens([tokens[i - 1], tokens[i]]));
  return terms;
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
