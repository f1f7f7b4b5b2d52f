export { binomialTest } from "./binomial-test";
export {
  bootstrapInterval,
  type BootstrapInterval,
  type BootstrapIntervalOptions,
} from "./bootstrap-interval";
export {
  compareModels,
  type CompareModelsOptions,
  type CorrectedTComparison,
  type FiveByTwoComparison,
  type FiveByTwoOptions,
  type McNemarComparison,
} from "./compare-models";
export {
  comparePredictions,
  type ComparePredictionsOptions,
  type PredictionComparison,
} from "./compare-predictions";
export { friedmanTest, type FriedmanOptions, type FriedmanTest } from "./friedman-test";
export { holm } from "./holm";
export { mcNemarTest } from "./mcnemar-test";
export { pairedTTest } from "./paired-t-test";
export type { Interval } from "./interval";
export { wilcoxonTest } from "./wilcoxon-test";
export { wilsonInterval } from "./wilson-interval";
