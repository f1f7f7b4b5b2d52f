/** References to lessons, sections and exercises: a kept one gets its new number, and one that is left out its title. */
import path from "node:path";
import ts from "typescript";
import { nodesIn } from "../cell/code";
import { decodeUrl, isRemote } from "../handout/render/tree";
import type { Chosen } from "./choose";
import type { Outline, Part } from "./outline";

/** A lesson as the course has it. */
export interface Placed extends Chosen {
  outline: Outline;
  /** From 1. A tool has none. */
  number?: number;
  fileName: string;
  /** As Markdown, without the number. */
  title: string;
}

/** Where a text stands. */
export interface Context {
  here: Placed;
  section?: Part;
  /** The lesson that this notebook means by a number, if that is known. */
  numbered(number: number): Outline | undefined;
  at(file: string): Outline | undefined;
  placed(outline: Outline): Placed | undefined;
}

const LIST = String.raw`\d+(?: *(?:[、和与及或至到～~–-]) *(?:第 *)?\d+)*`;
const SECTIONS = String.raw`第 *${LIST} *节(?!课)`;
const EXERCISES = String.raw`练习 *\d+(?: *[、和至到～] *\d+)*(?!\d|[.-]\d|[a-z]| *(?:分钟|[次遍道个题]))`;
const OF_A_BOOK = String.raw`(?:[章》书]|论文|教材|讲义|文献)[中里的]{0,2} *`;
const REFERENCE = new RegExp(
  [
    String.raw`(?:(?<!!)\[(?<text>[^[\]\n]*)\]\((?<url>[^()\n]*(?:\.ipynb|#)[^()\n]*)\)|第 *(?<lessons>${LIST}) *课(?!程)|(?<step>[上下])一课(?!时))` +
      String.raw`(?:(?<of> *[中里]?的?)(?<part>${SECTIONS}|${EXERCISES}))?`,
    String.raw`(?<!${OF_A_BOOK})(?<own>${SECTIONS}|${EXERCISES}|[上下]一节(?!课))`,
    // An address stays as it is.
    String.raw`\]\([^()\n]*\)|\b(?:src|href)="[^"]*"`,
  ].join("|"),
  "g",
);

const REFERENCE_OR_CODE = new RegExp(
  `${REFERENCE.source}|(?<code>${/^```[^]*?^```|`[^`\n]+`/.source})`,
  "gm",
);
const MAY_REFER = /[课节]|练习|\.ipynb/;
/** The library's functions that show words, and their options that hold them. */
const SHOWS = /^(plot|table|claim|quiz|markdown|gapInWords|checkParameter|checkAnswer)$/;
const WORDING = /^(title|label|caption|question|why|hint|otherwise|than)$/;

function numbersIn(list: string): number[] {
  return [...list.matchAll(/(\d+)(?: *[至到～~–-] *(?:第 *)?(\d+))?/g)].flatMap(([, from, to = from]) =>
    Array.from({ length: Math.min(99, Number(to) - Number(from) + 1) }, (_, i) => Number(from) + i),
  );
}

function listOf(numbers: number[]): string {
  const sorted = numbers.toSorted((a, b) => a - b);
  const isRange = sorted.length > 2 && sorted.at(-1)! - sorted[0] === sorted.length - 1;
  return isRange ? `${sorted[0]} 至 ${sorted.at(-1)}` : sorted.join("、");
}

/** A title may land in a string, a comment or a table. */
const plain = ({ title }: { title: string }) => title.replace(/["'`$\\*<>|[\]&]/g, "");
const counted = (count: number) => "一两三"[count - 1] ?? ` ${count} `;

const WORDS = {
  lesson: { kept: "第 N 课", left: (titles: string[]) => `${some(titles, "《", "》")}课` },
  section: { kept: "第 N 节", left: (titles: string[]) => `${some(titles, "“", "”")}节（未选用）` },
  exercise: {
    kept: "练习 N",
    left: ({ length }: string[]) => `${counted(length).trimStart()}道未选用的练习`,
  },
};

