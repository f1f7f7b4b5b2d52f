/** A lesson's slides as titles, blocks and notes. */
import path from "node:path";
import type { Element, ElementContent } from "hast";
import {
  openingAt,
  sampleSteps,
  sliderOf,
  type StoredFigure,
  textAt,
  titleOf,
} from "../../../charts/stored-figure";
import type { Edition, Lesson, LessonCell } from "../../../lesson/lesson";
import type { Slide } from "../../../lesson/slides";
import type { CellContext } from "../../render/context";
import { renderMarkdown } from "../../render/markdown";
import { renderOutput } from "../../render/outputs";
import { findAll, nodesOf, textOf } from "../../render/tree";
import {
  type Block,
  type Chart,
  type Content,
  linesIn,
  type Run,
  textBlock,
  type Timed,
  wordsOf,
} from "./blocks";
import { FLAT, has, RICH } from "./read-html";

type Piece = Slide["pieces"][number];
type ContextOf = (cell: LessonCell) => CellContext;

const within = (node: Element, name: string): Element[] => findAll(node, (one) => has(one, name));

function nodesIn({ kind, source, outputs }: Piece, context: CellContext, language: string): ElementContent[] {
  if (kind === "markdown") return renderMarkdown(source, context).children as ElementContent[];
  if (kind === "code") return nodesOf(context.highlight(source, language));
  return outputs.flatMap((output) => nodesOf(renderOutput(output, context)));
}

/** Fills one slide, piece by piece. */
class Filling implements Content {
  title: Run[] = [];
  isCover = false;
  blocks: Timed[] = [];
  notes: string[] = [];
  step = 0;

  constructor(readonly where: string) {}

  get isEmpty(): boolean {
    return this.title.length === 0 && this.blocks.length === 0;
  }

  private push(...blocks: Block[]): void {
    for (const block of blocks) {
      const last = this.blocks.at(-1);
      const goesOn =
        last?.kind === "text" && block.kind === "text" && last.look === block.look && last.step === this.step;
      if (goesOn && ["plain", "quote", "guess"].includes(block.look))
        last.paragraphs.push(...block.paragraphs);
      else this.blocks.push({ ...block, step: this.step });
    }
  }

  private head(runs: Run[]): void {
    if (this.isEmpty) this.title = runs;
    else if (runs.length > 0) this.push(textBlock("caption", ...runs.map((run) => ({ ...run, bold: true }))));
  }

  private addQuiz(quiz: Element): void {
    this.head(RICH.runs(within(quiz, "evalbook-question")));
    const options = within(quiz, "evalbook-option").map((option) => {
      const [said, why] = ["summary", "p"].map((name) =>
        RICH.runs(findAll(option, ({ tagName }) => tagName === name)),
      );
      return { said, why, letter: wordsOf(said).slice(0, 1), isRight: has(option, "evalbook-right") };
    });
    for (const { said, isRight } of options)
      this.push({ ...textBlock("option", ...said), then: isRight ? "right" : undefined });
    this.step++;
    for (const { why, letter, isRight } of options) {
      if (isRight)
        this.push(
          textBlock("plain", { text: `答案：${letter}\u3000`, bold: true, color: "00704F" }, ...why.slice(1)),
        );
      this.notes.push(`${letter}. ${wordsOf(why)}`);
    }
  }

  private addChart(node: Element): void {
    const [script] = findAll(node, ({ tagName }) => tagName === "script");
    const figure: StoredFigure = JSON.parse(textOf(script));
    const slider = sliderOf(figure);
    const title = titleOf(figure, slider?.active ?? 0);
    // With a slider, the title changes from step to step.
    if (title && (this.isEmpty || !slider)) this.head([{ text: title }]);
    this.push({ kind: "chart", figure, alt: textOf(within(node, "chart-text")[0]) });
  }

