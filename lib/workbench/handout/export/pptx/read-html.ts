/** The HTML that a handout would show, as blocks. */
import type { Element, ElementContent } from "hast";
import { html } from "../../../../core/html";
import { classesOf, element, findAll, serialize } from "../../render/tree";
import {
  type Block,
  type Look,
  type Paragraph,
  type Run,
  type Table,
  type TableCell,
  type Text,
  wordsOf,
} from "./blocks";
import { formulaRuns, hasTallFormula } from "./formulas";
import { INDENT } from "./measure";

const [BLUE, GREEN, RED] = ["005A8F", "00704F", "B34700"];

/** By tag or class. */
const STYLES: Record<string, Partial<Run>> = {
  strong: { bold: true, color: BLUE },
  b: { bold: true },
  em: { italic: true },
  i: { italic: true },
  s: { strike: true },
  del: { strike: true },
  code: { isCode: true },
  samp: { isCode: true },
  sub: { script: "sub" },
  sup: { script: "super" },
  "code-keyword": { color: "8A2BA8" },
  "code-string": { color: GREEN },
  "code-comment": { color: "5C6470" },
  "code-constant": { color: RED },
  "code-function": { color: BLUE },
  "evalbook-mark": { color: undefined },
  "evalbook-caption": { bold: true },
};
const LOOK_BY_NAME: Record<string, Look> = {
  guess: "guess",
  aside: "quote",
  blockquote: "quote",
  "evalbook-holds": "holds",
  "evalbook-fails": "fails",
  "evalbook-caption": "caption",
  "evalbook-note": "caption",
  figcaption: "caption",
};
const BLOCK =
  /^(p|div|h\d|ul|ol|li|dl|dt|dd|pre|table|blockquote|aside|figure|figcaption|section|center|details|summary|hr|img)$/;

export const has = (node: ElementContent, name: string): boolean =>
  node.type === "element" && classesOf(node).includes(name);

const namesOf = (node: Element): string[] => [node.tagName, ...classesOf(node)];
const pick = <T>(table: Record<string, T>, node: Element): T[] =>
  namesOf(node).flatMap((name) => (Object.hasOwn(table, name) ? [table[name]] : []));

const isBlock = (node: Element): boolean => BLOCK.test(node.tagName) || has(node, "katex-display");
const holdsBlock = (node: ElementContent): boolean =>
  node.type === "element" && !has(node, "katex") && (isBlock(node) || node.children.some(holdsBlock));

