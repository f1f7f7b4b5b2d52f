/** One pass over the corpus: wherever a piece of a test text occurs, the text is laid beside that place. */
import { checkpoint } from "../../../core/cancellation";
import { align, tripleFilter } from "./align";
import { type Corpus, walk } from "./corpus";
import type { Letters } from "./letters";
import { COMMON, type Passage, type Piece, type Probe } from "./probes";
import { RunIndex } from "./run-index";
import { allowedEdits } from "./tolerance";

/** About so many letters are compared for one text, however large the corpus. Its pieces share them out. */
const EFFORT = 60_000;

interface Lead {
  piece: Piece;
  /** At how many more places it is followed up. A piece that runs out is a common phrase. */
  triesLeft: number;
  /** Each text has one piece that is never given up, so that an exact copy is never missed. */
  forever: boolean;
}

/** Of a long text, the pieces that many test texts share are left out, but never its longest and rarest one. */
function leadsOf({ codes, pieces }: Probe): Lead[] {
  const triesLeft = Math.max(COMMON, Math.floor(EFFORT / (pieces.length * codes.length)));
  const [best] = [...pieces].sort((a, b) => b.length - a.length || a.inTests - b.inTests);
  return pieces
    .filter((piece) => piece === best || piece.inTests < COMMON || triesLeft > 4 * COMMON)
    .map((piece) => ({ piece, triesLeft, forever: piece === best }));
}

function occursAt(text: Uint16Array, codes: Uint16Array, start: number): boolean {
  for (let i = 0; i < text.length; i++) if (text[i] !== codes[start + i]) return false;
  return true;
}

/** Fills in each probe's `passages`, and each piece's `elsewhere`. The work on a piece is bounded. */
export async function search(probes: Probe[], corpus: Corpus): Promise<void> {
  const index = new RunIndex<Lead>();
  for (const probe of probes) {
    await checkpoint();
    for (const lead of leadsOf(probe)) index.add(probe.codes, lead.piece.start, lead.piece.length, lead);
  }
  const budgets = new Map(probes.map((probe) => [probe, allowedEdits(probe)]));
  const couldMatch = tripleFilter();

  /** Whether there is a passage close to the text at about `origin`. A new one is recorded. */
  function compare(
    probe: Probe,
    { codes, offsets }: Letters,
    document: number,
    origin: number,
    at: number,
  ): boolean {
    const known = ({ document: own, start, end }: Passage): boolean =>
      own === document && start <= offsets[at] && offsets[at] < end;
    if (probe.passages.some(known)) return true;
    const maxEdits = budgets.get(probe)!;
    const from = Math.max(0, origin - maxEdits);
    const window = codes.subarray(from, Math.max(0, origin + probe.codes.length + maxEdits));
    const found = couldMatch(probe.codes, window, maxEdits) && align(probe.codes, window, maxEdits);
    if (!found) return false;
    const [start, end] = [offsets[from + found.start], offsets[from + found.end - 1] + 1];
    probe.passages.push({
      document,
      start,
      end,
      edits: found.edits,
      codes: window.slice(found.start, found.end),
    });
    return true;
  }

  await walk(corpus, (letters, document) => {
    index.scan(letters.codes, (lead, at) => {
      const { probe, start } = lead.piece;
      if (probe.passages.at(-1)?.edits === 0) return false;
      const origin = at - start;
      if (occursAt(probe.codes, letters.codes, origin)) {
        const [start, end] = [letters.offsets[origin], letters.offsets[origin + probe.codes.length - 1] + 1];
        probe.passages.push({ document, start, end, edits: 0, codes: probe.codes });
      } else if (lead.triesLeft > 0) {
        lead.triesLeft--;
        if (!compare(probe, letters, document, origin, at)) lead.piece.elsewhere++;
      }
      return lead.forever || lead.triesLeft > 0;
    });
  });
}
