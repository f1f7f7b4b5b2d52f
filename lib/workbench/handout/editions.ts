/** Which cells each edition holds. */
import { distance } from "fastest-levenshtein";
import type { Cell } from "../notebook/index";

export const EDITIONS = ["student", "teacher"] as const;
export type Edition = (typeof EDITIONS)[number];

const PRIVATE_ROLES = ["teacher", "solution"] as const;
export type Role = (typeof PRIVATE_ROLES)[number] | "exercise";

/** Tags are typed by hand, and a capital letter or a comma must not hand out the answers. */
function tagsOf(cell: Cell): string[] {
  return String(cell.metadata.tags ?? "")
    .toLowerCase()
    .split(/[\s,，]+/);
}

export function roleOf(cell: Cell): Role | undefined {
  const tags = tagsOf(cell).map((tag) => (tag === "check" ? "exercise" : tag));
  return ([...PRIVATE_ROLES, "exercise"] as const).find((role) => tags.includes(role));
}

export function isPrivate(cell: Cell): boolean {
  return PRIVATE_ROLES.some((role) => role === roleOf(cell));
}

export function isIn(edition: Edition, cell: Cell): boolean {
  return edition === "teacher" || !isPrivate(cell);
}

/** A tag that was probably meant to keep the cell from students, but does not. */
export function doubtfulTag(cell: Cell): string | undefined {
  if (isPrivate(cell)) return undefined;
  return tagsOf(cell).find(
    (tag) =>
      /^answers?$|答案|解答|教师/.test(tag) ||
      PRIVATE_ROLES.some((role) => tag.includes(role) || distance(tag, role) <= 2),
  );
}
