import { type Grid, isBlank, type Merge, type RawCell, type SheetMarks } from "../grid";
import type { Attributes, XmlVisitor } from "./archive";
import { type Meaning, readStoredDate, readStoredNumber, TextGatherer } from "./cell-values";

/** What all the sheets of a workbook share. */
export interface Book {
  strings: string[];
  styles: Meaning[];
  countsFrom1904: boolean;
  /** It asks to be calculated when it is opened, as one does that a program wrote. */
  uncalculated: boolean;
}

const MAX_COLUMNS = 16_384;

/** The column of an address, from 0: 27 for AB3. */
function columnOf(address: string): number {
  let column = 0;
  for (let k = 0; address.charCodeAt(k) >= 65; k++) column = column * 26 + (address.charCodeAt(k) & 31);
  return Math.min(column, MAX_COLUMNS) - 1;
}

function mergeOf(range: string): Merge {
  const [first, last = first] = range.replaceAll("$", "").split(":");
  const [top, bottom] = [first, last].map((address) => Number(address.replace(/\D/g, "")));
  return { top, bottom, left: columnOf(first), right: columnOf(last) };
}

export const isSet = (flag: string | undefined): boolean => flag === "1" || flag === "true";

function mark(marked: Map<number, number[]>, column: number, line: number): void {
  if (!marked.get(column)?.push(line)) marked.set(column, [line]);
}

/** Reads a sheet's XML. It keeps only cells that hold something, so its rows have holes. */
export class SheetReader implements XmlVisitor, Grid {
  readonly rows: RawCell[][] = [];
  readonly lines: number[] = [];
  readonly marks: SheetMarks = {
    merges: [],
    formulas: new Map(),
    errors: new Map(),
    durations: new Set(),
    hiddenLines: new Set(),
    hiddenColumns: [],
  };
  private readonly gatherer = new TextGatherer();
  private line = 0;
  private column = -1;
  private row: RawCell[] = [];
  private cell: Attributes = {};
  private hasFormula = false;
  /** Formulas that are stored as 0, while no formula has shown another value. */
  private zeros: { row: RawCell[]; column: number; line: number }[] | undefined;

  constructor(
    private readonly book: Book,
    readonly isDone?: () => boolean,
  ) {
    if (book.uncalculated) this.zeros = [];
  }

  open(tag: string, attributes: Attributes): void {
    if (tag === "c") {
      this.cell = attributes;
      this.column = attributes.r ? columnOf(attributes.r) : this.column + 1;
      this.hasFormula = false;
    } else if (tag === "f") {
      this.hasFormula = true;
    } else if (tag === "row") {
      [this.line, this.column, this.row] = [Number(attributes.r ?? this.line + 1), -1, []];
      if (isSet(attributes.hidden)) this.marks.hiddenLines.add(this.line);
    } else if (tag === "col" && isSet(attributes.hidden)) {
      this.marks.hiddenColumns.push([Number(attributes.min) - 1, Number(attributes.max) - 1]);
    } else if (tag === "mergeCell" && attributes.ref) {
      this.marks.merges.push(mergeOf(attributes.ref));
    }
    this.gatherer.open(tag);
  }

  text(text: string): void {
    this.gatherer.text(text);
  }

  close(tag: string): void {
    this.gatherer.close(tag);
    if (tag === "c") {
      const value = this.valueOf(this.gatherer.take());
      if (value !== null && value !== "") this.row[this.column] = value;
    } else if (tag === "row" && !this.row.every(isBlank)) {
      this.rows.push(this.row);
      this.lines.push(this.line);
    } else if (tag === "sheetData") {
      // XlsxWriter, and so pandas, stores 0 for every formula.
      for (const { row, column, line } of this.zeros ?? []) {
        row[column] = null;
        mark(this.marks.formulas, column, line);
      }
    }
  }

  private valueOf(stored: string): RawCell {
    const { book, column, line, marks, row } = this;
    const { t: type = "n", s: style = "0" } = this.cell;
    if (this.hasFormula) {
      if (stored === "0") this.zeros?.push({ row, column, line });
      else if (stored !== "") this.zeros = undefined;
      // A formula may well give an empty text.
      else if (type !== "str") mark(marks.formulas, column, line);
    }
    if (stored === "") return null;
    if (type === "s") return book.strings[Number(stored)] ?? null;
    if (type === "b") return isSet(stored);
    if (type === "e") {
      mark(marks.errors, column, line);
      return null;
    }
    if (type !== "n" && type !== "d") return stored;
    const meaning = book.styles[Number(style)] ?? "number";
    if (meaning === "duration") marks.durations.add(column);
    return type === "d" ? readStoredDate(stored) : readStoredNumber(stored, meaning, book.countsFrom1904);
  }
}
