export { kNeighbors, kNeighborsRegressor } from "./k-neighbors";
export { decisionTree } from "./decision-tree";
export { linearRegression, type LinearModel, type LinearRegressionOptions } from "./linear-regression";
export { majorityClass } from "./majority-class";
export { bernoulliNB, type BernoulliNBOptions } from "./bernoulli-nb";
export { gaussianNB, type GaussianNBOptions } from "./gaussian-nb";
export { logisticRegression } from "./logistic-regression";
export { ridge, type RidgeModel, type RidgeOptions } from "./ridge";
