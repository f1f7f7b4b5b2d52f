import { checkDataset } from "../core/dataset";
import { describe, InputError } from "../core/errors";
import { encodeLabels } from "../core/labels";
import { checkOptions } from "../core/options";
import { argmax } from "../core/statistics";
import type { Classifier, Dataset } from "../core/types";

const WHERE = "majorityClass";

/** A learner that takes rows and labels of any type. */
export interface MajorityClass {
  fit<Label>(data: Dataset<unknown, Label>): Promise<Classifier<unknown, Label>>;
  readonly task: "classification";
}

/**
 * The baseline that any classifier must beat: it ignores the rows and always predicts the commonest
 * training label, the smallest if there is a tie. Its probabilities are the classes' shares. This is
 * scikit-learn's `DummyClassifier`.
 *
 * @example
 * (await crossValidate(majorityClass(), loadIris())).mean; // about 0.333, one in three
 */
export function majorityClass(options: Record<string, never> = {}): MajorityClass {
  checkOptions(WHERE, options, []);
  return {
    task: "classification",
    async fit(data) {
      checkDataset(WHERE, data);
      const { classes, codes } = encodeLabels(WHERE, data.y);
      const counts = classes.map(() => 0);
      for (const code of codes) counts[code]++;
      const commonest = classes[argmax(counts)];
      return {
        classes,
        predict: async (X) => forEachRow(X, () => commonest),
        predictProba: async (X) => forEachRow(X, () => counts.map((count) => count / codes.length)),
      };
    },
  };
}

function forEachRow<T>(X: unknown[], answer: () => T): T[] {
  if (!Array.isArray(X)) throw new InputError(WHERE, `X is ${describe(X)}. Use an array of rows.`);
  return X.map(answer);
}
