import { checkpoint } from "../core/cancellation";
import { subset } from "../core/dataset";
import { fitEach, offers } from "../core/fit-many";
import type { AnyLearner, AnyModel } from "../core/loose-types";
import { startTask } from "../core/progress";
import type { Dataset, Split } from "../core/types";

export interface Round {
  split: Split;
  /** What `fit` gives on the split's training rows, if the learner has fitted it along with others. */
  batched?: AnyModel;
}

/** A learner that offers `fitMany` takes several training sets before it gives the first model. */
async function* inBatches(
  learner: AnyLearner,
  data: Dataset,
  splits: Iterable<Split>,
): AsyncGenerator<Round> {
  const waiting: Split[] = [];
  function* trainingSets(): Generator<Dataset> {
    for (const split of splits) {
      waiting.push(split);
      yield subset(data, split.train);
    }
  }
  for await (const batched of fitEach(learner, trainingSets())) yield { split: waiting.shift()!, batched };
}

function* oneByOne(splits: Iterable<Split>): Generator<Round> {
  for (const split of splits) yield { split };
}

/** Goes through the splits under a progress bar named `label`, and lets an interrupt through between them. */
export async function* eachSplit(
  learner: AnyLearner,
  data: Dataset,
  splits: Iterable<Split> & { count?: number },
  label = "交叉验证",
): AsyncGenerator<Round> {
  const bar = startTask(label, splits.count);
  try {
    for await (const round of offers(learner, "fitMany")
      ? inBatches(learner, data, splits)
      : oneByOne(splits)) {
      yield round;
      bar.advance();
      await checkpoint();
    }
  } finally {
    bar.end();
  }
}
