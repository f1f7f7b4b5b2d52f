import { formatCount, InputError, warn } from "../core/errors";
import type { Random } from "../core/random";
import type { Splitter } from "../core/types";
import { defineSplitter, holdOutEachFold } from "./define-splitter";
import { checkEnoughFor, readKFoldOptions, readRepeatedOptions } from "./fold-options";
import type { FoldSettings, KFoldOptions, RepeatedKFoldOptions } from "./fold-options";
import { describeSmall, findStrata, type Stratum } from "./strata";

/** The fold of each row. Places are dealt round the folds like cards, one class after another. */
function dealIntoFolds(strata: Stratum[], nRows: number, k: number, random: Random | undefined): Int32Array {
  const foldOf = new Int32Array(nRows);
  let dealt = 0;
  for (const { rows } of strata) {
    const folds = new Int32Array(rows.length);
    for (let i = 0; i < rows.length; i++) folds[i] = dealt++ % k;
    folds.sort();
    random?.shuffle(folds);
    for (let i = 0; i < rows.length; i++) foldOf[rows[i]] = folds[i];
  }
  return foldOf;
}

/** A class with fewer rows than folds draws a warning; if all are that small, nothing can be stratified. */
function checkClassSizes(where: string, strata: Stratum[], nFolds: number): void {
  const small = strata.filter(({ rows }) => rows.length < nFolds);
  if (small.length === 0) return;
  if (small.length === strata.length) {
    const largest = strata.reduce((most, { rows }) => Math.max(most, rows.length), 0);
    const advice = largest > 1 ? `${largest} rows. Use ${largest} or fewer, or` : "1 row. Use";
    throw new InputError(
      where,
      `nSplits is ${formatCount(nFolds)}, but the largest class has only ${advice} kFold(), which also ` +
        "suits labels that are quantities.",
    );
  }
  warn(
    where,
    `nSplits is ${nFolds}, but ${describeSmall(small)}, so some test folds will lack a class. ` +
      "Use fewer folds, or merge rare classes.",
    `small classes ${JSON.stringify(small.map(({ label }) => label))}`,
  );
}

function stratifiedFolds(where: string, { nFolds, nRepeats, startRandom }: FoldSettings): Required<Splitter> {
  return defineSplitter(where, ({ y }) => {
    checkEnoughFor(where, nFolds, y.length, "row");
    const strata = findStrata(where, y);
    checkClassSizes(where, strata, nFolds);
    // In order of first appearance, so that renaming the classes does not change the folds.
    strata.sort((a, b) => a.rows[0] - b.rows[0]);
    return {
      nSplits: nFolds * nRepeats,
      *splits() {
        const random = startRandom();
        for (let repeat = 0; repeat < nRepeats; repeat++) {
          yield* holdOutEachFold(dealIntoFolds(strata, y.length, nFolds, random), nFolds);
        }
      },
    };
  });
}

/**
 * k-fold cross-validation in which every fold has the class shares of the whole data set, as nearly as whole
 * rows allow. It is the usual choice for classification.
 *
 * @example
 * const iris = loadIris();
 * const [first] = stratifiedKFold({ nSplits: 10, shuffle: true, randomState: 0 }).split(iris);
 * range(3).map((label) => first.test.filter((i) => iris.y[i] === label).length); // [5, 5, 5]
 */
export function stratifiedKFold(options: KFoldOptions = {}): Required<Splitter> {
  return stratifiedFolds("stratifiedKFold", readKFoldOptions("stratifiedKFold", options));
}

/**
 * Stratified k-fold cross-validation p times over, shuffled anew each time.
 *
 * @example
 * repeatedStratifiedKFold({ nSplits: 10, nRepeats: 10, randomState: 0 }).getNSplits(loadIris()); // 100
 */
export function repeatedStratifiedKFold(options: RepeatedKFoldOptions = {}): Required<Splitter> {
  const where = "repeatedStratifiedKFold";
  return stratifiedFolds(where, readRepeatedOptions(where, options));
}
