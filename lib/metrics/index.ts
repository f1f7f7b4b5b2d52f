export { accuracy } from "./accuracy";
export { averagePrecision } from "./average-precision";
export { balancedAccuracy } from "./balanced-accuracy";
export { brierScore } from "./brier-score";
export { calibrationCurve, type CalibrationCurve } from "./calibration-curve";
export { cohenKappa } from "./cohen-kappa";
export { confusionMatrix, type ConfusionMatrix } from "./confusion-matrix";
export { defineMetric, type DefineMetricOptions } from "./define-metric";
export { logLoss } from "./log-loss";
export type { Metric, ProbabilityMetric, Scoring } from "./metric";
export { f1, fbeta, precision, recall, type PrecisionRecallOptions } from "./precision-recall";
export { precisionRecallCurve, type PrecisionRecallCurve } from "./precision-recall-curve";
export {
  meanAbsoluteError,
  meanAbsolutePercentageError,
  meanPinballLoss,
  meanSquaredError,
  medianAbsoluteError,
  r2,
  rootMeanSquaredError,
} from "./regression";
export { rocAuc } from "./roc-auc";
export { rocCurve, type RocCurve } from "./roc-curve";
export { meanReciprocalRank, ndcg, recallAtK } from "./ranking";
export { bleu } from "./bleu";
export { rougeL } from "./rouge-l";
export { passAtK } from "./pass-at-k";
