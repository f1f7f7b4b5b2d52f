import { checkNumericRows, isSparse } from "../core/dataset";
import { firstIdenticalRows, packRows } from "../core/sparse-matrix";
import type { NumericRow, SparseRow } from "../core/types";
import { type DistanceMetric, neighborSearch, type Search } from "./neighbor-search";

/**
 * The same answers as `neighborSearch`, but sparse training rows that are copies of each other, as in a
 * bootstrap sample or among duplicated texts, are compared with a query only once.
 */
export function searchAmongCopies(where: string, X: NumericRow[], metric: DistanceMetric, k: number): Search {
  if (!isSparse(X[0])) return neighborSearch(where, X, metric, k);
  const copiesOf = new Map<number, number[]>();
  firstIdenticalRows(packRows(where, X as SparseRow[], checkNumericRows(where, X))).forEach((first, row) => {
    if (first === row) copiesOf.set(row, [row]);
    else if (copiesOf.get(first)!.length < k) copiesOf.get(first)!.push(row);
  });
  const groups = [...copiesOf.values()];
  if (groups.length > 0.9 * X.length || groups.length < k) return neighborSearch(where, X, metric, k);

  // The k nearest rows are all copies of the k nearest distinct rows.
  const search = neighborSearch(
    where,
    groups.map(([first]) => X[first]),
    metric,
    k,
  );
  return async (queries) => {
    const { indices, distances } = await search(queries);
    for (let start = 0; start < indices.length; start += k) {
      const candidates: { row: number; distance: number }[] = [];
      for (let t = start; t < start + k; t++) {
        for (const row of groups[indices[t]]) candidates.push({ row, distance: distances[t] });
      }
      candidates.sort((a, b) => a.distance - b.distance || a.row - b.row);
      for (let t = 0; t < k; t++) {
        indices[start + t] = candidates[t].row;
        distances[start + t] = candidates[t].distance;
      }
    }
    return { indices, distances };
  };
}
