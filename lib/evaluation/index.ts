export {
  bootstrapEstimate,
  type BootstrapEstimate,
  type BootstrapEstimateOptions,
} from "./bootstrap-estimate";
export { crossValPredict, type CrossValPredictOptions } from "./cross-val-predict";
export { crossValidate, type CrossValidateOptions } from "./cross-validate";
export { gridSearch, type GridSearchOptions, type SearchedModel } from "./grid-search";
export type { CrossValidation, MetricScores, MultiMetricCrossValidation } from "./summary";
