/** Is this order the order of time? Split at random and set beside a constant, any model of a series wins. */
import { DataError } from "../../core/question";
import { createRandom } from "../../core/random";
import { mean, range, std, sum } from "../../core/statistics";
import { type AuditTable, errorOf, targetOf } from "../audit/audit-table";
import { type Column, makeColumn } from "../audit/column";
import { correlation, ranksOf } from "../audit/in-step";
import { typical } from "../audit/one-column-model";
import { findPrevious } from "../audit/previous";
import { unitsOf } from "../audit/sampling";
import { ask, type Doubt, type Evidence, wins, type WouldWin } from "./evidence";
import type { Trial } from "./steps";
import { MIN_UNITS } from "./units";

/** Beside its neighbour on a smooth curve, a good model makes 1/√2 of the error. Along a walk it makes as much. */
const BEATS_NEIGHBOUR = 0.85;
/** Along a close series, a constant makes this many times the error of the previous label. */
const CLOSE = 2;
/** 1987, 198703 or 19870321. */
const CALENDAR = /^(1[789]|20)\d\d([01]\d([0-3]\d)?)?$/;

/** True if neighbours among `rows` have like labels, clearly and beyond chance. Those of one unit do not count. */
function hasLikeNeighbours({ table, audit }: Evidence, rows: number[]): boolean {
  const target = table.task === "regression" ? ranksOf(targetOf(table)) : targetOf(table);
  const units = unitsOf(table, audit.copyOf);
  const gaps = (order: number[]): number[] =>
    range(1, order.length)
      .filter((k) => units[order[k]] !== units[order[k - 1]])
      .map((k) => errorOf(table, target[order[k]], target[order[k - 1]]));
  const random = createRandom(0);
  const [near, any] = [gaps(rows), range(5).flatMap(() => gaps(random.shuffle([...rows])))];
  if (near.length === 0 || any.length === 0) return false;
  return mean(any) - mean(near) > Math.max(0.1 * mean(any), (2.5 * std(any)) / Math.sqrt(near.length));
}

/** The share of a column's steps along `rows` that go against the rest. */
function turnsOf({ numbers }: Column, rows: number[]): number {
  const values = rows.flatMap((row) => numbers![row] ?? []);
  const steps = range(1, values.length).map((k) => Math.sign(values[k] - values[k - 1]));
  return Math.min(...[1, -1].map((sign) => steps.filter((step) => step === sign).length)) / rows.length;
}

/** True if four steps in five go one way, as in a yearbook. The rows then look sorted by whatever else grows. */
function grows({ numbers }: Column, rows: number[]): boolean {
  const steps = numbers ? range(1, rows.length).map((k) => numbers[rows[k]]! - numbers[rows[k - 1]]!) : [];
  return Math.abs(sum(steps.map(Math.sign))) >= 0.6 * rows.length;
}

/** True if `rows` were sorted by the column, all at once or in a few batches. */
function isSortedBy(column: Column, rows: number[]): boolean {
  const { codes, numbers, distinct, missing } = column;
  const stretches = rows.filter((row, k) => codes[row] !== codes[rows[k - 1]]).length;
  const isInBlocks = stretches <= 3 * distinct + 2 * missing && stretches < rows.length / 4;
  return isInBlocks || (!!numbers && stretches > 12 && turnsOf(column, rows) <= 2 / rows.length);
}

/** True if the column moves much less in one step along `rows` than in six, within a class if there are classes. */
function wanders(column: Column, { label, task }: AuditTable, rows: number[]): boolean {
  const [{ numbers, distinct }, isClass] = [column, task === "classification"];
  if (!numbers || distinct < rows.length / 4 || (isClass && turnsOf(column, rows) < 0.1)) return false;
  const starts = range(Math.max(0, rows.length - 6)).filter(
    (k) => !isClass || label.codes[rows[k]] === label.codes[rows[k + 6]],
  );
  const moved = (lag: number): number =>
    sum(starts.map((k) => Math.abs((numbers[rows[k + lag]] ?? 0) - (numbers[rows[k]] ?? 0))));
  return moved(1) < 0.6 * moved(6);
}

/** True if the rows were merely sorted by their label. In a series, some feature would wander along with it. */
function isSortedByLabel({ table, choice }: Evidence, rows: number[]): boolean {
  return isSortedBy(table.label, rows) && !choice.kept.some((column) => wanders(column, table, rows));
}

/**
 * The errors of the model and of a constant on the test rows, each over that of the previous label along `time`.
 * That label is moved on by the typical step, or any two things that grow would seem to explain each other.
 */
