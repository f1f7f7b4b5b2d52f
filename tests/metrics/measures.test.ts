import { describe, expect, test } from "vitest";
import * as lib from "../../lib/index";
import { collectWarnings, expectClose } from "../evaluation/helpers";
import reference from "../reference/expected/measures.json";

const { bleu, meanPinballLoss, meanReciprocalRank, ndcg, recallAtK, rougeL, wilcoxonTest } = lib;

test.each(reference.regression)(
  "regression as in scikit-learn: $name",
  ({ name, y, p, pinball, ...others }) => {
    const warnings = collectWarnings();
    expect(Object.keys(others), name).not.toEqual([]);
    for (const [metric, expected] of Object.entries(others)) expectClose(lib[metric](y, p), expected);
    for (const [alpha, expected] of pinball) expectClose(meanPinballLoss(y, p, { alpha }), expected);
    expect(warnings.some((text) => text.includes("no percentage"))).toBe(
      y.some((value, i) => value === 0 && p[i] !== 0),
    );
  },
);

test.each(reference.ranking)(
  "a search, against scikit-learn and every tied order: $name",
  ({ relevance, scores, at }) => {
    const warnings = collectWarnings();
    for (const { k, ...expected } of at) {
      expectClose(ndcg(relevance, scores, { k }), expected.ndcg);
      expectClose(recallAtK(relevance, scores, { k }), expected.recall);
      expectClose(meanReciprocalRank(relevance, scores, { k }), expected.mrr);
    }
    expectClose(ndcg(relevance, scores), at.at(-1).ndcg);
    expectClose(meanReciprocalRank(relevance, scores), at.at(-1).mrr);
    expect(warnings.length > 0).toBe(relevance.some((row) => row.every((value) => value === 0)));
  },
);

describe("generated text, against sacreBLEU and rouge-score", () => {
  const { settings, pairs, corpora } = reference.text;
  const written = (text) => text.replace(/ ?(\p{Script=Han}|!) ?/gu, "$1");
  const [references, candidates] = [
    pairs.map((pair) => pair.references.map(written)),
    pairs.map((pair) => written(pair.candidate)),
  ];

  test.each(pairs.map((pair, i) => [candidates[i], i]))("one text: %s", (candidate, i) => {
    settings.forEach((options, s) => expectClose(bleu(references[i], candidate, options), pairs[i].bleu[s]));
    expectClose(rougeL(references[i], candidate), pairs[i].rougeL);
  });

  test("many texts pool their counts for BLEU, and their scores for ROUGE-L", () => {
    for (const { from, to, bleu: expected } of corpora) {
      const part = [references.slice(from, to), candidates.slice(from, to)];
      settings.forEach((options, s) => expectClose(bleu(...part, options), expected[s]));
    }
    expectClose(rougeL(references, candidates), lib.mean(pairs.map((pair) => pair.rougeL)));
  });
});

test("Wilcoxon's test equals SciPy's, exact or not, with ties and zeros", () => {
  for (const { a, b, statistic, pValue } of reference.wilcoxon) {
    expect(wilcoxonTest(a, b).statistic).toBe(statistic);
    expectClose(wilcoxonTest(a, b).pValue, pValue);
  }
  for (const n of [3, 60])
    expect(wilcoxonTest(lib.range(n), lib.range(n))).toEqual({ statistic: 0, pValue: 1 });
});

test.each([
  [() => lib.medianAbsoluteError([], []), /no rows/],
  [() => lib.rootMeanSquaredError([1, NaN], [1, 2]), /yTrue\[1\] is NaN/],
  [() => meanPinballLoss([1], [1], { alpha: 90 }), /alpha is 90/],
  [() => ndcg([], []), /a row for each query/],
  [() => ndcg([1, 0], [0.3, 0.2]), /\[\[1, 0, 0\]\] for one query/],
  [() => ndcg([[1, 0]], [[0.3]]), /query 0, relevance has 2 documents, but scores has 1/],
  [() => ndcg([[-0.3, 0.2]], [[1, 0]]), /swapped/],
  [() => recallAtK([[1]], [[1]]), /k \(how many documents/],
  [() => bleu([], []), /a reference and a text/],
  [() => bleu(["甲"], ["甲", "乙"]), /1 references, but 2 candidates/],
  [() => rougeL([null], ["甲"]), /the reference at 0 is null/],
  [() => wilcoxonTest([], []), /two arrays of one length/],
])("bad input names its cause (%#)", (call, cause) => expect(call).toThrow(cause));
