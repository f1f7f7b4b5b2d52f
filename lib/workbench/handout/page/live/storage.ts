/** The browser's `localStorage`, which may refuse anything. */

export function read(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Undefined where there is nothing, or no JSON. */
export function readJson(key: string): unknown {
  try {
    return JSON.parse(read(key) ?? "");
  } catch {
    return undefined;
  }
}

/** Null removes the key. Gives whether the browser agreed. */
export function write(key: string, text: string | null): boolean {
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

export function keysStarting(start: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(start));
  } catch {
    return [];
  }
}
