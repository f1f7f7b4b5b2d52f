export { ngramFeaturizer } from "./ngram-featurizer";
export { pipeline } from "./pipeline";
export { randomFeatureSubset } from "./random-feature-subset";
export { polynomialFeatures, type PolynomialFeaturesOptions } from "./polynomial-features";
export { selectKBest, type FittedSelection, type SelectKBestOptions } from "./select-k-best";
export { standardScaler, type FittedScaler, type StandardScalerOptions } from "./standard-scaler";
