import type { Random } from "../../core/random";
import { NEGATABLE, type Phrasebook, type ReviewDomain } from "./phrasebook";

/** How often each thing happens. Together they set how hard the reviews are to classify. */
const CHANCE = {
  opening: 0.4,
  /** One opinion for and one against. */
  mixed: 0.28,
  /** A mixed review that does not say which opinion prevails: without a closing, anyone must guess. */
  undecided: 0.55,
  thirdOpinion: 0.25,
  closing: 0.35,
  /** "Not good" for "bad": single words mislead, and word pairs do not. */
  negation: 0.15,
  /** A writer who prefers an aspect's own adjectives ("delicious"), where it has any. */
  specificWriter: 0.55,
  /** How often such a writer uses one. */
  ownAdjective: 0.85,
};

/**
 * One review by someone whose rating is `label`: perhaps a neutral opening, two or three opinions on
 * different aspects, and perhaps a closing verdict.
 */
export function writeReview(book: Phrasebook, domain: ReviewDomain, label: number, random: Random): string {
  const { aspects, openings, closings } = book.domains[domain];
  const happens = (chance: number): boolean => random.random() < chance;
  const specific = happens(CHANCE.specificWriter);
  const unused = [...aspects];

  function opinion(polarity: number): string {
    const aspect = random.choice(unused);
    unused.splice(unused.indexOf(aspect), 1);
    const say = (modifiers: readonly string[], adjectives: readonly string[]): string =>
      random.choice(book.opinions)(aspect.noun, random.choice(modifiers), random.choice(adjectives));

    if (specific && aspect.ownAdjectives && happens(CHANCE.ownAdjective)) {
      return say(book.degrees, aspect.ownAdjectives[polarity]);
    }
    return happens(CHANCE.negation)
      ? say(book.negations, book.adjectives[1 - polarity].slice(0, NEGATABLE))
      : say(book.degrees, book.adjectives[polarity]);
  }

  const sentences: string[] = [];
  if (happens(CHANCE.opening)) sentences.push(random.choice(openings));
  if (happens(CHANCE.mixed)) {
    const both: [string, string] = [opinion(1 - label), opinion(label)];
    sentences.push(
      happens(CHANCE.undecided)
        ? book.sideBySide(...random.shuffle(both))
        : random.choice(book.contrasts)(...both),
    );
  } else {
    sentences.push(random.choice(book.agreements)(opinion(label), opinion(label)));
    if (happens(CHANCE.thirdOpinion)) sentences.push(opinion(label));
  }
  if (happens(CHANCE.closing)) sentences.push(random.choice(closings[label]));
  return book.punctuate(sentences);
}