  add(node: ElementContent): void {
    if (node.type !== "element") return this.push(...RICH.blocks([node]));
    const [quiz] = within(node, "evalbook-quiz");
    if (quiz) return this.addQuiz(quiz);
    if (has(node, "chart") && node.properties.dataHeight) return this.addChart(node);
    if (!/^h\d$/.test(node.tagName) || !this.isEmpty) return this.push(...RICH.blocks([node]));
    this.title = RICH.runs(node.children);
    this.isCover = node.tagName === "h1";
  }
}

/** A slide for each of some steps of its chart's slider, or else the slide itself. */
function alongSlider(content: Content): Content[] {
  const chart = content.blocks.find(
    (block): block is Chart & Timed => block.kind === "chart" && sliderOf(block.figure) !== undefined,
  );
  if (!chart) return [content];
  const { figure } = chart;
  const { name, labels: steps, active } = sliderOf(figure)!;
  const chosen = sampleSteps(steps.length, active);
  const isTitle = wordsOf(content.title) === titleOf(figure, active);
  const titlesDiffer = new Set(chosen.map((index) => titleOf(figure, index))).size === chosen.length;
  return chosen.map((index, i) => {
    const moved = openingAt(figure, index);
    const title = titleOf(figure, index);
    const label = [`${name && `${name}：`}${steps[index]}`, isTitle ? "" : title].join("　");
    const own: Timed[] = [
      ...(isTitle && titlesDiffer
        ? []
        : [{ ...textBlock("caption", { text: label.trim(), bold: true }), step: chart.step }]),
      { ...chart, figure: moved, alt: textAt(figure, index, chart.alt) },
    ];
    const blocks = content.blocks
      .filter(({ step }) => i === chosen.length - 1 || step <= chart.step)
      .flatMap((block) => (block === chart ? own : block))
      .map((block) => (i === 0 ? block : { ...block, step: Math.max(0, block.step - chart.step) }));
    return { ...content, title: isTitle ? [{ text: title }] : content.title, blocks };
  });
}

/** The 先猜一猜 that a slide is the first to answer, if only the prose has asked it. */
function unaskedQuestion(slide: Slide, slides: Slide[]): string | undefined {
  const question = slide.veil?.question;
  if (!question || slides.find(({ veil }) => veil === slide.veil) !== slide) return undefined;
  const isAsked = slides.some(({ pieces }) => pieces.some(({ source }) => source.includes(question)));
  return isAsked ? undefined : question;
}

/** The notes are the teacher's alone: a student's slides have none, not even the prose. */
export function readSlides(lesson: Lesson, edition: Edition, contextOf: ContextOf): Content[] {
  const name = lesson.title || path.basename(lesson.file).replace(/\.ipynb$/i, "");
  return lesson.slidesOf(edition).flatMap((own, _, slides) => {
    const { pieces, section, spoken } = own;
    const slide = new Filling(pieces[0].cell.where);
    pieces.forEach((piece, i) => {
      const before = pieces[i - 1];
      const isUnveiled = before && piece.cell.tags.has("veiled") && !before.cell.tags.has("veiled");
      if (!slide.isEmpty && (isUnveiled || piece.step > before?.step)) slide.step++;
      for (const node of nodesIn(piece, contextOf(piece.cell), lesson.language)) slide.add(node);
    });
    if (slide.isEmpty) return [];
    const quietly = (cell: LessonCell) => ({ ...contextOf(cell), warn: () => {} });
    const read = (source: string, cell: LessonCell) =>
      renderMarkdown(source, quietly(cell)).children as ElementContent[];
    const said = spoken.flatMap((cell) => FLAT.blocks(read(cell.source, cell)).flatMap(linesIn));
    const heading = RICH.runs(read(`# ${section.title || name}`, pieces[0].cell));
    const contents = alongSlider({
      title: slide.title.length > 0 ? slide.title : heading,
      isCover: slide.isCover,
      blocks: slide.blocks,
      notes: edition === "teacher" ? [...slide.notes, ...said] : [],
      where: slide.where,
    });
    const question = unaskedQuestion(own, slides);
    if (!question) return contents;
    const asking = new Filling(slide.where);
    for (const node of read(question, pieces[0].cell)) asking.add(node);
    asking.title = heading;
    return [asking, ...contents];
  });
}
