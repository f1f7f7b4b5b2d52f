import { checkpoint } from "../../../core/cancellation";
import { type AuditTable, targetOf } from "../audit-table";
import type { Column } from "../column";
import { typical } from "../one-column-model";
import { findArithmetic } from "./arithmetic";
import { findRuleList } from "./rule-list";
import { completeRows, type Formula, inputOf } from "./sample";
import { findThreshold } from "./threshold";

const MAX_ROWS = { arithmetic: 1000, classes: 3000 };
const MAX_FORMULAS = 4;
/** Stands for the label's previous value, which a forecast may use. No column has an empty name. */
const PREVIOUS = "";

/** A label that is mostly 0, such as a cost, shows its formula in the other rows: keeps a few of the zeros. */
function thinned(rows: number[], { codes }: Column): number[] {
  const commonest = typical(
    rows.map((row) => codes[row]),
    true,
  );
  const share = rows.filter((row) => codes[row] === commonest).length / rows.length;
  return share < 0.5
    ? rows
    : rows.filter((row, k) => codes[row] !== commonest || k % Math.ceil(3 / (1 - share)) === 0);
}

/**
 * Sets of columns from which the label can be worked out almost exactly, in `rows`, which are in random
 * order. `previous` is given for a series: its last value and the day's change add up to the label too.
 */
export async function findFormulas(
  table: AuditTable,
  candidates: Column[],
  rows: number[],
  previous?: (number | null)[],
): Promise<Formula[]> {
  const { label, task } = table;
  const target = targetOf(table);

  function arithmetic(columns: Column[]): Formula | undefined {
    if (!label.numbers || label.distinct <= 2) return undefined;
    const earlier = task === "regression" ? previous : undefined;
    const numeric = [
      ...columns.filter(({ numbers }) => numbers),
      ...(earlier ? [{ ...label, name: PREVIOUS, numbers: earlier }] : []),
    ];
    const sample = completeRows(numeric, thinned(rows, label)).slice(0, MAX_ROWS.arithmetic);
    const y = sample.map((row) => label.numbers![row]!);
    const median = typical(y, false);
    const misses = sample.map((row, i) => Math.abs(y[i] - (earlier?.[row] ?? median)));
    const inputs = numeric.map((column) => inputOf(column, sample));
    const found = findArithmetic(inputs, y, misses);
    return found && task === "classification" ? { ...found, error: Math.min(1, found.error) } : found;
  }

  function rule(columns: Column[]): Formula | undefined {
    if (task !== "classification") return undefined;
    const sample = completeRows(columns, rows).slice(0, MAX_ROWS.classes);
    const inputs = columns.map((column) => inputOf(column, sample));
    const y = sample.map((row) => target[row]);
    return (
      findRuleList(inputs, y) ??
      findThreshold(
        inputs.filter(({ ordered }) => ordered),
        y,
      )
    );
  }

  const formulas: Formula[] = [];
  let columns = candidates.filter(({ role, distinct }) => role !== "date" && role !== "id" && distinct > 1);
  while (columns.length > 0 && formulas.length < MAX_FORMULAS) {
    await checkpoint();
    const formula = arithmetic(columns) ?? rule(columns);
    const names = columns.map(({ name }) => name).filter((name) => formula?.names.includes(name));
    if (!formula || names.length === 0) break;
    const how = formula.names.includes(PREVIOUS) ? `连同标签的上一个值${formula.how}` : formula.how;
    formulas.push({ ...formula, names, how });
    columns = columns.filter(({ name }) => !names.includes(name));
  }
  return formulas;
}
