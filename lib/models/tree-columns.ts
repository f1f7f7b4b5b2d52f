import { endianness } from "node:os";
import { InputError } from "../core/errors";

// A float32 held in a float64 leaves the low 29 bits zero. With the row's number stored there, the engine's
// own numeric sort orders rows by value, several times faster than a sort that calls a comparator.
const ROW_BITS = 2 ** 29 - 1;
const LOW_WORD = endianness() === "LE" ? 0 : 1;

/** Values closer than this count as equal, and no threshold falls between them. */
const RESOLUTION = Math.fround(1e-7);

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
  private readonly keys: Float64Array;
  private readonly words: Int32Array;

  constructor(
    readonly nRows: number,
    readonly nFeatures: number,
  ) {
    // One allocation, because on small data allocating costs as much as sorting.
    const cells = nRows * nFeatures;
    const buffer = new ArrayBuffer(8 * nRows + 8 * cells);
    this.keys = new Float64Array(buffer, 0, nRows);
    this.words = new Int32Array(buffer, 0, 2 * nRows);
    this.values = new Float32Array(buffer, 8 * nRows, cells);
    this.order = new Int32Array(buffer, 8 * nRows + 4 * cells, cells);
  }

  /** Reads one feature of `X` and sorts the rows by it. */
  load(X: number[][], feature: number): void {
    const { nRows, values, order, keys, words } = this;
    const offset = feature * nRows;
    for (let row = 0; row < nRows; row++) {
      const value = Math.fround(X[row][feature]);
      if (!Number.isFinite(value)) {
        throw new InputError(
          "decisionTree",
          `row ${row}, column ${feature} is ${X[row][feature]}, but the limit is ±3.4e+38. Rescale the column.`,
        );
      }
      keys[row] = values[offset + row] = value;
      words[2 * row + LOW_WORD] |= row;
    }
    keys.sort();
    for (let i = 0; i < nRows; i++) order[offset + i] = words[2 * i + LOW_WORD] & ROW_BITS;
  }

  /** The value at `position` in the order of `feature`. */
  valueAt(feature: number, position: number): number {
    const offset = feature * this.nRows;
    return this.values[offset + this.order[offset + position]];
  }

  /** Within positions `start` to `end` of every order, moves the rows with `feature` ≤ `threshold` to the front. */
  partition(start: number, end: number, feature: number, threshold: number): void {
    const { nRows, values, order, words: waiting } = this;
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
