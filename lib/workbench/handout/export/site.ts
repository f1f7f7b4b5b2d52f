/**
 * `--format site`: the same pages, with their parts as files that all lessons share. A host may compress nothing,
 * refuse unknown extensions and force a charset, so each part is packed, in a script of ASCII.
 */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import type { Element } from "hast";
import { html, type Html, trusted } from "../../../core/html";
import { digestOf, type Files, isChanged, savedIn, saveFiles } from "../../system/saving";
import type { Warn } from "../../lesson/lesson";
import { type Part, type Parts, PARTS_FOLDER, PLAN_ID, type SitePlan } from "../manifest";
import { classesOf, findAll, jsonScript, nodesOf, serialize, textOf } from "../render/tree";

/** A site's files, by their paths in its folder. */
export type Shelf = Map<string, string>;

/** It overrules a host that says that all its files are in GBK. */
export const BOM = "\uFEFF";

/** Its folder, beside those of the editions. */
export const SITE = "site";

const FIRST_SCREEN_BYTES = 300_000;

const PLAN_VERSION = 1;
const [BEFORE, AFTER] = ['document.currentScript.packed="', '";\n'];
const PART_FILE = new RegExp(`${PARTS_FOLDER}/[\\da-f]{16}\\.(?:js|txt)`, "g");

/** A page's name in characters that every host keeps. */
export function siteName(name: string): string {
  if (/^[a-z\d][\w-]*$/i.test(name)) return name;
  return [...(name.match(/[a-z\d]+/gi) ?? []), digestOf(name.normalize()).slice(0, 6)].join("-");
}

/** Some hosts show a folder's index at its address without the last slash, from where no link would work. */
export const INDEX_SCRIPT = `var last = location.pathname.split("/").pop();
if (last && !/^index$|\\.html?$/i.test(last))
  for (var i = 0; i < document.links.length; i++)
    document.links[i].href = "./" + last + "/" + document.links[i].getAttribute("href");`;

/** Puts a page's parts on the shelf, and gives what tells the page where they are. Licences are not packed. */
export function shelve(parts: Parts, shelf: Shelf): Html {
  const plan: SitePlan = { version: PLAN_VERSION, parts: {} };
  for (const [part, content] of parts) {
    const isText = content.startsWith("\n");
    const text = isText ? BOM + content : BEFORE + content + AFTER;
    const file = `${PARTS_FOLDER}/${digestOf(text).slice(0, 16)}.${isText ? "txt" : "js"}`;
    shelf.set(file, text);
    plan.parts[part] = { file, size: Buffer.byteLength(text) };
  }
  const licences = Object.values(plan.parts).filter(({ file }) => file.endsWith(".txt"));
  return html`${licences.map(({ file }) => html`<link rel="license" href="${file}">\n`)}<div id="${PLAN_ID}" hidden>${jsonScript(plan)}</div>`;
}

function planOf(page: string): SitePlan | undefined {
  try {
    const plan = JSON.parse(new RegExp(`<div id="${PLAN_ID}" hidden><script[^>]*>(.*?)</`).exec(page)![1]);
    return plan.version === PLAN_VERSION ? plan : undefined;
  } catch {
    return undefined;
  }
}

/** Warns of a page that fetches too much before its reader has moved. */
export function reviewFirstScreens(files: Files, warn: Warn): void {
  for (const [file, page] of files) {
    const { main, script } = planOf(String(page))?.parts ?? {};
    const bytes = main ? Buffer.byteLength(page) + main.size + script.size : 0;
    if (bytes > FIRST_SCREEN_BYTES)
      warn(`${file} takes ${Math.ceil(bytes / 1e3)} kB to open. Shrink its images, or draw fewer points.`);
  }
}

/** The content and the lesson's parts of an earlier export's page; undefined unless they are all there. */
export function takeDown(page: string, folder: string): { main: string; parts: Parts } | undefined {
  try {
    const entries = Object.entries(planOf(page)!.parts).map(([part, { file }]): [Part, string] => {
      const text = readFileSync(path.join(folder, file), "utf8");
      if (!file.includes(digestOf(text).slice(0, 16))) throw new Error(`${file} was changed.`);
      return [part, text.startsWith(BOM) ? text.slice(1) : text.slice(BEFORE.length, -AFTER.length)];
    });
    const main = gunzipSync(Buffer.from(new Map(entries).get("main")!, "base64")).toString();
    return { main, parts: new Map(entries.filter(([part]) => /^[\da-f]{16}$/.test(part))) };
  } catch {
    return undefined;
  }
}

/** A phone's screen holds fewer characters than this. */
const OPENING_LENGTH = 600;

/** The text that a lesson begins with, to read while the rest is on its way. */
export function openingOf(main: string): Html {
  const [article] = findAll({ type: "root", children: nodesOf(trusted(main)) }, () => true);
  const blocks = article.children.filter((node): node is Element => node.type === "element");
  const isText = (block: Element) =>
    (block.tagName === "h1" || classesOf(block).some((name) => ["prose", "contents"].includes(name))) &&
    findAll(block, ({ tagName }) => tagName === "img").length === 0;
  const opening: Element[] = [];
  let length = 0;
  for (const block of blocks) {
    if (!isText(block) || length > OPENING_LENGTH) break;
    opening.push(block);
    if (block.tagName !== "details") length += textOf(block).length;
  }
  const note =
    "后面的内容还没有载入。如果一直停在这里，请刷新；还不行，请换用较新的浏览器，并允许它运行脚本。";
  return html`<article>${serialize(opening)}<p class="unfetched">${note}</p></article>`;
}

/** Removes the parts that an export wrote, and that no page names any more. They may hold what was since taken back. */
export function dropUnusedParts(folder: string, warn: Warn): void {
  const pages = readdirSync(folder, { withFileTypes: true }).filter(
    (entry) => entry.isFile() && /\.html?$/i.test(entry.name),
  );
  const used = pages.flatMap(
    ({ name }) => readFileSync(path.join(folder, name), "utf8").match(PART_FILE) ?? [],
  );
  const unused = Object.keys(savedIn(path.join(folder, PARTS_FOLDER)))
    .filter((name) => !used.includes(`${PARTS_FOLDER}/${name}`))
    .map((name) => path.join(folder, PARTS_FOLDER, path.basename(name)))
    .filter((file) => existsSync(file) && !isChanged(file));
  saveFiles(new Map(unused.map((file) => [file, undefined])), warn);
}
