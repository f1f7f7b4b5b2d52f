export {
  bootstrapEstimate,
  type BootstrapEstimate,
  type BootstrapEstimateOptions,
} from "./bootstrap-estimate";
export { crossValPredict, type CrossValPredictOptions } from "./cross-val-predict";
export {
  crossValidate,
  type CrossValidateOptions,
  type CrossValidation,
  type MultiMetricCrossValidation,
} from "./cross-validate";
export { gridSearch, type GridSearchOptions, type SearchedModel } from "./grid-search";
export type { MetricScores } from "./summary";
