import { describe, expect, test } from "vitest";
import { makeReviews, restaurantAdjectives, sum } from "../../lib/index";
import { chinese } from "../../lib/datasets/reviews/chinese";
import { english } from "../../lib/datasets/reviews/english";

describe.each([
  { language: "en", book: english, sentence: /^([A-Z][A-Za-z,;]*( [A-Za-z,;]+)*\. ?)+$/ },
  { language: "zh", book: chinese, sentence: /^(\p{Script=Han}+[，。])+$/u },
] as const)("makeReviews in $language", ({ language, book, sentence }) => {
  test.each(["movie", "restaurant"] as const)("200,000 %s reviews are distinct and balanced", (domain) => {
    const { X, y } = makeReviews({ n: 200_000, randomState: 0, domain, language });
    expect(new Set(X).size).toBe(200_000);
    expect(sum(y)).toBe(100_000);
    expect(X.slice(0, 5000).filter((text) => !sentence.test(text))).toEqual([]);
  });

  test("there are 18 general adjectives of each polarity", () => {
    expect(book.adjectives.map((list) => list.length)).toEqual([18, 18]);
    expect(new Set(book.adjectives.flat()).size).toBe(36);
  });

  test("searching for a restaurant adjective finds no other wording", () => {
    const special = restaurantAdjectives({ language });
    const { aspects, openings, closings } = book.domains.restaurant;
    const other = [
      ...makeReviews({ n: 3000, randomState: 0, language }).X,
      ...aspects.map(({ noun }) => noun),
      ...openings,
      ...closings.flat(),
    ].join("\n");
    expect(special.filter((word) => other.includes(word))).toEqual([]);

    const used = makeReviews({ n: 3000, randomState: 0, language, domain: "restaurant" }).X.join("\n");
    expect(special.filter((word) => !used.includes(word))).toEqual([]);
  });
});

test("a seed fixes the reviews, and no seed does not", () => {
  expect(makeReviews({ randomState: 1 })).toEqual(makeReviews({ randomState: 1 }));
  expect(makeReviews({ randomState: 1 }).X).not.toEqual(makeReviews({ randomState: 2 }).X);
  expect(makeReviews().X).not.toEqual(makeReviews().X);
});

test("label noise flips exactly its share of the labels and changes no text", () => {
  const clean = makeReviews({ n: 800, randomState: 3 });
  const noisy = makeReviews({ n: 800, randomState: 3, labelNoise: 0.15 });
  expect(noisy.X).toEqual(clean.X);
  expect(noisy.y.filter((label, i) => label !== clean.y[i])).toHaveLength(120);
});

test("excluded texts never appear, even under the seed that made them", () => {
  const first = makeReviews({ n: 500, randomState: 0 });
  const second = makeReviews({ n: 500, randomState: 0, exclude: first.X });
  expect(new Set([...first.X, ...second.X]).size).toBe(1000);
});

test.each([
  [{ n: 1e9 }, "n is 1000000000. Use a whole number from 1 to 1,000,000."],
  [{ n: 0 }, "n is 0."],
  [{ labelNoise: 15 }, "labelNoise is 15. Use a number from 0 to 1."],
  [{ domain: "film" }, 'domain is "film". Use "movie" or "restaurant".'],
  [{ language: "中文" }, 'language is "中文". Use "en" or "zh".'],
  [{ randomState: -1 }, "randomState is -1."],
  [{ exclude: { X: [] } }, "Use an array of texts, such as train.X."],
  [{ label_noise: 0.1 }, 'Did you mean "labelNoise"?'],
])("%j is refused", (options, message) => {
  expect(() => makeReviews(options as never)).toThrow(message);
});
