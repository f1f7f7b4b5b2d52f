export { makeReviews, restaurantAdjectives, type MakeReviewsOptions } from "./reviews/make-reviews";
export type { ReviewDomain, ReviewLanguage } from "./reviews/phrasebook";
