/** A hash table from a pair of whole numbers to a third, several times as fast as nested `Map`s. */
export class PairTable {
  /** Three numbers a slot: the pair, then its value plus 1, so that 0 marks an empty slot. */
  private slots = new Int32Array(3 * 1024);
  private shift = 32 - 10;
  size = 0;

  /** The pair's value, or −1 if it has none. */
  get(a: number, b: number): number {
    return this.slots[this.find(a, b) + 2] - 1;
  }

  /** Stores the value of a new pair, and gives it back. */
  add(a: number, b: number, value: number): number {
    if (++this.size * 6 > this.slots.length) this.grow();
    this.put(a, b, value + 1);
    return value;
  }

  private find(a: number, b: number): number {
    const { slots } = this;
    let at = 3 * (Math.imul(Math.imul(a, 0x85ebca6b) + b, 0x9e3779b1) >>> this.shift);
    while (slots[at + 2] !== 0 && (slots[at] !== a || slots[at + 1] !== b)) {
      at = at + 3 === slots.length ? 0 : at + 3;
    }
    return at;
  }

  private put(a: number, b: number, stored: number): void {
    const at = this.find(a, b);
    this.slots[at] = a;
    this.slots[at + 1] = b;
    this.slots[at + 2] = stored;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    this.shift--;
    for (let at = 0; at < old.length; at += 3)
      if (old[at + 2] !== 0) this.put(old[at], old[at + 1], old[at + 2]);
  }
}
