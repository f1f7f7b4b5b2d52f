/** Where the pages that 放映 opens keep what is changed on a slide. It is cleared each time, or it would override the notebook. */
export const LAB_SLIDES_KEY = "evalbook:lab-slides";
