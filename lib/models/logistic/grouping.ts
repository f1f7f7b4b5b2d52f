/** Which training sets are fitted together. */
import { checkpoint } from "../../core/cancellation";
import { checkDataset, checkNumericRows, isSparse } from "../../core/dataset";
import { InputError } from "../../core/errors";
import type { Many } from "../../core/fit-many";
import { checkTwoClasses } from "../../core/labels";
import type { Dataset, NumericRow, SparseRow } from "../../core/types";
import { encodeClasses } from "../encode-classes";
import { type TrainingSet, WHERE } from "./fitted-model";

/** The most classes, and the most scores (rows × classes), that one fit takes on. */
const MAX_CLASSES = 1000;
const MAX_SCORES = 20_000_000;

/** A batch has at most this many columns of weights, and this many numbers in a tensor. More is no quicker. */
const MAX_COLUMNS = 100;
const MAX_NUMBERS = 2_500_000;
/** A batch with this many sparse entries takes no further block. */
const MAX_ENTRIES = 250_000;
/** Every model scores every row of its block, so it joins one only where this share of its rows is there. */
const MIN_SHARED = 0.1;

/** Training sets with one matrix, as the folds of one data set are. A dense set has a block to itself. */
export interface Block<Label = unknown> {
  sets: TrainingSet<Label>[];
  /** The sparse rows, each once, as they were when they were given. */
  rows: SparseRow[];
  /** Where each row was last put. */
  placeOf: Map<SparseRow, number>;
  /** How many entries those rows have, and how many of them have a value. */
  entries: number;
  values: number;
}

type Keep = (row: NumericRow) => NumericRow;

/** The data sets in order, checked, in batches that fit in memory. A batch is a list of blocks. */
export async function* inBatches<Label>(
  datasets: Many<Dataset<NumericRow, Label>>,
): AsyncGenerator<Block<Label>[]> {
  // A set waits for its batch, and meanwhile a generator may change the rows that it gave.
  const keep: Keep = Array.isArray(datasets) ? (row) => row : copyOf;
  const blocks: Block<Label>[] = [];
  for await (const data of datasets) {
    await checkpoint();
    const set = trainingSet(data);
    const joins = blocks.length > 0 && sharesRows(blocks[blocks.length - 1], set);
    if (blocks.length > 0 && !hasRoom(blocks, set, joins)) yield blocks.splice(0);
    if (!joins || blocks.length === 0)
      blocks.push({ sets: [], rows: [], placeOf: new Map(), entries: 0, values: 0 });
    addTo(blocks[blocks.length - 1], set, keep);
    // A full batch does not wait for the next data set, which may take long to prepare.
    if (!hasRoom(blocks, set, true) && !hasRoom(blocks, set, false)) yield blocks.splice(0);
  }
  if (blocks.length > 0) yield blocks;
}

function trainingSet<Label>(data: Dataset<NumericRow, Label>): TrainingSet<Label> {
  checkDataset(WHERE, data);
  const width = checkNumericRows(WHERE, data.X);
  const { classes, codes } = encodeClasses(WHERE, data.y, "linearRegression");
  checkTwoClasses(WHERE, classes);
  const outputs = classes.length === 2 ? 1 : classes.length;
  if (outputs > MAX_CLASSES || outputs * Math.max(codes.length, width) > MAX_SCORES) {
    throw new InputError(
      WHERE,
      `y has ${classes.length} different labels, too many classes for data of this size. ` +
        "To predict a number, use linearRegression(); otherwise merge the rare classes.",
    );
  }
  const places = new Int32Array(codes.length);
  return { X: data.X, classes, codes, outputs, width, sparse: isSparse(data.X[0]), places };
}

function sharesRows({ placeOf }: Block, { X }: TrainingSet<unknown>): boolean {
  let needed = MIN_SHARED * X.length;
  return placeOf.size > 0 && X.some((row) => placeOf.has(row as SparseRow) && --needed <= 0);
}

/** Whether the batch can take a set, in its last block or in a new one. All blocks are padded to the largest. */
function hasRoom(blocks: Block[], set: TrainingSet<unknown>, joins: boolean): boolean {
  const { outputs, width, sparse, codes } = set;
  const [first] = blocks[0].sets;
  if (outputs !== first.outputs || sparse !== first.sparse || (!sparse && width !== first.width))
    return false;
  if (!joins && blocks.reduce((total, { entries }) => total + entries, 0) >= MAX_ENTRIES) return false;

  const depths = blocks.map(({ sets }) => sets.length);
  if (joins) depths[depths.length - 1]++;
  else depths.push(1);
  const models = depths.length * Math.max(...depths);
  const height = Math.max(
    codes.length,
    ...blocks.map(({ sets, rows }) => rows.length || sets[0].codes.length),
  );
  const length = Math.max(width, ...blocks.map(({ sets, values }) => sets[0].width + values));
  const numbers = sparse ? outputs * (height + length) : height * (width + outputs);
  return models * outputs <= MAX_COLUMNS && models * numbers <= MAX_NUMBERS;
}

function addTo<Label>(block: Block<Label>, set: TrainingSet<Label>, keep: Keep): void {
  const { X, sparse, places } = set;
  block.sets.push(sparse ? set : { ...set, X: X.map(keep) });
  for (let i = 0; i < places.length; i++) places[i] = sparse ? placeIn(block, X[i] as SparseRow, keep) : i;
}

/** A row's place in the block's matrix. One that is new, or has changed since it was last given, gets a new place. */
function placeIn(block: Block, row: SparseRow, keep: Keep): number {
  const { rows, placeOf } = block;
  const { indices, values } = row;
  const known = placeOf.get(row);
  if (known !== undefined && areEqual(rows[known].indices, indices) && areEqual(rows[known].values, values))
    return known;
  block.entries += indices.length;
  block.values += values?.length ?? 0;
  placeOf.set(row, rows.length);
  return rows.push(keep(row) as SparseRow) - 1;
}

function copyOf(row: NumericRow): NumericRow {
  if (Array.isArray(row)) return row.slice();
  const { indices, values, size } = row;
  return { indices: Array.from(indices), ...(values && { values: Array.from(values) }), size };
}

function areEqual(a?: ArrayLike<number>, b?: ArrayLike<number>): boolean {
  if (!a || !b || a.length !== b.length) return a === b;
  for (let t = 0; t < a.length; t++) if (a[t] !== b[t]) return false;
  return true;
}
