import { checkpoint } from "../core/cancellation";
import { subset } from "../core/dataset";
import { describe, InputError } from "../core/errors";
import { fitEach } from "../core/fit-many";
import type { AnyLearner, AnyModel } from "../core/loose-types";
import { startTask } from "../core/progress";
import type { Dataset, Split } from "../core/types";

/**
 * The definition of resampling: for each split, fit a new model on the training rows and on nothing else.
 * Use each model before asking for the next. `label` names the progress bar.
 */
export async function* fitSplits(
  learner: AnyLearner,
  data: Dataset,
  splits: Iterable<Split> & { count?: number },
  label = "交叉验证",
): AsyncGenerator<{ split: Split; model: AnyModel }> {
  // A learner that fits many at once takes several training sets before it gives the first model.
  const waiting: Split[] = [];
  function* trainingSets(): Generator<Dataset> {
    for (const split of splits) {
      waiting.push(split);
      yield subset(data, split.train);
    }
  }
  const bar = startTask(label, splits.count);
  try {
    for await (const model of fitEach(learner, trainingSets())) {
      yield { split: waiting.shift()!, model: checkModel(model) };
      bar.advance();
      await checkpoint();
    }
  } finally {
    bar.end();
  }
}

/** Refuses what a home-made `fit` gave, if it cannot predict. */
export function checkModel(model: AnyModel): AnyModel {
  if (typeof model?.predict === "function") return model;
  throw new InputError(
    "the learner",
    `fit() gave ${describe(model)}. It must give an object with predict().`,
  );
}
