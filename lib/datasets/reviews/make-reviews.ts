import { describe, InputError } from "../../core/errors";
import { checkBetween, checkChoice, checkInteger, checkOptions, checkSeed } from "../../core/options";
import { createRandom } from "../../core/random";
import { range } from "../../core/statistics";
import type { Dataset } from "../../core/types";
import { chinese } from "./chinese";
import { english } from "./english";
import type { Phrasebook, ReviewDomain, ReviewLanguage } from "./phrasebook";
import { writeReview } from "./write-review";

/** The generator is synchronous, so it cannot be interrupted; this many take a few seconds. */
const MAX_REVIEWS = 1_000_000;

export interface MakeReviewsOptions {
  /** How many reviews, up to 1,000,000. Default 100. */
  n?: number;
  /** The same seed gives the same reviews. */
  randomState?: number;
  /** The share of labels to flip, from 0 to 1. The texts stay the same. Default 0. */
  labelNoise?: number;
  /** Default "movie". */
  domain?: ReviewDomain;
  /** Default "en". */
  language?: ReviewLanguage;
  /** Texts that must not appear, such as a training set's, so that the reviews are certain to be new. */
  exclude?: readonly string[];
}

function phrasebook(where: string, language: ReviewLanguage): Phrasebook {
  checkChoice(where, "language", language, ["en", "zh"]);
  return language === "en" ? english : chinese;
}

/**
 * Distinct synthetic reviews in random order, half negative (0) and half positive (1) before any label
 * noise. Unlike real data there is always more, so a model's true accuracy can be measured. Negation and
 * mixed opinions keep a linear model on words and word pairs near 90%.
 *
 * @example
 * const train = makeReviews({ n: 800, randomState: 0, labelNoise: 0.15, language: "zh" });
 * const fresh = makeReviews({ n: 5000, randomState: 1, language: "zh", exclude: train.X });
 */
export function makeReviews(options: MakeReviewsOptions = {}): Dataset<string, number> {
  const where = "makeReviews";
  checkOptions(where, options, ["n", "randomState", "labelNoise", "domain", "language", "exclude"]);
  const { n = 100, randomState, labelNoise = 0, domain = "movie", language = "en", exclude = [] } = options;
  checkInteger(where, "n", n, 1, MAX_REVIEWS);
  checkSeed(where, randomState);
  checkBetween(where, "labelNoise", labelNoise, 0, 1);
  checkChoice(where, "domain", domain, ["movie", "restaurant"]);
  const book = phrasebook(where, language);
  if (!Array.isArray(exclude) || exclude.some((text) => typeof text !== "string")) {
    throw new InputError(where, `exclude is ${describe(exclude)}. Use an array of texts, such as train.X.`);
  }

  const random = createRandom(randomState);
  const y = random.shuffle(range(n).map((i) => i % 2));
  // Billions of reviews are possible, so a repeat is rare and redrawing it hardly alters the distribution.
  const taken = new Set<string>(exclude);
  const X = y.map((label) => {
    let text: string;
    do text = writeReview(book, domain, label, random);
    while (taken.has(text));
    taken.add(text);
    return text;
  });

  // Drawn last, so that the noise changes no text, and more noise flips the same rows and then others.
  for (const i of random.permutation(n).slice(0, Math.round(labelNoise * n))) y[i] = 1 - y[i];
  return { X, y, targetNames: ["negative", "positive"] };
}

/**
 * The adjectives that `makeReviews` uses for restaurants and never for films. None is part of another
 * word, so `text.includes(adjective)` finds the reviews that hold one.
 *
 * @example
 * restaurantAdjectives({ language: "en" }).includes("delicious"); // true
 */
export function restaurantAdjectives(options: Pick<MakeReviewsOptions, "language"> = {}): string[] {
  checkOptions("restaurantAdjectives", options, ["language"]);
  const { language = "en" } = options;
  const { aspects } = phrasebook("restaurantAdjectives", language).domains.restaurant;
  return [...new Set(aspects.flatMap((aspect) => aspect.ownAdjectives?.flat() ?? []))];
}
