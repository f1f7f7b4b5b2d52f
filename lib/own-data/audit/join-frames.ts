import { findColumn, tidyName } from "../../core/column-names";
import type { DataFrame } from "../../core/danfo";
import { type Cell, cellsOf, timesOf } from "../read/frame-columns";
import { type ColumnRoles, type ResolvedRoles, resolveRoles } from "../read/roles";

/** The columns that play a part, with the test frame's rows below the training frame's. */
export interface JoinedFrames {
  roles: ResolvedRoles;
  cells: Map<string, Cell[]>;
  /** The time column, as numbers that grow with time. */
  times?: (number | null)[];
  /** Each row's index in its own DataFrame. */
  index: (number | string)[];
  /** Where each row stood in the file, or in the two files one after the other. */
  positions: number[];
  nTrain: number;
  /** The training frame's columns that the test frame lacks. They are no features. */
  lacking: string[];
}

/** A spreadsheet turns 007 into 7, so where one file holds numbers, the other's zeros must not count. */
function withoutPadding(cells: Cell[]): Cell[] {
  if (!cells.some((cell) => typeof cell === "number")) return cells;
  return cells.map((cell) => (typeof cell === "string" && /^\d{1,15}$/.test(cell) ? Number(cell) : cell));
}

/** Joins the frames. The test frame may lack the label, and any feature that was not asked for by name. */
export function joinFrames(
  where: string,
  train: DataFrame,
  test: DataFrame | undefined,
  given: ColumnRoles,
): JoinedFrames {
  const all = resolveRoles(where, train.columns, given, test ? "train" : "data");
  const inTest = new Set(test?.columns.map((name) => tidyName(String(name))));
  const isLacking = (name: string): boolean => test !== undefined && !inTest.has(tidyName(String(name)));
  const lacking = given.features ? [] : all.features.filter(isLacking);
  const roles = { ...all, features: all.features.filter((name) => !lacking.includes(name)) };

  function both<T>(role: string, name: string, read: (frame: DataFrame, name: string) => T[]): (T | null)[] {
    if (!test) return read(train, name);
    if (role === "label" && isLacking(name)) return [...read(train, name), ...test.index.map(() => null)];
    return [...read(train, name), ...read(test, findColumn(where, role, name, test.columns, "test"))];
  }
  const cells = new Map<string, Cell[]>();
  for (const role of ["label", "text", "group", "time"] as const) {
    const name = roles[role];
    if (name !== undefined) cells.set(name, both(role, name, cellsOf));
  }
  for (const name of roles.features) cells.set(name, both("a feature", name, cellsOf));
  if (roles.group !== undefined) cells.set(roles.group, withoutPadding(cells.get(roles.group)!));
  const times =
    roles.time === undefined
      ? undefined
      : both("time", roles.time, (frame, name) => timesOf(where, frame, name));
  const index = [...train.index, ...(test?.index ?? [])];
  return {
    roles,
    cells,
    times,
    index,
    positions: index.map((_, row) => row),
    nTrain: train.values.length,
    lacking,
  };
}
