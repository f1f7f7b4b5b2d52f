/** Keeps an answer from changing the built-ins on which its checks rely. */

const NAMES =
  "Array Boolean Date Function JSON Map Math Number Object Promise Reflect RegExp Set String".split(" ");
const FUNCTIONS = "eval isFinite isNaN parseFloat parseInt structuredClone".split(" ");

function lockProperty(owner: object, key: PropertyKey): void {
  const { configurable, writable, value } = Object.getOwnPropertyDescriptor(owner, key) ?? {};
  if (!configurable || key === "constructor") return;
  const isInherited = owner === Object.prototype || owner === Function.prototype;
  if (!writable) return void Object.defineProperty(owner, key, { configurable: false });
  if (!isInherited) return void Object.defineProperty(owner, key, { configurable: false, writable: false });
  // Were it merely read-only, no object could be assigned a `toString` of its own.
  Object.defineProperty(owner, key, {
    configurable: false,
    get: () => value,
    set(own) {
      Object.defineProperty(this, key, { value: own, writable: true, enumerable: true, configurable: true });
    },
  });
}

export function lockBuiltIns(): void {
  // JSON.stringify would call one that an answer added.
  Object.defineProperty(Array.prototype, "toJSON", { value: undefined });
  for (const name of [...NAMES, ...FUNCTIONS]) {
    const builtIn = Reflect.get(globalThis, name);
    for (const owner of [builtIn, builtIn?.prototype].filter(Boolean)) {
      for (const key of Reflect.ownKeys(owner)) lockProperty(owner, key);
    }
    lockProperty(globalThis, name);
  }
  Object.preventExtensions(Object.prototype);
  // Every for…of passes its items through these.
  for (const iterable of [[], new Map(), new Set(), ""]) {
    const iterators = Object.getPrototypeOf(iterable[Symbol.iterator]());
    for (const prototype of [iterators, Object.getPrototypeOf(iterators)]) Object.freeze(prototype);
  }
  // Another worker would have a heap of its own, which nothing watches.
  Reflect.deleteProperty(globalThis, "Worker");
  // A worker that closes itself says nothing more.
  Reflect.deleteProperty(globalThis, "close");
}
