/**
 * Whether two exports of one name are of one lesson. No single sign tells: a lesson is edited between exports,
 * and a notebook copied from last week's has its cells' ids, and perhaps its title.
 */

/** Short digests. */
export interface Signs {
  title: string;
  /** Of the cells below the opening. */
  ids: string[];
  texts: string[];
  /** Of the exercises' first cells. */
  questions: string[];
}

export function isSigns(value: unknown): value is Signs {
  const { title, ids, texts, questions } = Object(value);
  return typeof title === "string" && [ids, texts, questions].every(Array.isArray);
}

const inBoth = (a: string[], b: string[]) => a.filter((one) => b.includes(one)).length;

/** It takes three of the four signs. */
export function isSameLesson(a: Signs, b: Signs): boolean {
  const agreements = [
    a.title === b.title,
    inBoth(a.ids, b.ids) >= Math.min(a.ids.length, b.ids.length) / 2,
    inBoth(a.texts, b.texts) > Math.max(a.texts.length, b.texts.length) / 2,
    inBoth(a.questions, b.questions) >= Math.min(a.questions.length, b.questions.length, 1),
  ];
  return agreements.filter(Boolean).length >= 3;
}
