/** Shows a tool's sections. What a run leaves as it was keeps its elements, and so the focus and the scroll. */
import type { FormField } from "../../../../core/form";
import { add, addButton, all, arrange } from "../dom";
import { OutputArea } from "../live/output-area";
import { type Answers, type Asked, isSameQuestion } from "./answers";
import { drawField, type FieldHost } from "./controls";
import { QuestionList } from "./questions";
import { type Block, isField, type Section } from "./sections";

export interface ViewHost extends Omit<FieldHost, "set"> {
  answers: Answers;
  sections: Section[];
  set(block: Block, value: unknown): void;
  choose(block: Block, asked: Asked, choice: number | undefined): void;
  drawReportHead(parent: HTMLElement, body: HTMLElement): void;
}

interface Part {
  element: HTMLElement;
  /** The latest block that it stands for. */
  block: Block;
  refresh?(): void;
  area?: OutputArea;
}

/** Blocks with the same identity are shown by the same elements. */
function identityOf(block: Block): string {
  return block.kind === "questions"
    ? `questions ${block.key}`
    : JSON.stringify({ ...block, value: undefined });
}

export class View {
  private parts = new Map<string, Part>();
  private readonly frames = new Map<string, HTMLElement>();

  constructor(
    private readonly element: HTMLElement,
    private readonly host: ViewHost,
  ) {}

  /** After a run, the fields show the values that it has taken from them. */
  draw(isAfterRun: boolean): void {
    // While the tool runs its room is kept, so that no other button moves under the finger.
    this.element.style.minHeight = isAfterRun ? "" : `${this.element.offsetHeight}px`;
    const earlier = this.parts;
    const focused = (document.activeElement?.closest(".tool-block") as HTMLElement | null)?.dataset.key;
    this.parts = new Map();
    const frames = this.host.sections.map(({ title, blocks }) => {
      const elements = blocks.map((block) => {
        let id = identityOf(block);
        while (this.parts.has(id)) id += "+";
        const part = Object.assign(earlier.get(id) ?? this.create(block), { block });
        this.parts.set(id, part);
        if (isAfterRun || !isField(block)) part.refresh?.();
        return part.element;
      });
      const frame = this.frameOf(title);
      arrange(frame.lastElementChild!, elements);
      frame.hidden = elements.every(({ hidden }) => hidden);
      return frame;
    });
    arrange(this.element, frames);
    for (const [id, { area }] of earlier) if (!this.parts.has(id)) area?.empty();
    for (const { area, block } of this.parts.values()) {
      if (!area || area.outputs || !("outputs" in block)) continue;
      area.restart();
      for (const output of block.outputs) area.append(output);
      area.settle();
    }
    if (focused === undefined || document.activeElement !== document.body) return;
    const successor = all(".tool-block", this.element).find(({ dataset }) => dataset.key === focused);
    successor?.querySelector<HTMLElement>("select, button, input:not([hidden])")?.focus();
  }

  /** Brings into sight what follows a block. */
  revealAfter(key: string): void {
    const parts = Array.from(this.parts.values());
    const index = parts.findIndex(({ block }) => "key" in block && block.key === key);
    const next = parts.slice(index + 1).find(({ element }) => !element.hidden);
    if (next?.block.kind === "problem") next.element.scrollIntoView({ block: "center" });
    else next?.element.closest("section")!.scrollIntoView();
  }

  private frameOf(title: string): HTMLElement {
    if (!this.frames.has(title)) {
      const frame = Object.assign(document.createElement("section"), { className: "tool-step" });
      if (title) add(frame, "h2", "", title);
      add(frame, "div", "");
      this.frames.set(title, frame);
    }
    return this.frames.get(title)!;
  }

  private create(block: Block): Part {
    const { host } = this;
    const element = document.createElement(block.kind === "fold" ? "details" : "div");
    element.className = `tool-block tool-${block.kind}-block`;
    if ("key" in block) element.dataset.key = block.key;
    const part: Part = { element, block };
    if (isField(block)) {
      const show = drawField(element, block, {
        set: (value) => host.set(part.block, value),
        take: (file) => host.take(file),
        isExample: (path) => host.isExample(path),
      });
      part.refresh = () => show((part.block as FormField).value);
    } else if (block.kind === "button") {
      addButton(element, block.label, () => host.set(part.block, true), "tool-button primary");
    } else if (block.kind === "problem") {
      element.setAttribute("role", "alert");
      element.textContent = block.text;
    } else if (block.kind === "questions") {
      const list = new QuestionList(element, (asked, choice) => host.choose(part.block, asked, choice));
      part.refresh = () => this.showQuestions(list, part.block as typeof block);
    } else {
      const body = Object.assign(document.createElement("div"), { className: "outputs" });
      if (block.kind === "fold") add(element, "summary", "", block.title);
      if (block.kind === "report") host.drawReportHead(element, body);
      part.area = new OutputArea(element.appendChild(body), () => ({ recall: () => undefined, keep() {} }));
    }
    return part;
  }

  /** A key's first block has all its questions. A later one repeats those that hold the work up. */
  private showQuestions(list: QuestionList, block: Extract<Block, { kind: "questions" }>): void {
    const blocks = this.host.sections.flatMap((section) => section.blocks);
    const isFirst = blocks.find((one) => one.kind === "questions" && one.key === block.key) === block;
    const isHere = ({ question }: Asked) => block.questions.some((one) => isSameQuestion(one, question));
    const asked = this.host.answers.asked.filter((one) => one.key === block.key && (isFirst || isHere(one)));
    list.show(asked, block.notes, !isFirst);
  }
}
