import { describe, InputError } from "./errors";
import type { SparseRow } from "./types";

/** Sparse rows packed end to end: row i has the entries from `starts[i]` up to `starts[i + 1]`. */
export interface SparseMatrix {
  rows: number;
  columns: number;
  starts: Int32Array;
  indices: Int32Array;
  /** Absent when every entry is 1. */
  values?: Float64Array;
}

/** The columns of a sparse row must be whole numbers that ascend, and stay below its size. */
function canFollow(previous: number, column: number, size: number): boolean {
  return Number.isInteger(column) && column > previous && column < size;
}

function malformed(where: string, row: SparseRow, i: number): InputError {
  const rule = `Use ascending indices from 0 to ${row.size - 1}, and one value for each or none at all.`;
  return new InputError(where, `row ${i} is ${describe(row)}. ${rule}`);
}

function checkSparseRow(where: string, row: SparseRow, i: number): void {
  const { indices, values, size } = row;
  if (values && values.length !== indices.length) throw malformed(where, row, i);
  for (let t = 0, previous = -1; t < indices.length; previous = indices[t++]) {
    if (!canFollow(previous, indices[t], size)) throw malformed(where, row, i);
  }
}

/** The dot product of row `i` with `weights`. It checks the row on the way, as a second pass would take as long. */
export function checkedDot(where: string, row: SparseRow, i: number, weights: number[]): number {
  const { indices, values, size } = row;
  if (values && values.length !== indices.length) throw malformed(where, row, i);
  let total = 0;
  for (let t = 0, previous = -1; t < indices.length; t++) {
    const column = indices[t];
    if (!canFollow(previous, column, size)) throw malformed(where, row, i);
    total += values ? values[t] * weights[column] : weights[column];
    previous = column;
  }
  return total;
}

/** Packs rows of `columns` columns, and checks them. */
export function packRows(where: string, X: readonly SparseRow[], columns: number): SparseMatrix {
  const starts = new Int32Array(X.length + 1);
  X.forEach((row, i) => (starts[i + 1] = starts[i] + row.indices.length));
  const indices = new Int32Array(starts[X.length]);
  const values = X.some((row) => row.values) ? new Float64Array(indices.length).fill(1) : undefined;
  X.forEach((row, i) => {
    checkSparseRow(where, row, i);
    indices.set(row.indices, starts[i]);
    if (row.values) values!.set(row.values, starts[i]);
  });
  const allOnes = values?.every((value) => value === 1);
  return { rows: X.length, columns, starts, indices, values: allOnes ? undefined : values };
}

/** The same entries by column: for each column, the rows that have it, ascending. */
export function transpose({ rows, columns, starts, indices, values }: SparseMatrix): SparseMatrix {
  const columnStarts = new Int32Array(columns + 1);
  for (let t = 0; t < indices.length; t++) columnStarts[indices[t] + 1]++;
  for (let j = 0; j < columns; j++) columnStarts[j + 1] += columnStarts[j];
  const next = columnStarts.slice();
  const rowIndices = new Int32Array(indices.length);
  const moved = values && new Float64Array(values.length);
  for (let i = 0; i < rows; i++) {
    for (let t = starts[i]; t < starts[i + 1]; t++) {
      const place = next[indices[t]]++;
      rowIndices[place] = i;
      if (moved) moved[place] = values[t];
    }
  }
  return { rows: columns, columns: rows, starts: columnStarts, indices: rowIndices, values: moved };
}

/** For each row, the first row that has the same entries; usually itself. */
export function firstIdenticalRows({ rows, starts, indices, values }: SparseMatrix): Int32Array {
  const original = new Int32Array(rows);
  const byHash = new Map<number, number>();

  function identical(a: number, b: number): boolean {
    if (starts[a + 1] - starts[a] !== starts[b + 1] - starts[b]) return false;
    for (let s = starts[a], t = starts[b]; s < starts[a + 1]; s++, t++) {
      if (indices[s] !== indices[t] || (values && values[s] !== values[t])) return false;
    }
    return true;
  }

  for (let i = 0; i < rows; i++) {
    let hash = 1;
    for (let t = starts[i]; t < starts[i + 1]; t++) hash = Math.imul(hash, 0x01000193) ^ indices[t];
    const earlier = byHash.get(hash);
    if (earlier === undefined) byHash.set(hash, i);
    original[i] = earlier !== undefined && identical(earlier, i) ? earlier : i;
  }
  return original;
}

/** The new number of each of a row's columns, in order. Those whose new number is −1 are left out. */
export function renumber(
  indices: ArrayLike<number>,
  numbers: Int32Array,
  start = 0,
  end = indices.length,
): number[] {
  // Counted first: an array that grows as it fills takes twice the memory, and there is one for each row.
  let count = 0;
  for (let t = start; t < end; t++) count += +(numbers[indices[t]] >= 0);
  const kept = new Array<number>(count);
  for (let t = start, next = 0; next < count; t++) {
    const column = numbers[indices[t]];
    kept[next] = column;
    next += +(column >= 0);
  }
  return kept;
}
