export { makeReviews, restaurantAdjectives, type MakeReviewsOptions } from "./reviews/make-reviews";
export type { ReviewDomain, ReviewLanguage } from "./reviews/phrasebook";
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
