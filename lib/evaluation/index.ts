export { binomialTest } from "./binomial-test";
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
  type FiveByTwoComparison,
  type FiveByTwoOptions,
  type McNemarComparison,
} from "./compare-models";
export {
  comparePredictions,
  type ComparePredictionsOptions,
  type PredictionComparison,
} from "./compare-predictions";
export { crossValPredict, type CrossValPredictOptions } from "./cross-val-predict";
export {
  crossValidate,
  type CrossValidateOptions,
  type CrossValidation,
  type MultiMetricCrossValidation,
} from "./cross-validate";
export { friedmanTest, type FriedmanOptions, type FriedmanTest } from "./friedman-test";
export { gridSearch, type GridSearchOptions, type SearchedModel } from "./grid-search";
export { mcNemarTest } from "./mcnemar-test";
export { accuracy } from "./metrics/accuracy";
export { averagePrecision } from "./metrics/average-precision";
export { balancedAccuracy } from "./metrics/balanced-accuracy";
export { brierScore } from "./metrics/brier-score";
export { calibrationCurve, type CalibrationCurve } from "./metrics/calibration-curve";
export { cohenKappa } from "./metrics/cohen-kappa";
export { confusionMatrix, type ConfusionMatrix } from "./metrics/confusion-matrix";
export { defineMetric, type DefineMetricOptions } from "./metrics/define-metric";
export { logLoss } from "./metrics/log-loss";
export type { Metric, ProbabilityMetric, Scoring } from "./metrics/metric";
export { f1, fbeta, precision, recall, type PrecisionRecallOptions } from "./metrics/precision-recall";
export { precisionRecallCurve, type PrecisionRecallCurve } from "./metrics/precision-recall-curve";
export { meanAbsoluteError, meanSquaredError, r2 } from "./metrics/regression";
export { rocAuc } from "./metrics/roc-auc";
export { rocCurve, type RocCurve } from "./metrics/roc-curve";
export { pairedTTest } from "./paired-t-test";
export { passAtK } from "./pass-at-k";
export type { MetricScores } from "./summary";
export { wilsonInterval, type Interval } from "./wilson-interval";
