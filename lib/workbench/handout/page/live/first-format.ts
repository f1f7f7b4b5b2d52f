/** The first format: one set of edits under the manifest's key itself, which every page of that name shared. */
import type { Manifest } from "../../manifest";
import { IDENTITY } from "../../../lesson/marks";
import { type Edits, isEdits, NO_EDITS } from "./edits";
import { read, readJson, write } from "./storage";

const firstName = (source: string) =>
  /^(?:async +)?(?:function|class|const|let) +([^\s(=:<;]+)/m.exec(source)?.[1];

/**
 * It does not say which lesson it is of, but it names cells. Those must be here, and since a copied notebook has
 * the same ids, the edited ones must still be about the same things. A numbered name, such as 02-k-fold,
 * is sign enough for work that is all in exercises that have since gone.
 */
function fitsLesson({ changed, added, texts = {} }: Edits, { name, cells, exercises }: Manifest): boolean {
  const named = [...changed.map(({ id }) => id), ...added.map(({ after }) => after), ...Object.keys(texts)];
  if (named.every((id) => id === IDENTITY)) return exercises.length > 0;
  const agreements = changed.flatMap(({ id, base }) => {
    const [then, now] = [base, cells.find((cell) => cell.id === id)?.source ?? ""].map(firstName);
    return then && now ? then === now : [];
  });
  const isContradicted = agreements.length > 0 && agreements.filter(Boolean).length <= agreements.length / 2;
  const isNamed = /^\d\d-[a-z]/.test(name) || [...cells, ...exercises].some(({ id }) => named.includes(id));
  return !isContradicted && isNamed;
}

export function readFirstFormat(
  manifest: Manifest,
): { edits: Edits; sliders: Record<string, string>; copyOf: string } | undefined {
  const { key, cells } = manifest;
  const { version, steps } = Object(readJson(`${key}:sliders`));
  const sliders: Record<string, string> = version === 1 ? Object(steps) : {};
  const [text, edits] = [read(key), readJson(key)];
  if (text !== null)
    return isEdits(edits) && fitsLesson(edits, manifest) ? { edits, sliders, copyOf: text } : undefined;
  const isOurs = cells.some(({ id }) => Object.keys(sliders).some((name) => name.startsWith(`${id}/`)));
  return isOurs ? { edits: NO_EDITS, sliders, copyOf: "" } : undefined;
}

/** Removes it, unless it has changed since it was copied. */
export function forgetFirstFormat({ key }: Manifest, copyOf: string | undefined): void {
  if ((read(key) ?? "") !== copyOf) return;
  write(key, null);
  write(`${key}:sliders`, null);
}
