/** What a notebook that was made from a course file stores about it. */

/** Its key in the notebook's metadata. */
export const COURSE_MARK = "evalbook_course";

/** Which of a lesson a course took, by the full lesson's numbers. A list is unset if it took all, in order. */
export interface Choice {
  /** The course's. */
  title: string;
  /** The lesson's title in its own notebook, by which work and marks know it under any number and title. */
  origin?: string;
  sections?: number[];
  exercises?: number[];
}

export interface CourseMark extends Choice {
  version: 1;
  teacher: string;
  /** What readers' work is stored under. It outlives a change of the lesson's number. */
  key: string;
}

/** A stored choice, which may come from a student's file. */
export function choiceIn(stored: unknown): Choice | undefined {
  const { title, origin, sections, exercises } = Object(stored);
  const numbers = (list: unknown) => (Array.isArray(list) ? list.slice(0, 99).map(Number) : undefined);
  if (typeof title !== "string") return undefined;
  return {
    title,
    origin: typeof origin === "string" ? origin : undefined,
    sections: numbers(sections),
    exercises: numbers(exercises),
  };
}

export function courseMarkOf({ metadata }: { metadata: Record<string, unknown> }): CourseMark | undefined {
  const { version, teacher = "", key } = Object(metadata[COURSE_MARK]);
  const choice = version === 1 ? choiceIn(metadata[COURSE_MARK]) : undefined;
  return choice && { ...choice, version, teacher: String(teacher), key: String(key) };
}

export function bylineOf({ title, teacher }: { title: string; teacher: string }): string {
  return [title, teacher].filter(Boolean).join(" · ");
}

/** A heading as text. A course file's title stands in it with its signs escaped. */
export function unescaped(heading: string): string {
  return heading.replace(/(?:<span>)?&#(\d{2,3});(?:<\/span>)?/g, (_, code) => String.fromCharCode(code));
}

/** The number that a lesson's title opens with. */
export const LESSON_NUMBER = /^第\s*(\d+)\s*[课讲][\s：:]*/;
