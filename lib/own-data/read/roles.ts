import { findColumn, toHalfWidth } from "../../core/column-names";
import { describe, InputError } from "../../core/errors";
import { DataError, quote } from "../../core/question";
import type { Cell } from "./frame-columns";

/** The part that each column of a table plays. Null is the same as leaving a role out. */
export interface ColumnRoles {
  /** The column to predict. */
  label: string;
  /** The column of free text, Chinese or English. */
  text?: string | null;
  /** The column that says whose row it is: a user, a patient, a device. */
  group?: string | null;
  /** The column of dates, or of numbers that grow with time. */
  time?: string | null;
  /** The other columns to predict from. By default all that have no role. */
  features?: string[];
  /** Columns that are never features. */
  ignore?: string[];
}

export interface ResolvedRoles {
  label: string;
  text?: string;
  group?: string;
  time?: string;
  features: string[];
}

/** The roles with each column's real name. The label can play no other part: that would be a leak. */
export function resolveRoles(
  where: string,
  columns: string[],
  roles: ColumnRoles,
  table?: string,
): ResolvedRoles {
  const find = (role: string, name: unknown): string => findColumn(where, role, name, columns, table);
  const label = find("label", roles.label);
  const [text, group, time] = (["text", "group", "time"] as const).map((role) =>
    roles[role] === undefined || roles[role] === null ? undefined : find(role, roles[role]),
  );
  const [listed, ignored = []] = (["features", "ignore"] as const).map((option) => {
    const names = roles[option];
    if (Array.isArray(names ?? [])) return names?.map((name) => find(`a name in ${option}`, name));
    throw new InputError(where, `${option} is ${describe(names)}. Use an array of column names.`);
  });
  const unassigned = columns.filter((name) => ![label, text, group, time].includes(name));
  const features = (listed ?? unassigned).filter((name) => !ignored.includes(name));
  if ([text, group, time, ...features].includes(label)) {
    throw new DataError(
      where,
      `"${label}" is the label, so it cannot be a feature, text, group or time too.`,
      `${quote(label)}是要预测的标签，不能同时作特征、文本、分组或时间。请给其中一个角色另选一列。`,
    );
  }
  return { label, text, group, time, features: [...new Set(features)].filter((name) => name !== text) };
}

/** A name without its case, width and spaces. */
function plainSpelling(name: string): string {
  return toHalfWidth(name)
    .toLowerCase()
    .replace(/[\s\u200b]/g, "");
}

/** Sets of labels that differ only in case, width or spaces, such as "Good" and "good ". */
export function similarLabels(labels: readonly Cell[]): string[][] {
  const spellings = new Map<string, string[]>();
  for (const label of new Set(labels)) {
    if (typeof label !== "string") continue;
    const key = plainSpelling(label);
    spellings.set(key, [...(spellings.get(key) ?? []), label]);
  }
  return [...spellings.values()].filter((list) => list.length > 1);
}
