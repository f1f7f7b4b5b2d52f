/** A reader's edits as they are stored, and how they are laid over a lesson that may since have changed. */
import type { CellEntry } from "../../manifest";
import { findParameters, withValue } from "./parameters";

export const EDITS_VERSION = 1;

export interface Edit {
  id: string;
  /** The lesson's code when the reader changed it. */
  base: string;
  source: string;
}

/** How an exercise did when it last ran. */
export interface Checked {
  /** Stands for all the code that ran. */
  basis: string;
  words: string;
  isRight: boolean;
  /** Set if the answer itself did not run to its end. */
  hasFailed?: boolean;
}

export interface Edits {
  version: typeof EDITS_VERSION;
  changed: Edit[];
  /** In order. `after` is the id of the lesson's cell that each follows. */
  added: { id: string; after: string; source: string }[];
  /** 姓名 and 学号, and the written answers by their exercises' ids. */
  texts?: Record<string, string>;
  /** By the exercises' ids. */
  checked?: Record<string, Checked>;
}

export const NO_EDITS: Edits = { version: EDITS_VERSION, changed: [], added: [] };

/** A cell as the reader has it. One that they added has no `entry`. */
export interface Draft {
  id: string;
  entry?: CellEntry;
  source: string;
  /** Set while the edit is one of a version of the cell that the lesson no longer has. */
  earlierBase?: string;
}

export function isEdits(value: unknown): value is Edits {
  const { version, changed, added, texts = {} } = Object(value);
  const all = (list: unknown, keys: string[]) =>
    Array.isArray(list) && list.every((item) => keys.every((key) => typeof Object(item)[key] === "string"));
  return (
    version === EDITS_VERSION &&
    all(changed, ["id", "base", "source"]) &&
    all(added, ["id", "after", "source"]) &&
    Object.values(Object(texts)).every((text) => typeof text === "string")
  );
}

export function isEmpty({ changed, added, texts = {} }: Edits): boolean {
  return changed.length + added.length + Object.keys(texts).length === 0;
}

/** Carries changed values over to a new `parameters` cell. `isWhole` says whether that is all of the edit. */
function carryValues({ base, source }: Edit, next: string): { source: string; isWhole: boolean } {
  const before = findParameters(base);
  const changes = findParameters(source).filter(
    ({ name, value }) => !before.some((one) => one.name === name && one.value === value),
  );
  const applyTo = (code: string) =>
    changes.reduce((done, { name, value }) => withValue(done, name, value) ?? done, code);
  const allFit = changes.every(({ name, value }) => withValue(next, name, value));
  return { source: applyTo(next), isWhole: allFit && applyTo(base) === source };
}

/** The cells with the edits in them. What has no place any more is `unplaced`, never dropped. */
export function applyEdits(
  entries: CellEntry[],
  { changed, added }: Edits,
): { drafts: Draft[]; unplaced: Edit[] } {
  const placed = new Map<CellEntry, Edit>();
  let unplaced = changed;
  // A cell that was cut and pasted has a new id, and some tools number ids by position.
  const rules: ((entry: CellEntry, edit: Edit) => boolean)[] = [
    (entry, edit) => entry.id === edit.id && entry.source === edit.base,
    (entry, edit) => edit.base !== "" && entry.source === edit.base,
    (entry, edit) => entry.id === edit.id,
  ];
  for (const fits of rules) {
    unplaced = unplaced.filter((edit) => {
      const entry = entries.find((one) => !placed.has(one) && fits(one, edit));
      if (entry) placed.set(entry, edit);
      return !entry;
    });
  }

  function draftOf(entry: CellEntry): Draft {
    const { id, source, isParameters } = entry;
    const edit = placed.get(entry);
    if (!edit || edit.base === source || edit.source === source)
      return { id, entry, source: edit?.source ?? source };
    if (!isParameters) return { id, entry, source: edit.source, earlierBase: edit.base };
    // The rest of the lesson needs the new cell's constants.
    const carried = carryValues(edit, source);
    if (!carried.isWhole) unplaced.push({ id: "", base: "", source: edit.source });
    return { id, entry, source: carried.source };
  }

  const follows = (after: string) => entries.find(({ id }) => id === after) ?? entries[entries.length - 1];
  const drafts = entries.flatMap((entry) => [
    draftOf(entry),
    ...added.filter(({ after }) => follows(after) === entry).map(({ id, source }) => ({ id, source })),
  ]);
  return { drafts, unplaced };
}

export function editsOf(drafts: Draft[], unplaced: Edit[]): Edits {
  const edits: Edits = { version: EDITS_VERSION, changed: [], added: [] };
  let after = "";
  for (const { id, entry, source, earlierBase } of drafts) {
    if (!entry) edits.added.push({ id, after, source });
    else if (source !== entry.source) edits.changed.push({ id, base: earlierBase ?? entry.source, source });
    if (entry) after = id;
  }
  edits.changed.push(...unplaced);
  return edits;
}