function linkOf({ properties: { href } }: Element): string | undefined {
  // PowerPoint calls a file damaged if one of its addresses is malformed.
  const address = URL.canParse(String(href)) ? new URL(String(href)).href : "";
  return /^(https?:\/\/[\w.:-]+\/|mailto:[\w.+-]+@[\w.-]+$)(?:[\w\-.~:/?#@!$&'()*+,;=]|%[\da-f]{2})*$/i.test(
    address,
  )
    ? address
    : undefined;
}

class HtmlReader {
  /** With `isFlat`, formulas are written for plain text. */
  constructor(private readonly isFlat = false) {}

  private inline(node: ElementContent, style: Partial<Run>, isVerbatim: boolean): Run[] {
    if (node.type === "text")
      return [{ ...style, text: isVerbatim ? node.value : node.value.replace(/[ \t\n]+/g, " ") }];
    if (node.type !== "element" || has(node, "label")) return [];
    if (node.tagName === "br") return [{ text: "\n" }];
    if (node.tagName === "img") return [{ ...style, text: `［图片：${node.properties.alt}］` }];
    if (has(node, "katex"))
      return formulaRuns(node, this.isFlat).map((run) => ({
        ...style,
        ...run,
        bold: run.bold || style.bold,
      }));
    const own: Partial<Run> = Object.assign(
      { ...style },
      ...pick(STYLES, node),
      node.tagName === "a" && { link: linkOf(node) },
    );
    const runs = node.children.flatMap((child) => this.inline(child, own, isVerbatim));
    return isBlock(node) && !isVerbatim ? [...runs, { text: " " }] : runs;
  }

  /** The text of some nodes, with no space at its ends. */
  runs(nodes: ElementContent[], style: Partial<Run> = {}): Run[] {
    const runs = nodes.flatMap((node) => this.inline(node, style, false));
    const isInked = ({ text }: Run) => text.trim() !== "";
    const inked = runs.slice(runs.findIndex(isInked), runs.findLastIndex(isInked) + 1);
    return inked.map((run, i) => {
      const text = i === 0 || inked[i - 1].text === "\n" ? run.text.replace(/^ +/, "") : run.text;
      return { ...run, text: i === inked.length - 1 ? text.trimEnd() : text };
    });
  }

  private code(pre: Element): Text {
    const paragraphs: Paragraph[] = [{ runs: [] }];
    for (const run of this.inline(pre, { isCode: true }, true)) {
      run.text
        .replaceAll("\t", "    ")
        .split(/\r?\n/)
        .forEach((text, i) => {
          if (i > 0) paragraphs.push({ runs: [] });
          if (text) paragraphs[paragraphs.length - 1].runs.push({ ...run, text });
        });
    }
    while (paragraphs.length > 1 && paragraphs.at(-1)!.runs.length === 0) paragraphs.pop();
    return { kind: "text", look: "code", paragraphs };
  }

  /** A cell that spans others leaves them empty. */
  private table(table: Element): Table[] {
    const lines = findAll(table, ({ tagName }) => tagName === "tr");
    const grid: TableCell[][] = lines.map(() => []);
    const span = (given: unknown) => Math.min(Math.max(Number(given) || 1, 1), 100);
    lines.forEach((line, i) => {
      let j = 0;
      for (const cell of line.children) {
        if (cell.type !== "element") continue;
        while (grid[i][j]) j++;
        const isHead = cell.tagName === "th";
        const side = `${cell.properties.align} ${cell.properties.style}`;
        for (const covered of grid.slice(i, i + span(cell.properties.rowSpan))) {
          for (let k = 0; k < span(cell.properties.colSpan); k++) covered[j + k] = { runs: [], isHead };
        }
        const isMarked = has(cell, "evalbook-highlight");
        const align =
          has(cell, "evalbook-number") || /right/.test(side) ? "r" : /center/.test(side) ? "ctr" : undefined;
        grid[i][j] = {
          runs: this.runs(cell.children, { bold: isHead || isMarked }),
          align,
          isHead,
          isMarked,
        };
      }
    });
    const length = grid.reduce((most, row) => Math.max(most, row.length), 0);
    const rows = grid.map((row) => Array.from({ length }, (_, j) => row[j] ?? { runs: [] }));
    return length > 0 ? [{ kind: "table", rows }] : [];
  }

  private paragraph(
    nodes: ElementContent[],
    look: Look,
    place: Omit<Paragraph, "runs">,
    style: Partial<Run>,
  ): Block[] {
    const runs = this.runs(nodes, style);
    if (runs.length === 0) return [];
    if (this.isFlat || !hasTallFormula(element("p", {}, nodes)))
      return [{ kind: "text", look, paragraphs: [{ ...place, runs }] }];
    const mark = place.bullet === "dot" ? "•" : place.bullet !== undefined && `${place.bullet}.`;
    const markup = html`<p style="padding-left:${INDENT * (place.depth ?? 0)}em">${mark && html`<span class="bullet">${mark}</span>`}${serialize(nodes)}</p>`;
    return [{ kind: "paragraph", markup, alt: wordsOf(FLAT.runs(nodes)) }];
  }

  private block(node: Element, outer: Look, place: Omit<Paragraph, "runs">): Block[] {
    const { tagName, properties, children } = node;
    if (has(node, "katex-display"))
      return [{ kind: "formula", markup: serialize(node), alt: wordsOf(formulaRuns(node, true)) }];
    if (tagName === "img")
      return [
        {
          kind: "image",
          markup: html`<img src="${String(properties.src)}">`,
          alt: String(properties.alt || "图片"),
        },
      ];
    if (tagName === "pre") return [this.code(node)];
    if (tagName === "table") {
      const captions = findAll(node, (one) => one.tagName === "caption").flatMap((one) =>
        this.blocks(one.children, "caption"),
      );
      return [...captions, ...this.table(node)];
    }
    const look = pick(LOOK_BY_NAME, node).at(-1) ?? outer;
    if (tagName === "ul" || tagName === "ol") {
      const items = children.filter((child) => child.type === "element");
      const depth = Math.min((place.depth ?? 0) + 1, 5);
      const start = Math.max(1, Number(properties.start) || 1);
      return items.flatMap((item, i) =>
        this.blocks(item.children, look, { depth, bullet: tagName === "ol" ? start + i : "dot" }),
      );
    }
    return this.blocks(
      children,
      look,
      place,
      /^h\d$/.test(tagName) ? STYLES.strong : pick(STYLES, node).at(-1),
    );
  }

  blocks(
    nodes: ElementContent[],
    look: Look = "plain",
    place: Omit<Paragraph, "runs"> = {},
    style: Partial<Run> = {},
  ): Block[] {
    const blocks: Block[] = [];
    const line: ElementContent[] = [];
    // Only the first paragraph of a list's item has the bullet.
    const here = () => (blocks.length === 0 ? place : { depth: place.depth });
    const endLine = () => blocks.push(...this.paragraph(line.splice(0), look, here(), style));
    for (const node of nodes) {
      if (!holdsBlock(node)) line.push(node);
      else {
        endLine();
        blocks.push(...this.block(node as Element, look, here()));
      }
    }
    endLine();
    // The full stop after a displayed formula would have a line of its own.
    const isStop = (block: Block) =>
      block.kind === "text" && /^[，。；,.;]$/.test(wordsOf(block.paragraphs[0].runs));
    return blocks.filter((block, i) => blocks[i - 1]?.kind !== "formula" || !isStop(block));
  }
}

export const RICH = new HtmlReader();
export const FLAT = new HtmlReader(true);
