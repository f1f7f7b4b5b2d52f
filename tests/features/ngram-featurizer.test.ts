import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { tokenize } from "../../lib/features/ngram-featurizer";
import { ngrams } from "../../lib/features/terms";
import { loadSentences, ngramFeaturizer, range } from "../../lib/index";
import expected from "../reference/expected/learners.json";
import { useFakeHost } from "../support/fake-host";

const kernel = useFakeHost();
const fit = (X, options = {}) => ngramFeaturizer(options).fit({ X, y: X.map(() => 0) });
const termsOf = (featurizer, text) =>
  featurizer.transform([text])[0].indices.map((j) => featurizer.vocabulary[j]);

test.each(expected.featurizer)(
  "maxN $maxN and minDf $minDf give CountVectorizer's columns and rows",
  async ({ maxN, minDf, size, digest }) => {
    const texts = ["imdb", "yelp"].flatMap((source) => loadSentences({ source }).X);
    const { vocabulary, transform } = await fit(
      texts.filter((_, i) => i % 2 === 0),
      { maxN, minDf },
    );
    const lines = [...vocabulary, ...transform(texts).map(({ indices }) => indices.join())];
    expect(vocabulary).toHaveLength(size);
    expect(createHash("sha256").update(lines.join("\n")).digest("hex")).toBe(digest);
  },
);

test("Chinese needs no spaces, and keeps one-character words", async () => {
  const { vocabulary } = await fit(["不好，差", "3D版"]);
  expect(vocabulary).toEqual(["3d", "3d 版", "不", "不好", "好", "好差", "差", "版"]);
  expect(tokenize("𠮷野家😀の")).toEqual(["𠮷", "野", "家", "の"]);
});

test("case, full-width forms and curly apostrophes make no difference", () => {
  expect(tokenize("ＧＯＯＤ！　Ｄｏｎ’ｔ　１０　CAFÉ")).toEqual(["good", "don't", "10", "café"]);
});

test("a text's columns are the n-grams of what tokenize gives, in any script", async () => {
  const tricky = fc.string({ unit: fc.constantFrom(..."aAzZ09''  .-_@[`{é好Ａ’áİ") });
  const texts = fc.array(fc.oneof(tricky, fc.string(), fc.string({ unit: "grapheme" })), { maxLength: 5 });
  const property = fc.asyncProperty(texts, fc.integer({ min: 1, max: 3 }), async (more, maxN) => {
    const X = ["İstanbul isn't 很好看的 3D ǅ ΟΔΟΣ", ...more];
    const featurizer = await fit(X, { maxN });
    for (const text of X) {
      expect(new Set(termsOf(featurizer, text))).toEqual(new Set(ngrams(tokenize(text), maxN)));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("the vocabulary has each term of minDf texts once and in order, and so has each row", async () => {
  const text = fc.array(fc.constantFrom("a", "a's", "ab", "b", "不", "好"), { maxLength: 8 });
  const texts = fc.array(
    text.map((tokens) => tokens.join(" ")),
    { maxLength: 8 },
  );
  const options = fc.record({ maxN: fc.integer({ min: 1, max: 4 }), minDf: fc.integer({ min: 1, max: 3 }) });
  const property = fc.asyncProperty(texts, options, async (more, { maxN, minDf }) => {
    const X = [...more, "b", "b", "b"];
    const byText = X.map((one) => new Set(ngrams(tokenize(one), maxN)));
    const isCommon = (term) => byText.filter((terms) => terms.has(term)).length >= minDf;
    const expected = [...new Set(byText.flatMap((terms) => [...terms]))].filter(isCommon).sort();
    const featurizer = await fit(X, { maxN, minDf });
    expect(featurizer.vocabulary).toEqual(expected);
    expect(featurizer.transform(X).map(({ indices }) => indices.map((j) => expected[j]))).toEqual(
      byText.map((terms) => expected.filter((term) => terms.has(term))),
    );
  });
  await fc.assert(property, { seed: 2, numRuns: 200 });
});

test("the vocabulary comes from the training texts alone, whatever was read before", async () => {
  await fit(["constructor and __proto__ came earlier"]);
  const featurizer = await fit(["good good constructor", ""]);
  expect(featurizer.vocabulary).toEqual(["constructor", "good", "good constructor", "good good"]);
  expect(termsOf(featurizer, "Good, and earlier")).toEqual(["good"]);
  expect(featurizer.transform([""])).toEqual([{ indices: [], size: 4 }]);
});

test("an array that was read before is read again after a change, or for another maxN", async () => {
  const X = ["not good", "bad"];
  const [words, pairs] = [await fit(X, { maxN: 1 }), await fit(X, { maxN: 2 })];
  const sizes = (featurizer) => featurizer.transform(X).map(({ indices }) => indices.length);
  expect([sizes(words), sizes(pairs)]).toEqual([
    [2, 1],
    [3, 1],
  ]);
  pairs.transform(X)[0].indices.length = 0;
  X[1] = "bad, not good";
  expect(sizes(pairs)).toEqual([3, 4]);
  X.pop();
  expect(sizes(pairs)).toEqual([3]);
});

test("a large vocabulary is in order too", async () => {
  const texts = range(1200).map((i) =>
    range(100)
      .map((j) => (((i * 100 + j) * 7919) % 120_011).toString(36))
      .join(" "),
  );
  const { vocabulary } = await fit(texts, { maxN: 1 });
  expect(vocabulary).toHaveLength(120_000);
  expect(vocabulary.join()).toBe(vocabulary.toSorted().join());
});

test("reading many texts can be interrupted", async () => {
  kernel.cell.abort(new Error("interrupted"));
  await expect(fit(range(20_000).map((i) => `review ${i}`))).rejects.toThrow("interrupted");
});

test("bad options and bad data get clear errors", async () => {
  expect(() => ngramFeaturizer({ maxn: 2 })).toThrow('Did you mean "maxN"?');
  expect(() => ngramFeaturizer({ maxN: 0 })).toThrow("maxN is 0");
  await expect(fit(["good", null])).rejects.toThrow("row 1 is null, but it must be a text");
  await expect(fit(["", "！？"])).rejects.toThrow("no training text has a word");
  await expect(fit(["good", "bad"], { minDf: 2 })).rejects.toThrow("Use a smaller minDf");
  const { transform } = await fit(["good"]);
  expect(() => transform("good")).toThrow("Use an array of texts");
});
