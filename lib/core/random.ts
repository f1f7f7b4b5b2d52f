import { describe, InputError } from "./errors";
import { mersenneTwister } from "./mersenne-twister";
import { checkInteger, checkSeed } from "./options";
import { range } from "./statistics";

/** A stream of random numbers, equal draw for draw to NumPy's `RandomState` with the same seed. */
export interface Random {
  /** A number from 0 up to but not including 1. */
  random(): number;
  /** A whole number from `low` up to but not including `high`; with one argument, from 0 up to it. */
  randint(low: number, high?: number): number;
  /** A draw from the normal distribution, by default the standard one. */
  normal(mean?: number, std?: number): number;
  /** One of `items`, each equally likely. */
  choice<T>(items: readonly T[]): T;
  /** Puts `items` in random order, in place, and returns it. */
  shuffle<T extends { length: number; [index: number]: unknown }>(items: T): T;
  /** The numbers 0 to n − 1 in random order. */
  permutation(n: number): number[];
  /** A seed for another stream, so that one `SEED` can drive many independent experiments. */
  seed(): number;
}

/** A seed for something that was given none. */
export function freshSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

/**
 * A seeded stream of random numbers: the same seed gives the same draws, here and in NumPy.
 *
 * @example
 * const random = createRandom(0);
 * random.permutation(5); // [2, 0, 1, 3, 4]
 */
export function createRandom(seed: number = freshSeed()): Random {
  checkSeed("createRandom", seed, "the seed");
  const nextBits = mersenneTwister(seed);
  let spareNormal: number | undefined;

  /** 0 to `max`, both included: draw just enough bits, and try again when they exceed it. */
  function upTo(max: number): number {
    if (max === 0) return 0;
    const mask = -1 >>> Math.clz32(max);
    for (;;) {
      const value = (nextBits() & mask) >>> 0;
      if (value <= max) return value;
    }
  }

  function random(): number {
    return ((nextBits() >>> 5) * 2 ** 26 + (nextBits() >>> 6)) / 2 ** 53;
  }

  function randint(low: number, high?: number): number {
    const from = high === undefined ? 0 : low;
    const count = (high ?? low) - from;
    checkInteger("randint", "low", low, Number.MIN_SAFE_INTEGER);
    checkInteger("randint", "high − low", count, 1, 2 ** 32);
    return from + upTo(count - 1);
  }

  /** Marsaglia's polar method, which makes two draws at a time. */
  function normal(mean = 0, std = 1): number {
    const spare = spareNormal;
    spareNormal = undefined;
    if (spare !== undefined) return mean + std * spare;
    for (;;) {
      const u = 2 * random() - 1;
      const v = 2 * random() - 1;
      const square = u * u + v * v;
      if (square >= 1 || square === 0) continue;
      const scale = Math.sqrt((-2 * Math.log(square)) / square);
      spareNormal = scale * u;
      return mean + std * (scale * v);
    }
  }

  function choice<T>(items: readonly T[]): T {
    if (!(items?.length > 0))
      throw new InputError("choice", `there is nothing to choose from in ${describe(items)}.`);
    return items[upTo(items.length - 1)];
  }

  function shuffle<T extends { length: number; [index: number]: unknown }>(items: T): T {
    for (let i = items.length - 1; i > 0; i--) {
      const j = upTo(i);
      const item = items[i];
      items[i] = items[j];
      items[j] = item;
    }
    return items;
  }

  return { random, randint, normal, choice, shuffle, permutation: (n) => shuffle(range(n)), seed: nextBits };
}
