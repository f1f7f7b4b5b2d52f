import { formatCount, InputError } from "../core/errors";
import type { Random } from "../core/random";
import { sum } from "../core/statistics";
import type { Split, Splitter } from "../core/types";
import { defineSplitter } from "./define-splitter";
import { repeatDraw } from "./shuffle-split";
import { readShuffleOptions, type ShuffleSplitOptions, type Sizes } from "./split-sizes";
import { describeSmall, findStrata, type Stratum } from "./strata";

/**
 * Shares `places` among the classes in proportion to their `counts`. Each gets its quota rounded down; the
 * places left over go to the largest remainders, and equal remainders draw lots.
 */
function apportion(counts: number[], places: number, random: Random): number[] {
  const total = sum(counts);
  const quotas = counts.map((count) => (count / total) * places);
  const shares = quotas.map(Math.floor);
  const byRemainder = new Map<number, number[]>();
  quotas.forEach((quota, c) => {
    const tied = byRemainder.get(quota % 1) ?? [];
    tied.push(c);
    byRemainder.set(quota % 1, tied);
  });

  let spare = places - sum(shares);
  for (const [, tied] of [...byRemainder].sort(([a], [b]) => b - a)) {
    if (spare <= 0) break;
    for (const c of random.shuffle(tied).slice(0, spare)) shares[c]++;
    spare -= tied.length;
  }
  return shares;
}

/** One hold-out split, made within each class and then put together. */
export function drawStratifiedSplit(strata: Stratum[], { nTrain, nTest }: Sizes, random: Random): Split {
  const counts = strata.map(({ rows }) => rows.length);
  const toTrain = apportion(counts, nTrain, random);
  const remaining = counts.map((count, c) => count - toTrain[c]);
  const toTest = apportion(remaining, nTest, random);

  const train: number[] = [];
  const test: number[] = [];
  strata.forEach(({ rows }, c) => {
    const shuffled = random.shuffle([...rows]);
    for (let i = 0; i < toTrain[c] + toTest[c]; i++) (i < toTrain[c] ? train : test).push(shuffled[i]);
  });
  return { train: random.shuffle(train), test: random.shuffle(test) };
}

/** The rows of each class, once it is clear that both sides have room for every class. */
export function strataToSplit(where: string, y: readonly unknown[], { nTrain, nTest }: Sizes): Stratum[] {
  const strata = findStrata(where, y);
  const single = strata.filter(({ rows }) => rows.length === 1);
  if (single.length > 0) {
    throw new InputError(
      where,
      `${describeSmall(single)}, but stratifying needs 2 of each, one for each side. ` +
        "Merge or remove rare classes, or split without stratifying.",
    );
  }
  if (Math.min(nTrain, nTest) < strata.length) {
    const [side, size] = nTest < strata.length ? ["test", nTest] : ["training", nTrain];
    throw new InputError(
      where,
      `there are ${formatCount(strata.length)} classes, but the ${side} set would have room for only ${size}. ` +
        `Choose a testSize that gives each side at least ${formatCount(strata.length)} rows.`,
    );
  }
  return strata;
}

/**
 * Repeated hold-out with stratified sampling: both sides of every split have the class shares of the whole
 * data set, as nearly as whole rows allow. By default 10 splits that test on 10%.
 *
 * @example
 * const iris = loadIris();
 * const [first] = stratifiedShuffleSplit({ testSize: 30, randomState: 0 }).split(iris);
 * range(3).map((label) => first.test.filter((i) => iris.y[i] === label).length); // [10, 10, 10]
 */
export function stratifiedShuffleSplit(options: ShuffleSplitOptions = {}): Required<Splitter> {
  const where = "stratifiedShuffleSplit";
  const settings = readShuffleOptions(where, options, { nSplits: 10, testSize: 0.1 });
  return defineSplitter(where, ({ y }) => {
    const sizes = settings.sizesFor(y.length);
    const strata = strataToSplit(where, y, sizes);
    return repeatDraw(settings, (random) => drawStratifiedSplit(strata, sizes, random));
  });
}
