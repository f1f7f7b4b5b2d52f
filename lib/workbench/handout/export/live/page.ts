/** What a live page has beyond a static one. */
import { html, type Html, trusted } from "../../../../core/html";
import { digestOf } from "../../../system/saving";
import { mathsStylesWith, pack, readBundle } from "../assets";
import { MANIFEST_VERSION, type Part, type Parts } from "../../manifest";

const PART = /^<script type="text\/plain" id="part-([\da-f]{16})">([^]*?)<\/script>$/gm;

/** Adds a part, and gives its name. */
export function addPart(parts: Parts, content: string): Part {
  const name = digestOf(content).slice(0, 16);
  parts.set(name, content);
  return name;
}

/** Whether today's runtime can run the lesson in a page of an earlier export. */
export const canRun = (page: string): boolean =>
  page.includes(`class="manifest">{"version":${MANIFEST_VERSION},`);

/** The lesson's parts in a page of an earlier export; undefined unless today's runtime can run it. */
export function partsIn(page: string): Parts | undefined {
  if (!canRun(page)) return undefined;
  const afterArticle = page.slice(page.lastIndexOf("</main>"));
  return new Map([...afterArticle.matchAll(PART)].map(([, name, content]) => [name, content]));
}

/** Whether a page of an earlier export holds tables of the user's own. */
export function hasOwnTables(page: string): boolean {
  return /class="manifest">\{"version":\d+,"hasOwnTables":true/.test(page);
}

let common: [Part, string][] | undefined;

/** What any page of a site may ask for, and every live page has. */
export function commonParts(): [Part, string][] {
  return (common ??= [
    ["worker", pack(readBundle("live/worker.js"))],
    ["tools", pack(readBundle("live/tools.js"))],
    // A reader's own formula may call for any font.
    ["maths", pack(mathsStylesWith(() => true))],
  ]);
}

export function runtimeHtml(parts: Parts): Html[] {
  return [...commonParts(), ...parts].map(
    ([name, content]) => html`<script type="text/plain" id="part-${name}">${trusted(content)}</script>\n`,
  );
}
