export { bootstrap } from "./bootstrap";
export { groupKFold, groupShuffleSplit, leaveOneGroupOut } from "./groups";
export { kFold, repeatedKFold } from "./k-fold";
export { leaveOneOut } from "./leave-one-out";
export { shuffleSplit } from "./shuffle-split";
export { repeatedStratifiedKFold, stratifiedKFold } from "./stratified-k-fold";
export { stratifiedShuffleSplit } from "./stratified-shuffle-split";
export { timeSeriesSplit } from "./time-series-split";
export { trainTestSplit } from "./train-test-split";
