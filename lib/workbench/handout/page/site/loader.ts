/** The one script in the HTML of a site's lesson. It fetches the rest of the page, and then the parts that are asked for. */
import "./loader.css";
import { type Part, PLAN_ID, type SitePlan } from "../../manifest";
import { unpackText } from "../../worker/unpack";
import { add, all } from "../dom";
import { Fetcher } from "./fetcher";
import type { Site } from "./site";

const plan: SitePlan = JSON.parse(document.getElementById(PLAN_ID)!.textContent!);
const fetcher = new Fetcher(plan, (document.currentScript as HTMLScriptElement).nonce!);
const textOf = (part: Part) => unpackText(document.getElementById(`part-${part}`)!.textContent!);

const site: Site = {
  // IIS takes a path in either case.
  folder: location.pathname.replace(/[^/]*$/, "").toLowerCase(),
  has: (parts) => parts.every((part) => fetcher.has(part)),
  fetch: (parts) => Promise.all(parts.map((part) => fetcher.fetch(part))),
  moved: new Promise((resolve) => {
    if (location.hash) resolve(undefined);
    for (const type of ["scroll", "pointerdown", "touchstart", "keydown", "click"])
      addEventListener(type, resolve, { passive: true, capture: true, once: true });
  }),
};

/** A letter in a line reads well in the system's fonts. A displayed formula, ≠ or a tall bracket does not. */
const NEEDS_FONTS = ".katex-display, .katex .rlap, .katex .delimsizing";

async function fetchFonts(): Promise<void> {
  if (all(".katex").length === 0) return;
  const isInSight = (one: HTMLElement) =>
    !one.closest("details:not([open])") && one.getBoundingClientRect().top < innerHeight;
  if (!all(NEEDS_FONTS).some(isInSight)) await site.moved;
  await site.fetch(["maths"]);
  document.head.insertBefore(add(document.head, "style", "", textOf("maths")), all("head > style")[0]);
  // Formulas are fitted by their widths, and WebKit does not tell when those change.
  document.body.getBoundingClientRect();
  await document.fonts.ready;
  document.fonts.dispatchEvent(new Event("loadingdone"));
}

async function start(): Promise<void> {
  const isRead = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  await Promise.all([site.fetch(["main", "script"]), isRead]);
  all("main")[0].innerHTML = textOf("main");
  add(document.body, "script", "", textOf("script")).remove();
  // The page's script waits for this, as it does in a single file.
  dispatchEvent(new Event("DOMContentLoaded"));
  void fetchFonts();
  if (scrollY === 0) document.getElementById(decodeURIComponent(location.hash.slice(1)))?.scrollIntoView();
}

Object.assign(window, { evalbookSite: site });
void start();
