import { InputError } from "../core/errors";
import { sortRows } from "./tree-sort";

/** Values closer than this count as equal, and no threshold falls between them. */
const RESOLUTION = Math.fround(1e-7);

// On small data, allocating costs as much as sorting, so one small buffer is kept between fits.
const SPARE_BYTES = 2 ** 16;
const spare: ArrayBuffer[] = [];

export function areDistinct(lower: number, upper: number): boolean {
  return upper > Math.fround(lower + RESOLUTION);
}

/**
 * The training rows in ascending order of every feature. They are sorted once: a node owns the same stretch
 * of each order, and splitting it keeps both halves sorted.
 */
export class SortedColumns {
  /** Feature f of row r is at `f * nRows + r`, in single precision as in scikit-learn. */
  readonly values: Float32Array;
  /** The row with the i-th smallest value of feature f is at `f * nRows + i`. */
  readonly order: Int32Array;
  /** Room for the rows that go right while a node is divided. */
  private readonly waiting: Int32Array;

  constructor(
    readonly nRows: number,
    readonly nFeatures: number,
  ) {
    const cells = nRows * nFeatures;
    const bytes = 4 * (2 * cells + nRows);
    const buffer = (bytes <= SPARE_BYTES && spare.pop()) || new ArrayBuffer(Math.max(bytes, SPARE_BYTES));
    this.values = new Float32Array(buffer, 0, cells);
    this.order = new Int32Array(buffer, 4 * cells, cells);
    this.waiting = new Int32Array(buffer, 8 * cells, nRows);
  }

  /** Hands the memory on to the next fit. Nothing here may be used afterwards. */
  release(): void {
    if (this.values.buffer.byteLength === SPARE_BYTES) spare[0] = this.values.buffer as ArrayBuffer;
  }

  /** Reads one feature of `X` and sorts the rows by it. */
  load(X: number[][], feature: number): void {
    const { nRows, values, order } = this;
    const offset = feature * nRows;
    for (let row = 0; row < nRows; row++) {
      const value = Math.fround(X[row][feature]);
      if (!Number.isFinite(value)) {
        throw new InputError(
          "decisionTree",
          `row ${row}, column ${feature} is ${X[row][feature]}, but the limit is ±3.4e+38. Rescale the column.`,
        );
      }
      values[offset + row] = value;
    }
    sortRows(values, order, offset, nRows);
  }

  /** The value at `position` in the order of `feature`. */
  valueAt(feature: number, position: number): number {
    const offset = feature * this.nRows;
    return this.values[offset + this.order[offset + position]];
  }

  /** Within positions `start` to `end` of every order, moves the rows with `feature` ≤ `threshold` to the front. */
  partition(start: number, end: number, feature: number, threshold: number): void {
    const { nRows, values, order, waiting } = this;
    const column = feature * nRows;
    for (let offset = 0; offset < order.length; offset += nRows) {
      if (offset === column) continue;
      let next = offset + start;
      let nWaiting = 0;
      for (let i = offset + start; i < offset + end; i++) {
        const row = order[i];
        if (values[column + row] <= threshold) order[next++] = row;
        else waiting[nWaiting++] = row;
      }
      for (let i = 0; i < nWaiting; i++) order[next + i] = waiting[i];
    }
  }
}
