import type { Host, MimeBundle } from "../../core/host";

/** A cell's last value as outputs: as the library presents it, or else as Node's `inspect` writes it. */
export function lastValueBundles(
  value: unknown,
  host: Host,
  inspect: (value: unknown, options: object) => string,
): MimeBundle[] {
  if (value === undefined) return [];
  if (value instanceof Promise) {
    console.warn("Warning: the cell's last value is a Promise. Is an `await` missing?");
    return [];
  }
  return host.presenter?.(value) ?? [{ "text/plain": inspect(value, { depth: 4, breakLength: 90 }) }];
}
