const MAX_KNOWN = 100_000;

/** `read` with a memory. A long column repeats its values, so each is read, and stored, only once. */
export function remembering<T>(read: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    const found = known.get(text);
    if (found !== undefined || known.has(text)) return found as T;
    if (known.size >= MAX_KNOWN) known.clear();
    const result = read(text);
    known.set(text, result);
    return result;
  };
}
