/** The stretch `start` to `end` of a window, and how many letters must change to make it the text. */
export interface Alignment {
  start: number;
  end: number;
  edits: number;
}

const TRIPLE_SLOTS = 4096;
const tripleAt = (codes: Uint16Array, i: number): number =>
  (codes[i] * 961 + codes[i + 1] * 31 + codes[i + 2]) % TRIPLE_SLOTS;

/** Makes a quick test that rules most windows out: an edit spoils at most three of a text's runs of three. */
export function tripleFilter(): (text: Uint16Array, window: Uint16Array, maxEdits: number) => boolean {
  const lastSeen = new Int32Array(TRIPLE_SLOTS);
  let round = 0;
  return (text, window, maxEdits) => {
    round++;
    for (let i = 0; i + 3 <= window.length; i++) lastSeen[tripleAt(window, i)] = round;
    let missing = 0;
    for (let i = 0; i + 3 <= text.length && missing <= 3 * maxEdits; i++)
      missing += +(lastSeen[tripleAt(text, i)] !== round);
    return missing <= 3 * maxEdits;
  };
}

/**
 * The edit distance, where the text may begin and end anywhere in the window (Sellers 1980). Of equally good
 * ends it gives the last, so that a changed last letter stays part of the passage.
 */
function bestEnd(text: Uint16Array, window: Uint16Array): { end: number; edits: number } {
  // cost[i] is the fewest edits that make the text's first i letters end at this place in the window.
  const cost = new Int32Array(text.length + 1).map((_, i) => i);
  let best = { end: 0, edits: text.length };
  for (let j = 0; j < window.length; j++) {
    for (let i = 1, diagonal = 0; i <= text.length; i++) {
      const changed = diagonal + +(text[i - 1] !== window[j]);
      diagonal = cost[i];
      cost[i] = Math.min(changed, cost[i] + 1, cost[i - 1] + 1);
    }
    if (cost[text.length] <= best.edits) best = { end: j + 1, edits: cost[text.length] };
  }
  return best;
}

/** The stretch of `window` that is closest to `text`, if it is within `maxEdits`. */
export function align(text: Uint16Array, window: Uint16Array, maxEdits: number): Alignment | undefined {
  const { end, edits } = bestEnd(text, window);
  if (edits > maxEdits) return undefined;
  const backwards = bestEnd(text.slice().reverse(), window.slice(0, end).reverse());
  return { start: end - backwards.end, end, edits };
}
