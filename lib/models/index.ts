export { kNeighbors, kNeighborsRegressor } from "./k-neighbors";
export { decisionTree } from "./decision-tree";
export { linearRegression, type LinearModel, type LinearRegressionOptions } from "./linear-regression";
export { majorityClass } from "./majority-class";
export { logisticRegression } from "./logistic-regression";
export { ridge, type RidgeModel, type RidgeOptions } from "./ridge";
