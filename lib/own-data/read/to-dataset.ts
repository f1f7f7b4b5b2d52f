import type { DataFrame } from "../../core/danfo";
import { describe, InputError, warn } from "../../core/errors";
import { checkChoice, checkOptions } from "../../core/options";
import { range } from "../../core/statistics";
import type { Dataset } from "../../core/types";
import { type Cell, cellsOf, checkFrame, placeOf, timesOf } from "./frame-columns";
import { type ColumnRoles, resolveRoles, similarLabels } from "./roles";

const WHERE = "toDataset";

export interface ToDatasetOptions extends ColumnRoles {
  /** The columns to predict from. By default none if `text` is given, otherwise all that have no role. */
  features?: string[];
  /** Leaves out the rows that have no label, or no time. By default such a row is an error. */
  dropIncomplete?: boolean;
}

/** A data set made from a table. */
export interface TableDataset<Row, Label> extends Dataset<Row, Label> {
  /** The columns in each row: the features, then the text. */
  featureNames: string[];
  /** Where each row stands in the table, from 0. */
  positions: number[];
  /** Each row's time, as a number that grows with time. */
  times?: number[];
}

/** A column is numbers throughout or text throughout, so that 105 and "105" are one value. */
function oneType(cells: Cell[]): Cell[] {
  const hasText = cells.some((cell) => typeof cell === "string");
  return hasText ? cells.map((cell) => (cell === null ? null : String(cell))) : cells;
}

/** A row whose group is unknown is a group of its own. */
function groupsOf(frame: DataFrame, group: string, positions: number[]): (string | number)[] {
  const cells = oneType(cellsOf(frame, group));
  const unknown = positions.filter((i) => cells[i] === null);
  if (unknown.length === 0) return positions.map((i) => cells[i]!);
  const place = placeOf(frame, unknown[0]);
  warn(
    WHERE,
    `"${group}" is missing in ${unknown.length} rows (first: ${place}). Each is a group of its own.`,
  );
  return positions.map((i) => String(cells[i] ?? `(missing: ${placeOf(frame, i)})`));
}

/**
 * Picks the label, features, text and groups of a table. A row of the result is a text if `text` is the only
 * input, an array if all features are numbers, and otherwise a record, for `columnTransformer`. It learns
 * nothing from the data: missing values stay null and categories stay text, for a pipeline to deal with on
 * training rows alone.
 *
 * @example
 * const frame = new DataFrame([["好吃", "u1", "好评"], ["太咸", "u2", "差评"]], { columns: ["评论", "用户", "标签"] });
 * toDataset(frame, { label: "标签", text: "评论", group: "用户" }).X; // ["好吃", "太咸"]
 */
// What a table holds is known only when it is read, and `any` lets the result go to any learner.
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export function toDataset<Row = any, Label = any>(
  frame: DataFrame,
  options: ToDatasetOptions,
): TableDataset<Row, Label> {
  checkFrame(WHERE, "the table", frame);
  checkOptions(WHERE, options, ["label", "features", "ignore", "text", "group", "time", "dropIncomplete"]);
  const { dropIncomplete = false } = options;
  checkChoice(WHERE, "dropIncomplete", dropIncomplete, [true, false]);
  const roles = resolveRoles(WHERE, frame.columns, options);
  const { label, text, group, time } = roles;
  const features = text !== undefined && !options.features ? [] : roles.features;
  const featureNames = text === undefined ? features : [...features, text];
  if (featureNames.length === 0) {
    throw new InputError(WHERE, "no column is left to predict from. Name some in features, or give text.");
  }

  const labels = oneType(cellsOf(frame, label));
  const times = time === undefined ? undefined : timesOf(WHERE, frame, time);
  const isComplete = (i: number): boolean => labels[i] !== null && times?.[i] !== null;
  const positions = range(labels.length).filter(isComplete);
  if (positions.length < labels.length && !(dropIncomplete && positions.length > 0)) {
    const first = labels.findIndex((_, i) => !isComplete(i));
    const advice = positions.length > 0 ? ", or leave them out with { dropIncomplete: true }" : "";
    throw new InputError(
      WHERE,
      `${placeOf(frame, first)} has no value in "${labels[first] === null ? label : time}" ` +
        `(${labels.length - positions.length} of ${labels.length} rows are incomplete). Fill them in${advice}.`,
    );
  }
  for (const spellings of similarLabels(labels).slice(0, 5)) {
    const list = spellings.map(describe).join(" and ");
    warn(WHERE, `the labels ${list} differ only in case, width or spaces, but count as different classes.`);
  }

  const columns = features.map((name) => oneType(cellsOf(frame, name)));
  if (text !== undefined) columns.push(cellsOf(frame, text).map((cell) => String(cell ?? "")));
  const allNumbers = columns.every((cells) => cells.every((cell) => typeof cell !== "string"));
  const rowAt = (i: number): unknown => {
    if (features.length === 0) return columns[0][i];
    if (allNumbers) return columns.map((cells) => cells[i]);
    return Object.fromEntries(featureNames.map((name, j) => [name, columns[j][i]]));
  };
  return {
    X: positions.map(rowAt) as Row[],
    y: positions.map((i) => labels[i]) as Label[],
    ...(group !== undefined && { groups: groupsOf(frame, group, positions) }),
    ...(times && { times: positions.map((i) => times[i]!) }),
    featureNames,
    positions,
  };
}
