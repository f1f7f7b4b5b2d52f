/** Up to this many rows are sorted through buckets. */
const FEW_ROWS = 4096;
/** Insertion sort gives up after this many moves a row, as it must when the values crowd into a few buckets. */
const MOVES_A_ROW = 8;

const bucketOf = new Int32Array(FEW_ROWS);
const nextPlace = new Int32Array(FEW_ROWS + 1);

/** Puts the row numbers 0 to n − 1 into `order`, ascending by `values`. Both arrays are used from `offset`. */
export function sortRows(values: Float32Array, order: Int32Array, offset: number, n: number): void {
  if (n <= FEW_ROWS && sortThroughBuckets(values, order, offset, n)) return;
  sortPacked(values, order, offset, n);
}

/** Deals the rows into n buckets of equal width, which leaves insertion sort little to do. False if it gave up. */
function sortThroughBuckets(values: Float32Array, order: Int32Array, offset: number, n: number): boolean {
  let low = Infinity;
  let high = -Infinity;
  for (let row = 0; row < n; row++) {
    const value = values[offset + row];
    if (value < low) low = value;
    if (value > high) high = value;
    nextPlace[row + 1] = 0;
  }
  const scale = high > low ? (n - 1) / (high - low) : 0;
  for (let row = 0; row < n; row++) {
    const bucket = ((values[offset + row] - low) * scale) | 0;
    bucketOf[row] = bucket;
    nextPlace[bucket + 1]++;
  }
  nextPlace[0] = offset;
  for (let bucket = 1; bucket < n; bucket++) nextPlace[bucket] += nextPlace[bucket - 1];
  for (let row = 0; row < n; row++) order[nextPlace[bucketOf[row]]++] = row;

  let movesLeft = MOVES_A_ROW * n;
  for (let i = offset + 1; i < offset + n; i++) {
    const row = order[i];
    const value = values[offset + row];
    let place = i;
    for (; place > offset && values[offset + order[place - 1]] > value; place--)
      order[place] = order[place - 1];
    order[place] = row;
    if ((movesLeft -= i - place) < 0) return false;
  }
  return true;
}

/**
 * A float32 held in a float64 leaves the low 29 bits zero. With the row's number stored there, the engine's
 * own numeric sort does the work, and no comparator is called.
 */
function sortPacked(values: Float32Array, order: Int32Array, offset: number, n: number): void {
  const keys = new Float64Array(values.subarray(offset, offset + n));
  const words = new Int32Array(keys.buffer);
  const lowWord = new Uint8Array(Uint16Array.of(1).buffer)[0] === 1 ? 0 : 1;
  for (let row = 0; row < n; row++) words[2 * row + lowWord] |= row;
  keys.sort();
  for (let i = 0; i < n; i++) order[offset + i] = words[2 * i + lowWord] & (2 ** 29 - 1);
}
