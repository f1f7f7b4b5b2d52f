/** Which cells each edition holds. JupyterLab hides the same ones from the projector. */
import { distance } from "fastest-levenshtein";
import type { Cell } from "./notebook";

export const EDITIONS = ["student", "teacher"] as const;
export type Edition = (typeof EDITIONS)[number];

const PRIVATE_ROLES = ["teacher", "solution"] as const;
export type Role = (typeof PRIVATE_ROLES)[number] | "exercise";

/** Tags are typed by hand, and a capital letter or a comma must not hand out the answers. */
function tagsOf(cell: Pick<Cell, "metadata">): string[] {
  return String(cell.metadata.tags ?? "")
    .normalize("NFKC")
    .toLowerCase()
    .split(/[\s,;、]+/);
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

/** The hidden role that a tag stands for: by its name, as a slip of the pen, or in other words. */
function hiddenRoleOf(tag: string): Role | undefined {
  const isSlip = (word: string, role: string) => distance(word, role) <= (word[0] === role[0] ? 2 : 1);
  return PRIVATE_ROLES.find(
    (role) => LOOK_ALIKES[role].test(tag) || tag.split(/[^a-z]+/).some((word) => isSlip(word, role)),
  );
}

export function roleOf(cell: Pick<Cell, "metadata">): Role | undefined {
  const tags = tagsOf(cell);
  const hidden = PRIVATE_ROLES.find((role) => tags.includes(role)) ?? tags.map(hiddenRoleOf).find(Boolean);
  return hidden ?? (tags.includes("exercise") || tags.includes("check") ? "exercise" : undefined);
}

export function isPrivate(cell: Cell): boolean {
  return PRIVATE_ROLES.some((role) => role === roleOf(cell));
}

export function isIn(edition: Edition, cell: Cell): boolean {
  return edition === "teacher" || !isPrivate(cell);
}

/** The tag that hides a cell, if it only looks like one of ours. */
export function lookAlikeTag(cell: Cell): string | undefined {
  const tags = tagsOf(cell);
  return PRIVATE_ROLES.some((role) => tags.includes(role)) ? undefined : tags.find(hiddenRoleOf);
}
