export { kNeighbors, kNeighborsRegressor } from "./k-neighbors";