function some(titles: string[], open: string, close: string): string {
  const named = titles.slice(0, 3).map((title) => open + title + close);
  return named.join("") + (titles.length > 3 ? "等" : "") + counted(titles.length);
}

/** Each of `targets` has the number `was`, and in the course `now`. A number that means nothing known stays. */
function reword(
  written: string,
  kind: keyof typeof WORDS,
  targets: ({ title: string; was?: number; now?: number } | undefined)[],
): string {
  if (targets.includes(undefined) || targets.every((one) => one!.now === one!.was && one!.now))
    return written;
  const kept = targets.flatMap((one) => one!.now || []);
  const left = targets.flatMap((one) => (one!.now ? [] : plain(one!)));
  const words = [
    kept.length > 0 && WORDS[kind].kept.replace("N", listOf(kept)),
    left.length > 0 && WORDS[kind].left(left),
  ];
  return words.filter(Boolean).join(kind === "exercise" ? " 和" : "和");
}

function partsOf(
  written: string,
  lesson: Outline,
  placed: Placed | undefined,
  numbers = numbersIn(written),
): string {
  const kind = written.startsWith("练习") ? "exercise" : "section";
  const targets = numbers.map((was) => {
    const part = lesson[`${kind}s`].find(({ number }) => number === was);
    return part && { title: part.title, was, now: (placed?.[`${kind}s`].indexOf(part) ?? -1) + 1 };
  });
  return reword(written, kind, targets);
}

function lessonsOf(written: string, lessons: (Outline | undefined)[], { placed }: Context): string {
  const targets = lessons.map(
    (one) => one && { title: one.title, was: one.number, now: placed(one)?.number },
  );
  return reword(written, "lesson", targets);
}

