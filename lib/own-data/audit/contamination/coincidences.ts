/** A close passage need not be a copy: two reviews made of stock phrases may differ by one word. */
import { range } from "../../../core/statistics";
import { type Corpus, walk } from "./corpus";
import { runLength } from "./letters";
import type { Passage, Probe } from "./probes";
import { hashOf, RunIndex } from "./run-index";
import { allowedEdits, ownShare, STOCK } from "./tolerance";

/** Where the passage's short runs begin that the text does not have: the wording of the changes. */
function changedRuns(text: Uint16Array, { codes }: Passage, length: number): number[] {
  const startsOf = (letters: Uint16Array): number[] => range(Math.max(0, letters.length - length + 1));
  const inText = new Set(startsOf(text).map((start) => hashOf(text, start, length)));
  return startsOf(codes).filter((start) => !inText.has(hashOf(codes, start, length)));
}

/**
 * Each text's closest passage that is a copy. A text of stock phrases has neighbours by chance, which differ
 * from it by another stock phrase; a copy gives itself away by a change, such as a typo, that is found nowhere
 * else. Those changes are counted in a second pass. `doubtful` has the texts with only such neighbours.
 */
export async function chooseCopies(
  probes: Probe[],
  corpus: Corpus,
): Promise<Record<"copies" | "doubtful", Map<Probe, Passage>>> {
  const [copies, doubtful] = [new Map<Probe, Passage>(), new Map<Probe, Passage>()];
  const index = new RunIndex<{ count: number }>();
  const open: { probe: Probe; passage: Passage; changes: { count: number }[] }[] = [];

  for (const probe of probes.filter(({ passages }) => passages.length > 0)) {
    const allowed = allowedEdits(probe);
    const close = probe.passages.filter(({ edits }) => edits <= allowed).sort((a, b) => a.edits - b.edits);
    if (close.length === 0) continue;
    const variants = new Set(close.map(({ codes }) => codes.join())).size;
    if (close[0].edits === 0 || (ownShare(probe) > 0.5 && variants <= STOCK)) {
      copies.set(probe, close[0]);
      continue;
    }
    const length = runLength(probe.codes, 8);
    for (const passage of close) {
      const changes = changedRuns(probe.codes, passage, length).map((start) => {
        const change = { count: 0 };
        index.add(passage.codes, start, length, change);
        return change;
      });
      open.push({ probe, passage, changes });
    }
  }

  if (open.length > 0)
    await walk(corpus, ({ codes }) => index.scan(codes, (change) => ++change.count < STOCK));
  for (const { probe, passage, changes } of open) {
    if (copies.has(probe)) continue;
    if (changes.length > 0 && changes.filter(({ count }) => count < STOCK).length >= 0.5 * changes.length) {
      copies.set(probe, passage);
      doubtful.delete(probe);
    } else if (!doubtful.has(probe)) doubtful.set(probe, passage);
  }
  return { copies, doubtful };
}
