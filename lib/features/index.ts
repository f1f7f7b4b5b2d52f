export { ngramFeaturizer } from "./ngram-featurizer";
export { pipeline } from "./pipeline";
export { randomFeatureSubset } from "./random-feature-subset";
