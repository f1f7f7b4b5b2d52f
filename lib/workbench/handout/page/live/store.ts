/** Keeps one person's edits and slider positions in the browser. It never overwrites what it has not read. */
import type { SliderMemory } from "../../../charts/draw-figure";
import type { Manifest } from "../../manifest";
import { type Edits, isEmpty, NO_EDITS } from "./edits";
import { forgetFirstFormat } from "./first-format";
import { read, write } from "./storage";
import {
  freeKey,
  type KeptWork,
  listWorks,
  originalOf,
  readWork,
  signatureOf,
  type Work,
  WORK_VERSION,
} from "./works";

/** Why edits are not being stored: the browser refuses, or another tab has stored its own. */
export type Trouble = "refused" | "conflict";

const isSame = (a: Edits, b: Edits) => (isEmpty(a) && isEmpty(b)) || JSON.stringify(a) === JSON.stringify(b);

export class Store {
  key = "";
  /** What this page would store. */
  private mine: Pick<Work, "edits" | "sliders" | "copyOf"> = { edits: NO_EDITS, sliders: {} };
  /** What was stored when this page last read or wrote. */
  private seen = NO_EDITS;
  private isRefused = false;

  constructor(
    private readonly manifest: Manifest,
    private readonly onTrouble: (trouble: Trouble | undefined) => void,
  ) {
    // With no edits a record is nobody's, and its sliders are where the page starts.
    this.open(listWorks(manifest).find(({ edits }) => isEmpty(edits)));
    addEventListener("storage", (event) => (event.key === this.key || event.key === null) && this.report());
    // Not every browser tells one file's page of another's writes.
    addEventListener("focus", () => this.report());
    addEventListener("beforeunload", (event) => {
      if (isEmpty(this.mine.edits) || isSame(this.mine.edits, this.stored)) return;
      event.preventDefault();
      // Chrome before 119 asks only for this.
      event.returnValue = true;
    });
  }

  /** Goes on with a piece of work, or with none. */
  open(work?: KeptWork): Edits {
    this.key = work?.key ?? freeKey(this.manifest);
    this.load();
    if (work && !work.key) {
      this.mine = work;
      this.save(work.edits);
    }
    return this.mine.edits;
  }

  load(): Edits {
    this.mine = readWork(this.key) ?? { edits: NO_EDITS, sliders: {} };
    this.seen = this.mine.edits;
    this.report();
    return this.mine.edits;
  }

  /** With `overwrite`, the reader has chosen these edits over another tab's. */
  save(edits: Edits, overwrite = false): void {
    const { sliders, copyOf } = Object.assign(this.mine, { edits });
    this.makeWay();
    if (overwrite || isSame(this.stored, this.seen)) {
      const { signs } = this.manifest;
      const work: Work = { version: WORK_VERSION, signs, savedAt: Date.now(), edits, sliders, copyOf };
      const isBlank = isEmpty(edits) && Object.keys(sliders).length === 0;
      if (isBlank) forgetFirstFormat(this.manifest, copyOf);
      this.isRefused = !write(this.key, isBlank ? null : JSON.stringify(work)) && !isBlank;
      this.seen = this.stored;
    }
    this.report();
  }

  /** Removes this person's work. Another tab's edits are not this page's to clear. */
  clear(isOriginalToGo: () => boolean): void {
    const original = originalOf(this.manifest, this.mine.copyOf);
    if (original && isOriginalToGo()) write(original, null);
    this.mine.sliders = {};
    this.save(NO_EDITS);
  }

  slider(name: string): SliderMemory {
    return {
      recall: () => this.mine.sliders[name],
      keep: (label) => {
        this.mine.sliders[name] = label;
        this.save(this.mine.edits);
      },
    };
  }

  private get stored(): Edits {
    return readWork(this.key)?.edits ?? NO_EDITS;
  }

  /** Where another tab has put someone else's name, or a later format, this page takes a new key. */
  private makeWay(): void {
    const signature = signatureOf(this.stored);
    const isUnreadable = read(this.key) !== null && !readWork(this.key);
    if (!isUnreadable && (!signature || signature === signatureOf(this.seen))) return;
    this.key = freeKey(this.manifest);
    this.seen = NO_EDITS;
  }

  private report(): void {
    if (isSame(this.stored, this.mine.edits)) this.seen = this.stored;
    this.makeWay();
    if (!isSame(this.stored, this.seen)) this.onTrouble("conflict");
    else this.onTrouble(this.isRefused ? "refused" : undefined);
  }
}