function againstNeighbour(table: AuditTable, time: Column, { rows, guesses }: Trial): number[] {
  const target = targetOf(table);
  const constant = typical(target, table.task === "classification");
  const previous = findPrevious({ ...table, time })?.values ?? [];
  const steps = previous.flatMap((value, row) => (value === null ? [] : [target[row] - value]));
  const drift = table.task === "regression" && steps.length > 0 ? typical(steps, false) : 0;
  const errorOfAll = (guess: (row: number, i: number) => number): number =>
    mean(rows.map((row, i) => errorOf(table, target[row], guess(row, i))));
  const neighbour = errorOfAll((row) => (previous[row] ?? constant) + drift);
  return [errorOfAll((_, i) => guesses[i]) / neighbour, errorOfAll(() => constant) / neighbour];
}

/** A date, a year or a running number along which the label is a series. */
function isUnnamedTime(column: Column, evidence: Evidence, trial: Trial): boolean {
  const { table, said, options } = evidence;
  const { name, role, numbers, distinct } = column;
  if (!numbers || distinct < MIN_UNITS || [...(options.trusted ?? []), ...said.late].includes(name))
    return false;
  const isCalendar =
    role === "date" || numbers.every((value) => value === null || CALENDAR.test(String(value)));
  const followsFile = turnsOf(column, table.inFileOrder) === 0;
  if (followsFile ? !isCalendar || options.inTimeOrder === false : !isCalendar && role !== "id") return false;
  const rows = table.inFileOrder
    .filter((row) => numbers[row] !== null)
    .sort((a, b) => numbers[a]! - numbers[b]!);
  const [model, constant] = againstNeighbour(table, column, trial);
  if (isSortedByLabel(evidence, rows)) return false;
  if (role === "date" || (isCalendar && distinct + column.missing === table.size))
    return constant > 1.2 || hasLikeNeighbours(evidence, rows);
  return constant > CLOSE && model > BEATS_NEIGHBOUR;
}

/** True if the column's change from row to row goes with the label's. Those of unrelated walks do not. */
function changesWithLabel({ numbers }: Column, table: AuditTable): boolean {
  const rows = table.inFileOrder.filter((row) => typeof numbers?.[row] === "number");
  if (rows.length < 2) return false;
  const [own, label] = [numbers!, targetOf(table)].map((values) =>
    range(1, rows.length).map((k) => values[rows[k]]! - values[rows[k - 1]]!),
  );
  return Math.abs(correlation(own, label)) > Math.max(0.3, 4.5 / Math.sqrt(rows.length));
}

/**
 * True if neighbouring rows have like labels, and the verdict may be due to that. It is not where the rows were
 * sorted by the label or by a feature, or where the likeness is loose and a feature plainly tells them apart.
 */
export function followsRowOrder(evidence: Evidence): boolean {
  const { table, choice, trial, prepared } = evidence;
  const rows = table.inFileOrder;
  if (table.time || !trial || !hasLikeNeighbours(evidence, rows)) return false;
  const [model, constant] = againstNeighbour(table, makeColumn("", "time", prepared.joined.positions), trial);
  return !(
    isSortedByLabel(evidence, rows) ||
    (model < BEATS_NEIGHBOUR &&
      !grows(table.label, rows) &&
      choice.kept.some((column) => isSortedBy(column, rows))) ||
    (constant < CLOSE && wins(evidence) && choice.kept.some((column) => changesWithLabel(column, table)))
  );
}

/** Asks whether an order is that of time, if the verdict on a forecast along it would be another. */
export async function askAboutTime(evidence: Evidence, wouldWin: WouldWin): Promise<Doubt | undefined> {
  const { table, trial, options } = evidence;
  if (table.time || options.time === false || !trial) return undefined;
  const column = table.features.find((one) => isUnnamedTime(one, evidence, trial));
  if (!column && (options.inTimeOrder === false || !followsRowOrder(evidence))) return undefined;
  // A cell that is no time stops the trial. The user hears of that only after saying that the column is time.
  const forecastWins = await wouldWin(column ? { time: column.name } : { inTimeOrder: true }).catch(
    (error) => {
      if (!(error instanceof DataError)) throw error;
    },
  );
  if (!!forecastWins === wins(evidence)) return undefined;
  const [random, forecast] = wins(evidence) ? ["好于", "不能说好于"] : ["不能说好于", "好于"];
  return {
    finding:
      `${column ? `按“${column.name}”排列` : "在文件里"}，相邻各行的“${table.label.name}”很接近，像是一条时间序列。` +
      `不考虑时间顺序，模型${random}基线；用过去预测未来，并且和“照搬上一个值”比较，模型${forecastWins === undefined ? "未必好于" : forecast}基线。`,
    questions: [
      column
        ? ask(
            "time",
            `“${column.name}”是时间，模型要用来预测以后的事吗？`,
            ["是，要预测未来", column.name],
            ["不是", false],
          )
        : ask(
            "inTimeOrder",
            "各行是按时间先后排列的吗？",
            ["是，从早到晚", true],
            ["不是，顺序和时间无关", false],
          ),
    ],
  };
}
