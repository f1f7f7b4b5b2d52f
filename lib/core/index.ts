export type * from "./types";
export type { Random } from "./random";
export { DataFrame } from "./danfo";
export { subset } from "./dataset";
export { createRandom } from "./random";
export { argmax, mean, quantile, range, std, sum } from "./statistics";
export { loadTf } from "./tf";
export { DataError, type Question } from "./question";
