import { distance } from "fastest-levenshtein";
import { checkpoint } from "../../core/cancellation";
import { poissonTail } from "../../inference/distributions";
import { LEVEL } from "./chance";
import { visitSimilarPairs } from "./similar-pairs";
import { countIn, termsOf, weightOf } from "./terms";

/** In a shorter text, a few changed characters make another sentence that anyone might write. */
const SHORTEST = { chinese: 8, other: 24 };
/** The edit distance costs the product of the lengths. Past this, the shared shingles must do. */
const MAX_COMPARED = 4000;

type Pair = [number, number];

/** "A few": 15% of the letters up to 10, or 20% of the Chinese characters up to 5; of a long text, 3%. */
function differLittle(a: string, b: string): boolean {
  const length = Math.max(a.length, b.length);
  if (Math.abs(a.length - b.length) > 0.2 * length) return false;
  const chinese = weightOf(a) > 1.5 * a.length;
  const few = chinese ? Math.min(5, 0.2 * length) : Math.min(10, 0.15 * length);
  const allowed = Math.max(few, 0.03 * length);
  if (length < SHORTEST[chinese ? "chinese" : "other"] || Math.abs(a.length - b.length) > allowed)
    return false;
  return (
    distance(a.slice(0, MAX_COMPARED), b.slice(0, MAX_COMPARED)) <=
    (length > MAX_COMPARED ? 0.06 * MAX_COMPARED : allowed)
  );
}

/**
 * Parts close pairs into copies and coincidences. Among many short reviews, "the food was good and the
 * service slow" has a neighbour by chance: it is made of stock phrases. A copy gives itself away by a phrase
 * that no other text has (its own wording, or the typo), or by one that occurs only as an edit (转发).
 */
async function dropStockPhrases(texts: readonly string[], pairs: Pair[]): Promise<Pair[]> {
  const phrasesOf = (i: number): Set<string> => termsOf(texts[i]);
  const frequency = new Map<string, number>();
  for (let i = 0; i < texts.length; i++) {
    if (i % 512 === 0) await checkpoint();
    for (const phrase of phrasesOf(i)) countIn(frequency, phrase);
  }

  const editedIn = new Map<string, Set<number>>();
  const found: { pair: Pair; edits: string[]; rare: boolean }[] = [];
  for (const pair of pairs) {
    await checkpoint();
    const phrases = pair.map(phrasesOf);
    const entry = { pair, edits: [] as string[], rare: phrases[0].size === 0 };
    for (const side of [0, 1]) {
      for (const phrase of phrases[side]) {
        const shared = phrases[1 - side].has(phrase);
        entry.rare ||= frequency.get(phrase) === (shared ? 2 : 1);
        if (shared) continue;
        entry.edits.push(phrase);
        editedIn.set(phrase, (editedIn.get(phrase) ?? new Set<number>()).add(pair[side]));
      }
    }
    found.push(entry);
  }

  const paired = new Set(pairs.flat()).size / texts.length;
  const isOnlyAnEdit = (phrase: string): boolean => {
    const edits = editedIn.get(phrase)!.size;
    return edits >= 0.8 * frequency.get(phrase)! && paired ** edits * frequency.size < LEVEL;
  };
  // The same typo may be made more than once.
  const isNeverElse = (phrase: string): boolean => editedIn.get(phrase)!.size === frequency.get(phrase);
  if (paired < 0.25) for (const entry of found) entry.rare ||= entry.edits.some(isNeverElse);
  // Where most texts are stock phrases throughout, a few coincidences hold a rare one all the same.
  const rare = found.filter((entry) => entry.rare).length;
  const lone = [...frequency.values()].filter((count) => count === 1).length / texts.length;
  const rareByChance = lone < 0.3 && poissonTail(rare, 3 * lone * (found.length - rare)) >= LEVEL;
  const isCopy = (one: (typeof found)[number]): boolean =>
    (one.rare && !rareByChance) || one.edits.some(isOnlyAnEdit);
  return found.filter(isCopy).map(({ pair }) => pair);
}

/** The pairs of distinct texts that are the same but for a few characters. `essences` are what is compared. */
export async function findNearCopies(
  texts: readonly string[],
  essences: readonly string[],
  step: (share: number) => Promise<void>,
): Promise<{ pairs: Pair[]; coincidences: number }> {
  // A text needs only a few links to be tied to its family, which keeps a large family linear.
  const partners = texts.map((): number[] => []);
  const close: Pair[] = [];
  function visit(a: number, b: number): void {
    if (partners[b].includes(a) || Math.min(partners[a].length, partners[b].length) >= 4) return;
    if (!differLittle(essences[a], essences[b])) return;
    partners[a].push(b);
    partners[b].push(a);
    close.push([a, b]);
  }
  await visitSimilarPairs(essences, visit, step);
  const pairs = close.length > 0 ? await dropStockPhrases(texts, close) : [];
  return { pairs, coincidences: close.length - pairs.length };
}
