/** Stand-ins for the values of a run, and a record of which of them a statement looks into and which it changes. */
import type { AnyNode } from "acorn";

/** A variable, or all the objects that one expression makes in one statement. Numbers and texts need none. */
export interface Thing {
  /** What it may have in it, under any key. */
  holds: Set<Thing>;
  /** Set for a function of the notebook's. */
  code?: Code;
  /** The notebook wrote it as an object or a class, so its methods are all among what it holds. */
  isWritten?: boolean;
  /** The name under which the library or the browser offers it. */
  name?: string;
  /** It moves on whenever it is used, as a random generator does. */
  hasState?: boolean;
  /** It comes of code that we know nothing about, which may change whatever it is given. */
  isForeign?: boolean;
}

export interface Code {
  node: AnyNode;
  around: Place;
  /** It runs when its object is merely read, as a getter does. */
  isImplicit?: boolean;
}

/** A block or a call, with its variables. */
export interface Place {
  outer?: Place;
  variables: Map<string, Thing>;
  /** What has been made here, and the blocks inside, by their nodes. */
  made: Map<unknown, Thing>;
  inner: Map<unknown, Place>;
}

export const newThing = (more?: Partial<Thing>): Thing => ({ holds: new Set(), ...more });

export function getOrMake<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key)!;
}

/** A statement that takes more steps than this to follow would hold the page up. */
const MOST_STEPS = 2e6;

export class TooTangled extends Error {}

export class Effects {
  private steps = 0;
  readonly reads = new Set<Thing>();
  readonly writes = new Set<Thing>();
  /** Whether anything has come to hold more since this was last unset. */
  hasGrown = false;

  private spend(steps: number): void {
    if ((this.steps += steps + 1) > MOST_STEPS) throw new TooTangled();
  }

  /** What these hold. */
  open(things: Thing[]): Thing[] {
    const held = new Set<Thing>();
    for (const thing of things) {
      this.spend(thing.holds.size);
      this.reads.add(thing);
      for (const one of thing.holds) held.add(one);
    }
    return [...held];
  }

  /** These, and all that is in them at any depth. */
  openAll(things: Thing[]): Thing[] {
    const found = new Set(things);
    for (const thing of found) for (const one of this.open([thing])) found.add(one);
    return [...found];
  }

  /** Fills what is new. */
  fill(thing: Thing, values: Thing[]): Thing {
    this.spend(values.length);
    const { size } = thing.holds;
    for (const value of values) thing.holds.add(value);
    this.hasGrown ||= thing.holds.size > size;
    return thing;
  }

  /** A change rests on what was there, so it is a read too. */
  change(things: Thing[], values: Thing[] = []): void {
    for (const thing of things) {
      this.reads.add(thing);
      this.writes.add(this.fill(thing, values));
    }
  }
}
