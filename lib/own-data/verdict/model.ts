import { checkpoint } from "../../core/cancellation";
import { argmax, mean, quantile } from "../../core/statistics";
import type { NumericRow, Split } from "../../core/types";
import { columnTransformer } from "../../features/column-transformer";
import { ngramFeaturizer, tokenize } from "../../features/ngram-featurizer";
import { oneHotEncoder } from "../../features/one-hot-encoder";
import { pipeline } from "../../features/pipeline";
import { simpleImputer } from "../../features/simple-imputer";
import { standardScaler } from "../../features/standard-scaler";
import { hasHugeOnes } from "../../inference/huge-errors";
import { logisticRegression } from "../../models/logistic-regression";
import { ridge } from "../../models/ridge";
import { type Column, gather } from "../audit/column";
import { typical } from "../audit/one-column-model";
import type { MetricName } from "./result";

/** Rows are encoded so many at a time, which lets an interrupt through and keeps few copies in memory. */
const BATCH = 500;
const HUBER_ROUNDS = 3;
/** The largest of very many errors is too rare to matter. It is sought in so many training rows for a test row. */
const SOUGHT_IN = 3;
/** A guess may leave the training labels' range by this share of it: enough for a steady trend, cut at 70%. */
const OVERSHOOT = 0.5;

/** What the model is to predict, and how it is judged. */
export interface Problem {
  metric: MetricName;
  target: number[];
  /** For a series, the label's previous value. The baseline knows it, so the model is told it too. */
  previous?: (number | null)[];
}

/** A guess for each test row. `hugeMiss` is the largest error on training rows, where a few of those are huge. */
export interface Guessed {
  guesses: number[];
  hugeMiss?: number;
}

type Input = Pick<Column, "role" | "cells" | "numbers">;

/** Numbers are filled in and scaled, categories one-hot, a text its words and pairs: all learned from `train`. */
async function encodeRows(inputs: Input[], { train, test }: Split): Promise<NumericRow[][]> {
  const rowsOf = (rows: number[]) =>
    rows.map((row) => inputs.map(({ cells, numbers }) => (numbers ?? cells)[row]));
  const kinds = inputs.map(({ role, numbers }) =>
    role === "text" ? "text" : numbers ? "number" : "category",
  );
  const all = (kind: string): number[] => kinds.flatMap((own, j) => (own === kind ? [j] : []));
  const fill = simpleImputer({ strategy: "median", addIndicator: true, keepEmptyFeatures: true });
  const fitted = await columnTransformer([
    ["numbers", pipeline(fill, standardScaler()), all("number")],
    ["categories", oneHotEncoder({ handleUnknown: "ignore" }), all("category")],
    ["text", ngramFeaturizer({ maxN: 2 }), all("text")[0] ?? []],
  ]).fit({ X: rowsOf(train), y: train.map(() => 0) });
  async function encode(rows: number[]): Promise<NumericRow[]> {
    const encoded: NumericRow[] = [];
    for (let start = 0; start < rows.length; start += BATCH) {
      await checkpoint();
      encoded.push(...fitted.transform(rowsOf(rows.slice(start, start + BATCH))));
    }
    return encoded;
  }
  return [await encode(train), await encode(test)];
}

/** Logistic regression. For balanced accuracy the best guess is the class that is most likely for its share. */
async function classify({ metric, target }: Problem, inputs: Input[], split: Split): Promise<number[]> {
  const [X, unseen] = await encodeRows(inputs, split);
  const model = await logisticRegression().fit({ X, y: split.train.map((row) => target[row]) });
  if (metric === "accuracy") return model.predict(unseen);
  const byClass = gather(split.train, (row) => target[row]);
  const sizes = model.classes.map((code) => byClass.get(code)!.length);
  return (await model.predictProba(unseen)).map(
    (row) => model.classes[argmax(row.map((p, k) => p / sizes[k]))],
  );
}

/** Ridge regression; for a series, of the change since the previous value. */
async function regress({ target, previous }: Problem, inputs: Input[], split: Split): Promise<Guessed> {
  const [X, unseen] = await encodeRows(inputs, split);
  const level = mean(split.train.map((row) => target[row]));
  const start = (row: number): number => previous?.[row] ?? level;
  const y = split.train.map((row) => target[row] - start(row));
  // With a column for every word, a light penalty would let it learn the training rows by heart.
  const learner = ridge({ alpha: inputs.some(({ role }) => role === "text") ? 10 : 1 });
  let model = await learner.fit({ X, y });
  // A few huge values pull least squares off all the rest. Huber's remedy: fit again with the misses clipped.
  for (let round = 0; round < HUBER_ROUNDS; round++) {
    const fits = await model.predict(X);
    const misses = fits.map((fit, i) => Math.abs(y[i] - fit));
    if (!hasHugeOnes(misses.length, (i) => misses[i])) break;
    const limit = 2 * quantile(misses, 0.5);
    model = await learner.fit({
      X,
      y: fits.map((fit, i) => fit + Math.max(-limit, Math.min(limit, y[i] - fit))),
    });
  }
  // Least squares aims at the mean, but absolute error is least at the median.
  const residuals = (await model.predict(X)).map((fit, i) => y[i] - fit);
  const shift = quantile(residuals, 0.5);
  const stride = Math.ceil(y.length / (SOUGHT_IN * split.test.length));
  const misses = residuals.filter((_, i) => i % stride === 0).map((residual) => Math.abs(residual - shift));
  // On a far-out feature a line errs without limit, and too rarely for a small test set to show it.
  const [least, most] = [quantile(y, 0), quantile(y, 1)];
  const margin = OVERSHOOT * (most - least);
  const bounded = (fit: number): number => Math.max(least - margin, Math.min(most + margin, fit + shift));
  return {
    guesses: (await model.predict(unseen)).map((fit, i) => start(split.test[i]) + bounded(fit)),
    hugeMiss: hasHugeOnes(misses.length, (i) => misses[i]) ? quantile(misses, 1) : undefined,
  };
}

/** The commonest class, or the median, of the training rows, for each test row. */
export function guessConstant({ metric, target }: Problem, { train, test }: Split): number[] {
  const guess = typical(
    train.map((row) => target[row]),
    metric !== "meanAbsoluteError",
  );
  return test.map(() => guess);
}

/** Fits a plain linear model of `columns` on the training rows, and gives its guess for each test row. */
export async function fitAndGuess(problem: Problem, columns: Column[], split: Split): Promise<Guessed> {
  const { metric, target, previous } = problem;
  const isQuantity = metric === "meanAbsoluteError";
  const train = split.train.filter((row) => previous?.[row] !== null);
  const hasWords = ({ cells }: Column): boolean =>
    train.some((row) => tokenize(String(cells[row] ?? "")).length > 0);
  const inputs: Input[] = columns.filter((column) => column.role !== "text" || hasWords(column));
  if (previous) inputs.push({ role: "number", cells: previous, numbers: isQuantity ? previous : undefined });
  if (inputs.length === 0 || train.every((row) => target[row] === target[train[0]]))
    return { guesses: guessConstant(problem, split) };
  const usable = { train, test: split.test };
  return isQuantity ? regress(problem, inputs, usable) : { guesses: await classify(problem, inputs, usable) };
}
