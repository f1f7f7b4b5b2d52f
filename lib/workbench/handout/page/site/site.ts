import type { Part } from "../../manifest";

/** What loader.ts gives the script of a page whose parts are files beside it. */
export interface Site {
  /** Its path on a host that other courses may share. */
  folder: string;
  has(parts: Part[]): boolean;
  /** Puts the parts into the page. It tells the reader of any trouble, and never rejects. */
  fetch(parts: Part[]): Promise<unknown>;
  /** Until the reader does something, only what is in sight is fetched. */
  moved: Promise<unknown>;
}

/** Undefined in a single file. */
export const site = (window as { evalbookSite?: Site }).evalbookSite;
