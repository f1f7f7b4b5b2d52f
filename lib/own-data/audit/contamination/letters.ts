/** Texts are compared by their letters, digits and Chinese characters alone, whatever their case and width. */
import { tokenize } from "../../../features/ngram-featurizer";

/** A stretch of one text: the code of each letter, and where in the text it stands. */
export interface Letters {
  codes: Uint16Array;
  offsets: Int32Array;
  /** The reader stopped for lack of room, so the text may go on. */
  isFull: boolean;
}

/** Reads the letters of `text` from the offset `from`. What it gives is overwritten by the next call. */
export type LetterReader = (text: string, from?: number) => Letters;

/** Makes a reader that takes at most `capacity` letters at a time. */
export function letterReader(capacity: number): LetterReader {
  const [codes, offsets] = [new Uint16Array(capacity), new Int32Array(capacity)];
  // What the tokeniser makes of each character: 0 if it drops it, and −1 until it has been asked.
  const folded = new Int32Array(2 ** 16).fill(-1);
  return (text, from = 0) => {
    let count = 0;
    for (let i = from; i < text.length && count < capacity; i++) {
      const code = text.charCodeAt(i);
      if (folded[code] < 0) folded[code] = tokenize(text[i])[0]?.charCodeAt(0) ?? 0;
      if (folded[code] === 0) continue;
      codes[count] = folded[code];
      offsets[count++] = i;
    }
    return {
      codes: codes.subarray(0, count),
      offsets: offsets.subarray(0, count),
      isFull: count === capacity,
    };
  };
}

/** How much the letters say: a Chinese character or Korean syllable about as much as three Latin letters. */
export function weightOf(codes: Uint16Array): number {
  return codes.reduce((total, code) => total + (code >= 0x3000 ? 3 : 1), 0);
}

/** The length of a run that says about as much as `weight` Latin letters do: half of it, in Chinese. */
export function runLength(codes: Uint16Array, weight: number): number {
  return weightOf(codes) > 2 * codes.length ? weight / 2 : weight;
}
