const BASE = 0x01000193;
const SLOT_BITS = 22;

/** A number that stands for a run of letters. Two runs may share one, so a hit is a lead, not a proof. */
export function hashOf(codes: Uint16Array, start: number, length: number): number {
  let hash = 0;
  for (let i = start; i < start + length; i++) hash = (Math.imul(hash, BASE) + codes[i]) | 0;
  return hash;
}

const slotOf = (hash: number): number => Math.imul(hash, 0x9e3779b1) >>> (32 - SLOT_BITS);

/** Runs of letters to look for, each with the items that want to hear of it. */
export class RunIndex<Item> {
  /** By the length of the run, and then by its hash. */
  private readonly items = new Map<number, Map<number, Item[]>>();
  /** How many runs fall into each slot. Most places in a corpus are dismissed by this alone. */
  private readonly slots = new Uint8Array(2 ** SLOT_BITS);

  add(codes: Uint16Array, start: number, length: number, item: Item): void {
    const hash = hashOf(codes, start, length);
    const byHash = this.items.get(length) ?? new Map<number, Item[]>();
    this.items.set(length, byHash);
    if (byHash.has(hash)) return void byHash.get(hash)!.push(item);
    byHash.set(hash, [item]);
    this.slots[slotOf(hash)]++;
  }

  /**
   * Calls `visit` wherever one of the runs occurs in `codes`; an item for which it gives false is dropped. Each
   * hash is rolled on from the one before (Rabin and Karp), so the cost does not depend on the number of runs.
   */
  scan(codes: Uint16Array, visit: (item: Item, start: number) => boolean): void {
    const { slots } = this;
    for (const [length, byHash] of this.items) {
      if (length > codes.length) continue;
      let firstWeight = 1;
      for (let i = 1; i < length; i++) firstWeight = Math.imul(firstWeight, BASE);
      let hash = hashOf(codes, 0, length - 1);
      for (let start = 0; start + length <= codes.length; start++) {
        hash = (Math.imul(hash, BASE) + codes[start + length - 1]) | 0;
        const items = slots[slotOf(hash)] > 0 ? byHash.get(hash) : undefined;
        if (items && visitAll(items, start, visit) === 0) {
          byHash.delete(hash);
          slots[slotOf(hash)]--;
        }
        hash = (hash - Math.imul(codes[start], firstWeight)) | 0;
      }
    }
  }
}

/** Visits the items, drops those that are done with, and gives how many are left. */
function visitAll<Item>(items: Item[], start: number, visit: (item: Item, start: number) => boolean): number {
  let kept = 0;
  for (const item of items) if (visit(item, start)) items[kept++] = item;
  return (items.length = kept);
}
