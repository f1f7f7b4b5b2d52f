export {
  bootstrapEstimate,
  type BootstrapEstimate,
  type BootstrapEstimateOptions,
} from "./bootstrap-estimate";
export {
  bootstrapInterval,
  type BootstrapInterval,
  type BootstrapIntervalOptions,
} from "./bootstrap-interval";
export {
  compareModels,
  type CompareModelsOptions,
  type CorrectedTComparison,
  type McNemarComparison,
} from "./compare-models";
export { crossValPredict, type CrossValPredictOptions } from "./cross-val-predict";
export {
  crossValidate,
  type CrossValidateOptions,
  type CrossValidation,
  type MultiMetricCrossValidation,
} from "./cross-validate";
export { gridSearch, type GridSearchOptions, type SearchedModel } from "./grid-search";
export { accuracy } from "./metrics/accuracy";
export { confusionMatrix, type ConfusionMatrix } from "./metrics/confusion-matrix";
export { defineMetric, type DefineMetricOptions } from "./metrics/define-metric";
export type { Metric, ProbabilityMetric, Scoring } from "./metrics/metric";
export { f1, precision, recall, type PrecisionRecallOptions } from "./metrics/precision-recall";
export { meanAbsoluteError, meanSquaredError, r2 } from "./metrics/regression";
export { rocAuc } from "./metrics/roc-auc";
export type { MetricScores } from "./summary";
export { wilsonInterval, type Interval } from "./wilson-interval";
