import { createRandom } from "../../core/random";
import { range } from "../../core/statistics";
import { gather } from "./column";

const HASHES = 48;
const TREES = 24;
const MIN_DEPTH = 2;
const MAX_DEPTH = 16;
const BUCKET = 6;
const MIN_AGREEMENT = 0.3;
const TEXTS_PER_STEP = 256;

function mix(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return value ^ (value >>> 16);
}

/** A hash of each run of four letters or two Chinese characters, which say about as much. */
function shingles(text: string): number[] {
  const hashes: number[] = [];
  for (let start = 0; start < text.length; start++) {
    let hash = 0;
    for (let at = start, weight = 0; weight < 4 && at < text.length; at++) {
      const code = text.charCodeAt(at);
      hash = mix(hash + code);
      weight += code >= 0x2e80 ? 2 : 1;
    }
    hashes.push(hash);
  }
  return hashes;
}

/**
 * Calls `visit` on pairs of texts that share much of their wording, in about linear time (MinHash, Broder
 * 1997). Two texts have the same smallest hash about as often as they share a shingle. Texts are parted by
 * one such hash after another until a bucket is small, and only texts within a bucket are compared. Doing
 * so several times over misses few pairs; a pair may be visited more than once. `step` is told the share
 * of the work that was done.
 */
export async function visitSimilarPairs(
  texts: readonly string[],
  visit: (a: number, b: number) => void,
  step: (share: number) => Promise<void>,
): Promise<void> {
  const random = createRandom(0);
  const multipliers = Int32Array.from(range(HASHES), () => random.seed() | 1);
  const smallest = new Int32Array(texts.length * HASHES).fill(2 ** 31 - 1);
  for (let i = 0; i < texts.length; i++) {
    for (const shingle of shingles(texts[i])) {
      for (let h = 0, at = i * HASHES; h < HASHES; h++, at++) {
        const hash = Math.imul(shingle, multipliers[h]);
        if (hash < smallest[at]) smallest[at] = hash;
      }
    }
    if (i % TEXTS_PER_STEP === 0)
      await step((0.25 * Math.min(TEXTS_PER_STEP, texts.length - i)) / texts.length);
  }

  function compare(a: number, b: number): void {
    let agreeing = 0;
    for (let h = 0; h < HASHES; h++) if (smallest[a * HASHES + h] === smallest[b * HASHES + h]) agreeing++;
    if (agreeing >= MIN_AGREEMENT * HASHES) visit(a, b);
  }

  for (let tree = 0; tree < TREES; tree++) {
    const order = random.permutation(HASHES);
    const waiting = [{ bucket: range(texts.length), depth: 0 }];
    for (let done = 1; waiting.length > 0; done++) {
      if (done % TEXTS_PER_STEP === 0) await step(0);
      const { bucket, depth } = waiting.pop()!;
      if (depth >= MIN_DEPTH && (bucket.length <= BUCKET || depth === MAX_DEPTH)) {
        for (let i = 1; i < bucket.length; i++) {
          if (i % TEXTS_PER_STEP === 0) await step(0);
          for (let j = Math.max(0, i - BUCKET); j < i; j++) compare(bucket[j], bucket[i]);
        }
        continue;
      }
      for (const part of gather(bucket, (i) => smallest[i * HASHES + order[depth]]).values()) {
        if (part.length > 1) waiting.push({ bucket: part, depth: depth + 1 });
      }
    }
    await step(0.75 / TREES);
  }
}
