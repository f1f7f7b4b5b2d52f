export { makeReviews, restaurantAdjectives, type MakeReviewsOptions } from "./reviews/make-reviews";
export type { ReviewDomain, ReviewLanguage } from "./reviews/phrasebook";
export { type Notice, type NoticeKind, noticesOf } from "./notices";
export { readTable } from "./read-table";
export type { ReadTableOptions } from "./table/options";
export {
  loadBreastCancer,
  loadCars,
  loadCo2,
  loadDigits,
  loadGapminder,
  loadIris,
  loadPenguins,
  loadPoems,
  loadSentences,
  loadWine,
} from "./loaders";
export { type TableDataset, toDataset, type ToDatasetOptions } from "./to-dataset";
