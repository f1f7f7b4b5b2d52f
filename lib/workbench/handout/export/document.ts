/** What all pages share: the head, the bar on top, and everything they need, inlined or on a site beside them. */
import { digestOf } from "../../system/saving";
import { GENERATOR, TEACHER_BADGE } from "../../system/student-folders";
import { mathsStyles, mathsStylesWith, pack, packedPlotly, readBundle, scriptHash } from "./assets";
import type { Edition } from "../../lesson/lesson";
import { type Content, html, type Html, trusted } from "../../../core/html";
import type { Parts } from "../manifest";
import { CAN_RUN_SCRIPT, cannotRunNote } from "./gate";
import { commonParts, runtimeHtml } from "./live/page";
import { INDEX, pageUrl } from "../names";
import { noticesFor, pageNotices, readable } from "./notices";
import { BOM, INDEX_SCRIPT, openingOf, type Shelf, shelve } from "./site";

export interface DocumentParts {
  title: string;
  edition: Edition;
  /** Whether the page links to an index beside it. */
  hasIndex?: boolean;
  /** The contents, for the margin of a wide screen. */
  sidebar?: Html;
  main: Content;
  /** What its lessons need to run. With none, the page has no runtime. */
  parts?: Parts;
  /** Where a page of a site puts what it fetches. */
  site?: Shelf;
}

/** What a page's HTML has of its content and its runtime. */
interface Load {
  /** All the content, or its opening. */
  shown: Html;
  mathsCss: string;
  after: Content;
  /** The scripts that will run in it. */
  scripts: string[];
  /** By this a site's loader, and nothing else, may fetch scripts. */
  nonce?: string;
}

/** A policy that holds as well as the one below, whose nonce alone would be good for any host. */
const OWN_HOST = "script-src 'self' file: 'unsafe-inline' 'unsafe-eval'; worker-src blob:; child-src blob:";

/** Forbids every request, and every script but ours, whatever a notebook may have smuggled in. */
function securityPolicy({ scripts, nonce }: Load, isLive: boolean): string {
  return [
    "default-src 'none'",
    // Browsers that know hashes ignore 'unsafe-inline'. Plotly's WebGL charts compile functions.
    `script-src ${scripts.map(scriptHash).join(" ")}${nonce ? ` 'nonce-${nonce}'` : ""} 'unsafe-inline' 'unsafe-eval'`,
    // A worker made from a blob is under this policy too. Older Safari knows only the second name.
    ...(isLive ? ["worker-src blob:", "child-src blob:"] : []),
    "style-src 'unsafe-inline'",
    "img-src data: blob:",
    "font-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

function inlined(body: string, scripts: string[], parts: Parts | undefined): Load {
  const isLive = parts !== undefined;
  const plotly = isLive || hasCharts(body) ? packedPlotly() : [];
  // The runtime comes after the script, so that the charts do not wait for it to be read.
  const after = html`${plotly.map(({ name, packed }) => html`<!-- plotly.js (MIT licence), gzipped -->\n<script type="text/plain" id="${name}">${packed}</script>\n`)}
${scripts.map((script) => html`<script>${trusted(script)}</script>`)}
${parts && runtimeHtml(parts)}
${pageNotices(body, isLive)}`;
  return {
    shown: trusted(body),
    mathsCss: mathsStyles(body),
    after,
    scripts: scripts.concat(plotly.map(({ source }) => source)),
  };
}

function fetched(body: string, script: string, parts: Parts | undefined, site: Shelf): Load {
  const plotly = packedPlotly();
  const loader = readBundle("live/loader.js");
  const all: Parts = new Map([
    ["main", pack(body)],
    ["script", pack(script)],
    ...plotly.map(({ name, packed }) => [name, packed] as const),
    ...commonParts(),
    ...(parts ?? []),
    ["licences", readable(noticesFor(body, true).filter(Boolean).join("\n\n"))],
  ]);
  // Nothing in the content can know a digest of it.
  const nonce = digestOf(body).slice(0, 32);
  return {
    shown: openingOf(body),
    mathsCss: body.includes('class="katex') ? mathsStylesWith(() => false) : "",
    after: html`${shelve(all, site)}\n<script nonce="${nonce}">${trusted(loader)}</script>`,
    scripts: [script, ...plotly.map(({ source }) => source)],
    nonce,
  };
}

const hasCharts = (body: string): boolean => body.includes('<figure class="chart" data-height');

export function renderDocument({
  title,
  edition,
  hasIndex,
  sidebar,
  main,
  parts,
  site,
}: DocumentParts): string {
  const isLive = parts !== undefined && parts.size > 0;
  const bundle = isLive ? "live/page" : "handout";
  const script = readBundle(`${bundle}.js`);
  const body = String(html`${main}`);
  const runtime = isLive ? parts : undefined;
  // A site's index is small enough as it is.
  const load =
    site && hasIndex
      ? fetched(body, script, runtime, site)
      : inlined(body, [site ? INDEX_SCRIPT : script], runtime);
  if (isLive) load.scripts.push(CAN_RUN_SCRIPT);
  const sheets = [`${bundle}.css`, ...(load.nonce ? ["live/loader.css"] : [])].map(readBundle);
  const isTeacher = edition === "teacher";
  return String(html`${site && BOM}<!doctype html>
<html lang="zh-CN">
<head>
<meta charset="utf-8">
${trusted(GENERATOR)}
<meta http-equiv="Content-Security-Policy" content="${securityPolicy(load, isLive)}">${load.nonce && html`\n<meta http-equiv="Content-Security-Policy" content="${OWN_HOST}">`}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="format-detection" content="telephone=no">
<title>${title}${isTeacher && "（教师版）"}</title>
<link rel="icon" href="data:,">
<style>${trusted([load.mathsCss, ...sheets].join("\n"))}</style>
${isLive && html`<script>${trusted(CAN_RUN_SCRIPT)}</script>`}
</head>
<body${isTeacher && html` class="with-key"`}>
${sidebar && html`<nav class="sidebar" aria-label="目录">${sidebar}</nav>`}
<header class="bar">
${hasIndex && html`<a href="${pageUrl(INDEX)}">← 课程目录</a>`}
${isTeacher && html`${trusted(TEACHER_BADGE)}教师版</span>`}
</header>
${isLive && cannotRunNote(site !== undefined)}
<main>${load.shown}</main>
${load.after}
</body>
</html>
`);
}
