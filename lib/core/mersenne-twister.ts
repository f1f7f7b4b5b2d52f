const SIZE = 624;
const SHIFT = 397;

/** MT19937 (Matsumoto and Nishimura 1998), seeded as NumPy's `RandomState(seed)`. Gives 32 bits a call. */
export function mersenneTwister(seed: number): () => number {
  const state = new Int32Array(SIZE);
  state[0] = seed;
  for (let i = 1; i < SIZE; i++) state[i] = Math.imul(1812433253, state[i - 1] ^ (state[i - 1] >>> 30)) + i;
  let position = 0;

  return () => {
    const next = position + 1 === SIZE ? 0 : position + 1;
    const joined = (state[position] & 0x80000000) | (state[next] & 0x7fffffff);
    let bits = state[(position + SHIFT) % SIZE] ^ (joined >>> 1) ^ (-(joined & 1) & 0x9908b0df);
    state[position] = bits;
    position = next;

    bits ^= bits >>> 11;
    bits ^= (bits << 7) & 0x9d2c5680;
    bits ^= (bits << 15) & 0xefc60000;
    return (bits ^ (bits >>> 18)) >>> 0;
  };
}
