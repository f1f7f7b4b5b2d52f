/** So few values are quickest put in order one at a time. */
const FEW = 12;

/** Each position's bucket, each bucket's size and then next free place, and a copy of the part being dealt. */
type Room = Record<"buckets" | "next" | "part", Int32Array>;
const roomFor = (n: number): Room => ({
  buckets: new Int32Array(n),
  next: new Int32Array(n),
  part: new Int32Array(n),
});

/** Small sorts share their room, since to make it would take longer than they do. */
const SHARED = roomFor(2048);

/**
 * The positions of `values` from the smallest to the largest, by bucket sort. A lesson grows nearly 100,000 small
 * trees, and with the built-in sort, which calls a function for each comparison, most of that would be sorting.
 */
export function argsort(values: Float32Array): number[] {
  const order = new Array<number>(values.length);
  for (let i = 0; i < order.length; i++) order[i] = i;
  spreadOut(
    values,
    order,
    0,
    order.length,
    order.length <= SHARED.part.length ? SHARED : roomFor(order.length),
  );
  // Each position is now within a few places of its own.
  for (let i = 1; i < order.length; i++) {
    const position = order[i];
    const value = values[position];
    let place = i;
    for (; place > 0 && values[order[place - 1]] > value; place--) order[place] = order[place - 1];
    order[place] = position;
  }
  return order;
}

/** Deals a part of `order` into as many buckets of equal width, and each crowded bucket likewise. */
function spreadOut(values: Float32Array, order: number[], start: number, end: number, room: Room): void {
  let low = Infinity;
  let high = -Infinity;
  for (let i = start; i < end; i++) {
    const value = values[order[i]];
    if (value < low) low = value;
    if (value > high) high = value;
  }
  if (low === high) return;

  const { buckets, next, part } = room;
  const n = end - start;
  const scale = (n - 0.5) / (high - low);
  for (let bucket = 0; bucket < n; bucket++) next[bucket] = 0;
  for (let i = 0; i < n; i++) {
    part[i] = order[start + i];
    buckets[i] = (values[part[i]] - low) * scale;
    next[buckets[i]]++;
  }
  const crowded: number[] = [];
  for (let bucket = 0, place = start; bucket < n; bucket++) {
    const size = next[bucket];
    next[bucket] = place;
    if (size > FEW) crowded.push(place, place + size);
    place += size;
  }
  for (let i = 0; i < n; i++) order[next[buckets[i]]++] = part[i];
  for (let i = 0; i < crowded.length; i += 2) spreadOut(values, order, crowded[i], crowded[i + 1], room);
}