export const urlOf = ({ fileName }: Placed): string =>
  fileName.replace(/[ ()#?%]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);

/** A link keeps its address only if what it leads to is in the course. */
function linkTo(
  lesson: Outline | undefined,
  text: string,
  anchor: string,
  isOwn: boolean,
  context: Context,
): string {
  if (!lesson) return text;
  const placed = context.placed(lesson);
  const label = text
    .replace(new RegExp(`第 *\\d+ *课|${SECTIONS}|${EXERCISES}`, "g"), (one) =>
      one.endsWith("课")
        ? lessonsOf(one, [lesson], context)
        : partsOf(one, placed?.outline ?? lesson, placed),
    )
    // As in a table of the lessons.
    .replace(/^(\d+)(\u3000|$)/, (whole, number, gap) => {
      if (Number(number) !== lesson.number) return whole;
      return placed ? placed.number + gap : gap ? "" : `《${plain(lesson)}》`;
    });
  const [, number, rest] = /^(\d+)([.、-].*)/.exec(anchor) ?? [];
  const section = placed?.outline.sections.find((one) => one.number === Number(number));
  if (!placed || (section && !placed.sections.includes(section))) return label;
  const now = section ? placed.sections.indexOf(section) + 1 + rest : anchor;
  return `[${label === lesson.title ? placed.title : label}](${isOwn ? "" : urlOf(placed)}${now && `#${now}`})`;
}

function rewritten(whole: string, groups: Record<string, string | undefined>, context: Context): string {
  const { text = "", url, lessons, step, of = "", part = "", own } = groups;
  const { here, section, placed } = context;
  const { outline } = here;
  const offset = (step ?? own)?.startsWith("上") ? -1 : 1;
  if (own?.endsWith("一节")) {
    const next = section && outline.sections[outline.sections.indexOf(section) + offset];
    if (!next || here.sections[here.sections.indexOf(section) + offset] === next) return whole;
    return partsOf(`第 ${next.number} 节`, outline, here);
  }
  if (own) return partsOf(own, outline, here);

  let head = whole.slice(0, whole.length - of.length - part.length);
  let targets: (Outline | undefined)[] = [];
  if (url !== undefined && !isRemote(url)) {
    const [file, anchor = ""] = url.replace(/^<|>$| +"[^"]*"$/g, "").split("#");
    if (file && !/\.ipynb$/i.test(file)) return whole;
    targets = [file ? context.at(path.resolve(outline.lesson.file, "..", decodeUrl(file))) : outline];
    head = linkTo(targets[0], text, anchor, !file, context);
  } else if (lessons) {
    targets = numbersIn(lessons).map(context.numbered);
    head = lessonsOf(head, targets, context);
  } else if (step && outline.number !== undefined) {
    const next = context.numbered(outline.number + offset);
    targets = [next];
    if (next && placed(next)?.number !== here.number! + offset)
      head = lessonsOf(`第 ${next.number} 课`, targets, context);
  }
  const [target] = targets;
  return (
    head + of + (part && target ? partsOf(part, placed(target)?.outline ?? target, placed(target)) : part)
  );
}

/** Code in it stays, but for its comments. */
export function inMarkdown(text: string, context: Context): string {
  return text.replace(REFERENCE_OR_CODE, (whole, ...rest) =>
    rest.at(-1).code
      ? whole.replace(/(?<=\s(?:#|\/\/) )[^"'\n]*$/gm, (comment) => inMarkdown(comment, context))
      : rewritten(whole, rest.at(-1), context),
  );
}

const isText = (node: ts.Node): node is ts.LiteralLikeNode =>
  ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node);

/** Whether a string is only shown to the reader, as a sentence, a caption or a hint is. Any other may be data. */
function isWording(node: ts.LiteralLikeNode): boolean {
  const joins = (one: ts.Node) =>
    [
      ts.isTemplateSpan,
      ts.isTemplateExpression,
      ts.isConditionalExpression,
      ts.isArrayLiteralExpression,
    ].some((is) => is(one)) ||
    (ts.isBinaryExpression(one) && one.operatorToken.kind === ts.SyntaxKind.PlusToken);
  const user = ts.findAncestor(node.parent, (one) => !joins(one))!;
  if (ts.isTaggedTemplateExpression(user)) return user.tag.getText() === "markdown";
  if (ts.isCallExpression(user))
    return /^(claim|markdown)$/.test(user.expression.getText()) && node.end <= user.arguments[0].end;
  const key = ts.isPropertyAssignment(user) && user.name !== node ? user.name.getText() : "";
  const shows = (one: ts.Node) => ts.isCallExpression(one) && SHOWS.test(one.expression.getText());
  // A label that says no more than 练习 1 names a row or a series.
  const isSentence = key === "than" || node.text.replace(REFERENCE, "") !== "";
  return WORDING.test(key) && isSentence && ts.findAncestor(user, shows) !== undefined;
}

/** In comments and wording, so that the code computes what it did. */
export function inCode(code: string, context: Context): string {
  const isFixed = (node: ts.Node) =>
    isText(node) ? !isWording(node) : ts.isIdentifier(node) || ts.isRegularExpressionLiteral(node);
  const fixed = MAY_REFER.test(code) ? nodesIn(code).filter(isFixed) : [];
  return code.replace(REFERENCE, (whole, ...rest) => {
    const at: number = rest.at(-3);
    const stays = fixed.some((node) => node.getStart() <= at && at < node.end);
    return stays ? whole : rewritten(whole, rest.at(-1), context);
  });
}

/** In the links of some stored outputs, and in what they have from the wording of the lesson's code. */
export function inOutputs<T>(outputs: T, context: Context): T {
  const isWorded = (reference: string) =>
    context.here.cells
      .flatMap(({ type, source }) => (type === "code" && source.includes(reference) ? nodesIn(source) : []))
      .some((node) => isText(node) && node.text.includes(reference) && isWording(node));
  return JSON.parse(JSON.stringify(outputs), (_, value) =>
    typeof value === "string" && MAY_REFER.test(value)
      ? value.replace(REFERENCE, (whole, ...rest) =>
          rest.at(-1).url || isWorded(whole) ? rewritten(whole, rest.at(-1), context) : whole,
        )
      : value,
  );
}
