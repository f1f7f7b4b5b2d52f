/** How far a copy may differ. Two questions after one long instruction are close, so only own wording counts. */
import { runLength, weightOf } from "./letters";
import type { Probe } from "./probes";

/** The share of a text's own letters that may differ. */
const TOLERANCE = 0.15;
/** So many edits are allowed even where little of the text is its own. */
const FEW = 3;
/** Below this weight one changed letter makes another sentence, so only an exact copy counts. */
const EXACT_BELOW = 30;
/** Wording that is met this often in other places is stock. */
export const STOCK = 2;

/** The share of a text that is its own: of its pieces of 16 letters or 8 Chinese characters, those not stock. */
export function ownShare({ codes, pieces }: Probe): number {
  const wanted = runLength(codes, 16);
  const middling = pieces.filter(({ length }) => length >= wanted);
  const counted = middling.filter(({ length }) => length === middling[0].length);
  return (
    counted.filter(({ inTests, elsewhere }) => inTests + elsewhere < STOCK).length / (counted.length || 1)
  );
}

/** The most edits that a copy may have. It can only fall as the corpus shows more of the text to be stock. */
export function allowedEdits(probe: Probe): number {
  if (weightOf(probe.codes) < EXACT_BELOW) return 0;
  const ofWhole = TOLERANCE * probe.codes.length;
  return Math.floor(Math.min(ofWhole, Math.max(FEW, ownShare(probe) * ofWhole)));
}
