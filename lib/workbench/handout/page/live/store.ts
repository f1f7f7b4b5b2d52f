/** Keeps a lesson's edits and slider positions in the browser. It never overwrites what it has not read. */
import type { SliderMemory } from "../../../charts/draw-figure";
import { type Edits, isEdits, isEmpty, NO_EDITS } from "./edits";

const SLIDERS_VERSION = 1;

/** Why edits are not being stored: the browser refuses, another tab has stored its own, or what is stored is unknown. */
export type Trouble = "refused" | "conflict" | "unreadable";

function read(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function write(key: string, text: string | null): boolean {
  try {
    if (text === null) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

function parse(text: string | null): unknown {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

export class Store {
  /** What was stored when this page last read or wrote; undefined if it could not understand that. */
  private seen?: string | null;
  /** What this page would store. */
  private mine: string | null = null;
  private isRefused = false;
  private readonly steps: Map<string, string>;

  constructor(
    private readonly key: string,
    private readonly onTrouble: (trouble: Trouble | undefined) => void,
  ) {
    const { version, steps } = Object(parse(read(`${key}:sliders`)));
    this.steps = new Map(version === SLIDERS_VERSION ? Object.entries<string>(Object(steps)) : []);
    addEventListener("storage", (event) => (event.key === key || event.key === null) && this.report());
    // Not every browser tells one file's page of another's writes.
    addEventListener("focus", () => this.report());
    addEventListener("beforeunload", (event) => {
      if (this.mine !== null && this.mine !== read(key)) event.preventDefault();
    });
  }

  load(): Edits {
    const text = read(this.key);
    const edits = text === null ? NO_EDITS : parse(text);
    this.seen = isEdits(edits) ? text : undefined;
    this.mine = this.seen ?? null;
    this.report();
    return isEdits(edits) ? edits : NO_EDITS;
  }

  /** With `overwrite`, the reader has chosen these edits over whatever else is stored. */
  save(edits: Edits, overwrite = false): void {
    this.mine = isEmpty(edits) ? null : JSON.stringify(edits);
    const stored = read(this.key);
    if (overwrite || stored === this.seen) {
      this.isRefused = !write(this.key, this.mine) && this.mine !== stored;
      this.seen = read(this.key);
    }
    this.report();
  }

  slider(name: string): SliderMemory {
    return {
      recall: () => this.steps.get(name),
      keep: (label) => {
        this.steps.set(name, label);
        const record = { version: SLIDERS_VERSION, steps: Object.fromEntries(this.steps) };
        if (!write(`${this.key}:sliders`, JSON.stringify(record))) this.onTrouble("refused");
      },
    };
  }

  forgetSliders(): void {
    this.steps.clear();
    write(`${this.key}:sliders`, null);
  }

  private report(): void {
    const stored = read(this.key);
    if (stored === this.mine) this.seen = stored;
    if (stored === this.seen) this.onTrouble(this.isRefused ? "refused" : undefined);
    else this.onTrouble(stored === null || isEdits(parse(stored)) ? "conflict" : "unreadable");
  }
}
