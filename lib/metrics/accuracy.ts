import { checkClassPair } from "./metric";

/**
 * The share of rows predicted correctly; the error rate is 1 minus this. It flatters a model when one
 * class is rare: compare it with `majorityClass()`, and look at the `confusionMatrix`.
 *
 * @example
 * accuracy([0, 1, 1, 0], [0, 1, 0, 0]); // 0.75
 */
export function accuracy<Label>(yTrue: readonly Label[], yPred: readonly Label[]): number {
  checkClassPair("accuracy", yTrue, yPred);
  let correct = 0;
  for (let i = 0; i < yTrue.length; i++) correct += +(yTrue[i] === yPred[i]);
  return correct / yTrue.length;
}
accuracy.greaterIsBetter = true;
accuracy.needs = "labels" as const;
// Kept out of its type, so that a parameter written `scoring = accuracy` takes other metrics too.
Object.assign(accuracy, { isAccuracy: true });
