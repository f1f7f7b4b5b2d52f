/**
 * Metrics of a search. `relevance` and `scores` have a row for each query and a column for each document, and
 * each metric is the mean over the queries. Documents with equal scores are taken in every order alike, so a
 * metric never depends on the order of the columns.
 */
import { describe, InputError, warn } from "../core/errors";
import { checkInteger, checkOptions } from "../core/options";
import { mean, range, sum } from "../core/statistics";
import { checkFinite } from "./metric";

type Rows = readonly (readonly number[])[];

/**
 * The share of a query's relevant documents (those above 0) that are among the first `k`.
 *
 * @example
 * recallAtK([[1, 0, 1, 0]], [[0.9, 0.8, 0.3, 0.1]], { k: 2 }); // 0.5
 */
export function recallAtK(relevance: Rows, scores: Rows, options: { k: number }): number {
  const k = cutOff("recallAtK", options, undefined);
  return meanOverQueries("recallAtK", relevance, scores, (ranked) => {
    const hits = byRank(ranked.map((tied) => tied.map(Math.sign)));
    return sum(hits.slice(0, k)) / sum(hits);
  });
}

/**
 * MRR: 1 if a query's first relevant document comes first, 1/2 if second, and so on. It is 0 beyond `k`.
 *
 * @example
 * meanReciprocalRank([[0, 1, 0], [1, 0, 0]], [[3, 2, 1], [3, 2, 1]]); // 0.75
 */
export function meanReciprocalRank(relevance: Rows, scores: Rows, options: { k?: number } = {}): number {
  const k = cutOff("meanReciprocalRank", options, Infinity);
  return meanOverQueries("meanReciprocalRank", relevance, scores, (ranked) => {
    let [rank, stillLooking, expected] = [1, 1, 0];
    for (const tied of ranked) {
      const relevant = sum(tied.map(Math.sign));
      for (let left = tied.length; left > 0 && rank <= k; left--, rank++) {
        const foundHere = (stillLooking * relevant) / left;
        expected += foundHere / rank;
        stillLooking -= foundHere;
      }
      if (relevant > 0) break;
    }
    return expected;
  });
}

/**
 * Normalised discounted cumulative gain. Each of the first `k` documents earns its relevance, divided by
 * log₂(rank + 1), and the sum is compared with that of the best order. It is scikit-learn's `ndcg_score`.
 *
 * @example
 * ndcg([[0, 1, 0]], [[3, 2, 1]]); // about 0.631
 */
export function ndcg(relevance: Rows, scores: Rows, options: { k?: number } = {}): number {
  const k = cutOff("ndcg", options, Infinity);
  const dcg = (gains: number[]): number => sum(gains.slice(0, k).map((gain, i) => gain / Math.log2(i + 2)));
  return meanOverQueries("ndcg", relevance, scores, (ranked) => {
    const best = ranked.flat().sort((a, b) => b - a);
    return dcg(byRank(ranked)) / dcg(best);
  });
}

/** The relevance at each rank. Tied documents share theirs. */
function byRank(ranked: number[][]): number[] {
  return ranked.flatMap((tied) => new Array<number>(tied.length).fill(mean(tied)));
}

/** One query's relevances from the highest score down, in lists of those whose scores are equal. */
function rankDocuments(relevance: readonly number[], scores: readonly number[]): number[][] {
  const order = range(scores.length).sort((a, b) => scores[b] - scores[a]);
  const ranked: number[][] = [];
  order.forEach((document, i) => {
    if (i === 0 || scores[document] !== scores[order[i - 1]]) ranked.push([]);
    ranked[ranked.length - 1].push(relevance[document]);
  });
  return ranked;
}

function meanOverQueries(
  where: string,
  relevance: Rows,
  scores: Rows,
  ofQuery: (ranked: number[][]) => number,
): number {
  checkQueries(where, relevance, scores);
  return mean(
    relevance.map((row, q) => {
      if (row.some((value) => value > 0)) return ofQuery(rankDocuments(row, scores[q]));
      warn(where, "a query has no relevant document, and counts as 0. Leave such queries out.");
      return 0;
    }),
  );
}

function cutOff(where: string, options: { k?: number } = {}, byDefault: number | undefined): number {
  checkOptions(where, options, ["k"]);
  const { k = byDefault } = options;
  if (k !== Infinity) checkInteger(where, "k (how many documents are looked at)", k, 1);
  return k!;
}

function checkQueries(where: string, relevance: Rows, scores: Rows): void {
  for (const [name, rows] of Object.entries({ relevance, scores })) {
    if (!Array.isArray(rows) || rows.length === 0 || !rows.every((row) => row?.length > 0 && row.map)) {
      const advice = "Give a row for each query, with a number for each document: [[1, 0, 0]] for one query.";
      throw new InputError(where, `${name} is ${describe(rows)}. ${advice}`);
    }
    rows.forEach((row, q) => checkFinite(where, `${name}[${q}]`, row));
  }
  if (relevance.length !== scores.length) {
    throw new InputError(
      where,
      `relevance has ${relevance.length} queries, but scores has ${scores.length}.`,
    );
  }
  relevance.forEach((row, q) => {
    if (row.length !== scores[q].length) {
      const counts = `relevance has ${row.length} documents, but scores has ${scores[q].length}`;
      throw new InputError(where, `for query ${q}, ${counts}. Give one of each for every document.`);
    }
    const negative = row.findIndex((value) => value < 0);
    if (negative === -1) return;
    const advice = "Use 0 for a document that is not relevant. Are the two arguments swapped?";
    throw new InputError(where, `relevance[${q}][${negative}] is ${row[negative]}. ${advice}`);
  });
}
