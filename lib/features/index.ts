export { ngramFeaturizer } from "./ngram-featurizer";
export { pipeline } from "./pipeline";
export { randomFeatureSubset } from "./random-feature-subset";
export { polynomialFeatures, type PolynomialFeaturesOptions } from "./polynomial-features";
export { selectKBest, type FittedSelection, type SelectKBestOptions } from "./select-k-best";
export { standardScaler, type FittedScaler, type StandardScalerOptions } from "./standard-scaler";
export { type ColumnPart, columnTransformer, type ColumnTransformerOptions } from "./column-transformer";
export { oneHotEncoder, type OneHotEncoderOptions } from "./one-hot-encoder";
export { simpleImputer, type SimpleImputerOptions } from "./simple-imputer";
