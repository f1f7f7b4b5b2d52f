/** A series that was not declared as one: split at random and set beside a constant, any model of it wins. */
import { mean, range } from "../../core/statistics";
import { type AuditTable, errorOf, targetOf } from "../audit/audit-table";
import { type Column, makeColumn } from "../audit/column";
import { typical } from "../audit/one-column-model";
import { findPrevious } from "../audit/previous";
import type { Trial } from "./steps";
import { MIN_UNITS } from "./units";
import type { Evidence } from "./evidence";

/** Along a series, the previous label leaves less than this share of a constant's error. */
const SERIES_ERROR = 0.5;
/** Beside its neighbour on a smooth curve, a good model makes 1/√2 of the error. Along a walk it makes as much. */
const NO_BETTER = 0.85;
/** 1987, 198703 or 19870321. */
const CALENDAR = /^(1[789]|20)\d\d([01]\d([0-3]\d)?)?$/;

/** True if the values, leaving out repeats, nearly always step the same way. */
function isSorted(values: number[]): boolean {
  const steps = values.slice(1).map((value, i) => Math.sign(value - values[i]));
  return Math.abs(mean(steps.filter((step) => step !== 0))) >= 0.8;
}

/** The rows in the order of a column. */
const orderBy = (values: (number | null)[]): number[] =>
  range(values.length)
    .filter((row) => values[row] !== null)
    .sort((a, b) => values[a]! - values[b]!);

/** True if the rows were merely sorted by their label, or into a few blocks of classes. */
function isSortedByLabel(table: AuditTable, rows: number[]): boolean {
  const target = targetOf(table);
  const labels = rows.map((row) => target[row]);
  if (table.task === "regression") return isSorted(labels);
  return labels.filter((code, i) => code !== labels[i - 1]).length <= 3 * table.label.distinct;
}

/** The errors of the model, the previous label along `time`, and a constant, on the test rows. */
function errorsAlong(table: AuditTable, time: Column, { rows, guesses }: Trial): number[] {
  const target = targetOf(table);
  const constant = typical(target, table.task === "classification");
  const previous = findPrevious({ ...table, time })?.values ?? [];
  return [guesses, rows.map((row) => previous[row] ?? constant), rows.map(() => constant)].map((some) =>
    mean(rows.map((row, i) => errorOf(table, target[row], some[i]))),
  );
}

function losesToNeighbour(table: AuditTable, time: Column, trial: Trial): boolean {
  const [model, previous, constant] = errorsAlong(table, time, trial);
  return previous < SERIES_ERROR * constant && (time.role === "date" || model > NO_BETTER * previous);
}

/** True if the order of the rows in the file suggests a series, or groups. */
export function followsRowOrder({ table, positions }: Evidence, trial: Trial): boolean {
  if (table.time || table.group || isSortedByLabel(table, orderBy(positions))) return false;
  return losesToNeighbour(table, makeColumn("", "time", positions), trial);
}

/** A column that could be the time, along which the label hardly changes: a date, a year, or a running number. */
export function unnamedTime(evidence: Evidence, trial: Trial): Column | undefined {
  const { table, choice, positions } = evidence;
  if (table.time) return undefined;
  const inFileOrder = orderBy(positions);
  return table.features.find((column) => {
    const { name, role, numbers, distinct } = column;
    if (role === "date") return losesToNeighbour(table, column, trial);
    if (!numbers || distinct < MIN_UNITS || choice.trusted.includes(name)) return false;
    const values = inFileOrder.map((row) => numbers[row]).filter((value) => value !== null);
    if (values.every((value) => CALENDAR.test(String(value)))) {
      // Within a year, only the order of the rows may tell the quarters apart.
      return losesToNeighbour(table, column, trial) || (isSorted(values) && followsRowOrder(evidence, trial));
    }
    const counts = role === "id" || (values.every(Number.isInteger) && isSorted(values));
    return counts && !isSortedByLabel(table, orderBy(numbers)) && losesToNeighbour(table, column, trial);
  });
}
