export { kNeighbors, kNeighborsRegressor } from "./k-neighbors";
export { decisionTree } from "./decision-tree";
