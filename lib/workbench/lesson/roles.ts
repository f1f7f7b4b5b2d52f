/** What a cell is for. Nothing else reads tags: a `Lesson` and JupyterLab's extension both ask here. */
import { distance } from "fastest-levenshtein";
import type { Cell } from "./notebook";

const HIDING = ["teacher", "solution"] as const;
const TAGS = [
  ...HIDING,
  "exercise",
  "check",
  "written",
  "parameters",
  "figure",
  "python",
  "veiled",
  "timing",
  "projected",
  "required",
  "foundation",
  "groundwork",
] as const;

const SLIDE_MARKS = ["slide", "subslide", "fragment", "skip", "notes"] as const;

export type Tag = (typeof TAGS)[number];
export type HiddenRole = (typeof HIDING)[number];

export interface Roles {
  /** Its part in the homework or in the teacher's edition. The lesson's own text and code have none. */
  role?: HiddenRole | "exercise" | "check";
  /** Set if students do not get it. A hidden check has this and the role `check`. */
  hiddenAs?: HiddenRole;
  tags: Set<Tag>;
  /** Jupyter's own slide type. */
  slideMark?: (typeof SLIDE_MARKS)[number];
  /** What follows the colon in each tag `points:N`, as it was typed. */
  points: string[];
  /** What follows the colon in each tag `needs:…`. A course that lacks any of it leaves the cell out. */
  needs: string[];
  /** What hides it, if that is not one of our tags, and how to undo that. */
  lookAlike?: { what: string; remedy: string };
  /** A tag that means nothing here, and the one that may have been meant. */
  slip?: [typed: string, meant: Tag];
}

const words = (list: string) => `(?<![a-z])(?:${list})s?(?![a-z])`;

/** What people and other tools write for each hidden role. */
const LOOK_ALIKES = {
  teacher: new RegExp(
    "teacher|instructor|lecturer|^(?:hid(?:e|den)|remove)|no.?(?:export|student)|" +
      `${words("tutor|staff|grader|grading|rubric|notes|private|secret|hide|hidden|remove|exclude")}|` +
      "[教老讲講][师師]|助教|教案|[备備][注註课課]|[评評]分|[隐隱]藏|[删刪移]除|[私保机機]密|不(?:发|公开|导出|给)",
  ),
  solution: new RegExp(`(?<!re|dis)solution|answer|${words("soln?|ans")}|答案|[解详詳][答析解]|[题題考]解`),
};

const isSlipOf = (tag: Tag, typed: string): boolean =>
  typed.split(/[^a-z]+/).some((word) => distance(word, tag) <= (word[0] === tag[0] ? 2 : 1));

/** The hidden role that a tag stands for: by its name, as a slip of the pen, or in other words. */
function hiddenRoleOf(typed: string): HiddenRole | undefined {
  return HIDING.find((role) => LOOK_ALIKES[role].test(typed) || isSlipOf(role, typed));
}

/** Also as `Points = 3` or `point3`. It takes in all of "1,5" and "1 5", so that neither is read as 1. */
const POINTS = /(?<![^\s,;、])points?(?![a-z_]|-[a-z]) *[:=]? *([^\s,;、]*(?:[ ,;、]+\d+)*)/g;

/** A section of the same lesson by its number, one of its exercises, another lesson, or a section of that. */
export const NEEDS = String.raw`needs *: *(lesson\d+\.\d+|(?:lesson|exercise)?\d+)`;

export function rolesOf(metadata: Cell["metadata"]): Roles {
  // Tags are typed by hand, and a capital letter or a comma must not change what a cell is.
  const text = [metadata.tags ?? []].flat().join("\n").normalize("NFKC").toLowerCase();
  const points = Array.from(text.matchAll(POINTS), ([, worth]) => worth);
  const needs = Array.from(text.matchAll(new RegExp(NEEDS, "g")), ([, need]) => need);
  const typed = text.replace(POINTS, "").split(/[\s,;、]+/);
  const tags = new Set(TAGS.filter((tag) => typed.includes(tag)));
  const others = typed.filter((one) => !tags.has(one as Tag));

  const slideMark = SLIDE_MARKS.find((mark) => mark === Object(metadata.slideshow).slide_type);
  const named = HIDING.find((role) => tags.has(role)) ?? (slideMark === "notes" ? "teacher" : undefined);
  const alike = named ? undefined : others.find(hiddenRoleOf);
  // nbgrader's answer cell holds the instructor's solution, unless they say that it is a starter.
  const isGraded = !named && Object(metadata.nbgrader).solution === true && !tags.has("exercise");
  const hiddenAs = alike ? hiddenRoleOf(alike) : isGraded ? "solution" : named;
  const lookAlike = alike
    ? { what: `its tag "${alike}"`, remedy: "change the tag" }
    : isGraded
      ? { what: "its nbgrader metadata", remedy: 'tag it "exercise"' }
      : undefined;
  const [slip] = others.flatMap((one) =>
    TAGS.filter((tag) => !hiddenRoleOf(one) && distance(one, tag) <= 2).map((tag): Roles["slip"] => [
      one,
      tag,
    ]),
  );
  const role = tags.has("check") ? "check" : (hiddenAs ?? (tags.has("exercise") ? "exercise" : undefined));
  return { role, hiddenAs, tags, slideMark, points, needs, lookAlike, slip };
}
