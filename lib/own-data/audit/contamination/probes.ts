/** Cuts each test text into pieces to look for. A few edits spoil a few pieces, and the others lead to the copy. */
import { checkpoint } from "../../../core/cancellation";
import { RunIndex } from "./run-index";

/** Short pieces survive edits, and long ones are rare even where the text is made of common phrases. */
const LENGTHS = [4, 8, 16, 32, 64];
const MAX_SHORT_PIECES = 16;

/** A place in the corpus that is close to a test text. */
export interface Passage {
  document: number;
  start: number;
  end: number;
  edits: number;
  codes: Uint16Array;
}

/** A test text, with all the rows that have its letters. */
export interface Probe {
  rows: number[];
  codes: Uint16Array;
  pieces: Piece[];
  passages: Passage[];
}

export interface Piece {
  probe: Probe;
  start: number;
  length: number;
  /** How many other test texts have it too. */
  inTests: number;
  /** How often it has been met in the corpus where there was no copy of the text. */
  elsewhere: number;
}

/** Counting stops here: such a piece is a common phrase. */
export const COMMON = 8;

export function makeProbe(rows: number[], codes: Uint16Array): Probe {
  const probe: Probe = { rows, codes, pieces: [], passages: [] };
  for (const length of LENGTHS) {
    if (length > codes.length || (length < 16 && codes.length > MAX_SHORT_PIECES * length)) continue;
    // The last piece is moved back, so that it ends with the text.
    for (let from = 0; from < codes.length; from += length) {
      probe.pieces.push({
        probe,
        start: Math.min(from, codes.length - length),
        length,
        inTests: 0,
        elsewhere: 0,
      });
    }
  }
  return probe;
}

/** Finds the wording that test texts share, such as an instruction in front of every question. */
export async function countSharedPieces(probes: Probe[]): Promise<void> {
  const index = new RunIndex<Piece>();
  for (const { codes, pieces } of probes) {
    await checkpoint();
    for (const piece of pieces) index.add(codes, piece.start, piece.length, piece);
  }
  for (const probe of probes) {
    await checkpoint();
    index.scan(probe.codes, (piece) => piece.probe === probe || ++piece.inTests < COMMON);
  }
}
