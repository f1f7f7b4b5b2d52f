export type ReviewDomain = "movie" | "restaurant";
export type ReviewLanguage = "en" | "zh";

/** Negative wording first, then positive, so that a label is an index. */
export type ByLabel = readonly [negative: readonly string[], positive: readonly string[]];

/** Something a reviewer judges, and the adjectives that suit only its kind, if there are any. */
export interface Aspect {
  noun: string;
  ownAdjectives?: ByLabel;
}

/** All the wording of one language. */
export interface Phrasebook {
  /** Adjectives that suit any aspect. The first `NEGATABLE` of each list also read well when negated. */
  adjectives: ByLabel;
  degrees: readonly string[];
  negations: readonly string[];
  /** Ways to give one opinion, from a noun and its adjective with a degree or a negation before it. */
  opinions: readonly ((noun: string, modifier: string, adjective: string) => string)[];
  /** Ways to join two opinions that agree. */
  agreements: readonly ((first: string, second: string) => string)[];
  /** Ways to concede one opinion and insist on another, which gives the review its label. */
  contrasts: readonly ((conceded: string, main: string) => string)[];
  /** Joins two opinions that disagree, favouring neither. */
  sideBySide(first: string, second: string): string;
  /** Makes one text of sentences that have no capitals or full stops yet. */
  punctuate(sentences: string[]): string;
  domains: Record<
    ReviewDomain,
    { aspects: readonly Aspect[]; openings: readonly string[]; closings: ByLabel }
  >;
}

export const NEGATABLE = 6;

/** The words of a list written with spaces between them. */
export function words(list: string): string[] {
  return list.trim().split(/\s+/);
}

/** Aspects of one kind, such as dishes, which share their adjectives. */
export function aspects(nouns: string, own?: { negative: string; positive: string }): Aspect[] {
  const ownAdjectives: ByLabel | undefined = own && [words(own.negative), words(own.positive)];
  return words(nouns).map((noun) => ({ noun, ownAdjectives }));
}
