/** One code cell on the page: its code, its buttons and its outputs. */
import type { Output } from "../../../lesson/notebook";
import type { CellEntry, PublicName } from "../../manifest";
import type { SliderMemory } from "../../../charts/draw-figure";
import { add, addButton, all } from "../dom";
import type { Editor } from "../tools/editor";
import type { Draft } from "./edits";
import { OutputArea } from "./output-area";
import { tools } from "./parts";

/** What a cell asks of its lesson. */
export interface CellHost {
  edit(cell: Cell, source: string): void;
  run(cell: Cell): void;
  addAfter(cell: Cell): void;
  /** Puts the lesson's code back, or removes a cell that the reader added. */
  revert(cell: Cell): void;
  codeAbove(cell: Cell): string;
  names(): PublicName[];
  slider(name: string): SliderMemory;
  /** Does what needs the packed tools, and tells the reader if this browser cannot run them. */
  withTools(action: () => void): void;
}

const KEPT = "这一格在浏览器里运行不了，这里保留的是导出讲义时的输出。";

/** The offset in the code of a click on its `<pre>`. */
function offsetOf({ clientX, clientY }: MouseEvent, pre: Element): number | undefined {
  const caret = document.caretPositionFromPoint?.(clientX, clientY);
  const range = caret ? document.createRange() : document.caretRangeFromPoint?.(clientX, clientY);
  if (caret) range!.setEnd(caret.offsetNode, caret.offset);
  range?.setStart(pre, 0);
  return range?.toString().length;
}

export class Cell implements Draft {
  source: string;
  earlierBase?: string;
  /** The code, this cell's and all above it, that its outputs come from. */
  outputsFrom?: string;
  isOutdated = false;
  /** Whether its outputs are of a run that has not come to the cell's end. */
  isUnfinished = false;
  readonly area: OutputArea;
  /** Where a `parameters` cell's form goes. */
  readonly head: HTMLElement;
  private readonly details: HTMLDetailsElement;
  private readonly revertButton: HTMLButtonElement;
  private readonly editButton: HTMLButtonElement;
  private readonly note: HTMLElement;
  private readonly update: HTMLDetailsElement;
  private editor?: Editor;
  private faultyLine?: number;

  constructor(
    readonly element: HTMLElement,
    readonly id: string,
    readonly entry: CellEntry | undefined,
    private readonly host: CellHost,
  ) {
    this.source = entry?.source ?? "";
    const stored = element.querySelector<HTMLDetailsElement>(":scope > .source");
    const outputs = Array.from(element.childNodes).filter((node) => node !== stored);
    const code = add(element, "div", "cell-code");
    const buttons = add(add(code, "div", "cell-tools"), "div", "");
    this.revertButton = addButton(buttons, entry ? "还原" : "删除", () => host.revert(this));
    addButton(buttons, "加一格", () => host.addAfter(this)).title = "在下面加一格代码";
    this.editButton = addButton(
      buttons,
      "编辑",
      () => (this.isEditing ? this.showEditor(false) : this.startEditing()),
      "edit",
    );
    addButton(buttons, "运行", () => host.run(this), "run").title = "运行这一格（Shift+Enter）";
    this.head = add(code, "div", "");
    this.details = code.appendChild(
      stored ?? Object.assign(document.createElement("details"), { className: "source", open: true }),
    );
    if (!stored) this.details.innerHTML = '<summary>代码</summary><pre class="code"><code></code></pre>';
    this.details.onclick = (event) => {
      const pre = (event.target as Element).closest("pre.code");
      // A drag selects text to copy.
      if (pre && getSelection()?.isCollapsed !== false) this.startEditing(offsetOf(event, pre));
    };
    this.update = add(element, "details", "cell-update");
    add(this.update, "summary", "", "新版讲义改过这一格。上面是你的版本；点这里看新版，点“还原”换成新版。");
    add(this.update, "pre", "", entry?.source);
    this.note = add(element, "p", "cell-note");
    const area = add(element, "div", "outputs");
    area.append(...outputs);
    this.area = new OutputArea(area, (index) => host.slider(`${id}/${index}`));
  }

  get isFigure(): boolean {
    return this.details.classList.contains("auxiliary");
  }

  get isEdited(): boolean {
    return this.source !== this.entry?.source;
  }

  /** What runs in place of a cell that cannot run in a browser. Once edited, it is tried like any other. */
  get standIn(): string | undefined {
    return this.isEdited ? undefined : this.entry?.standIn;
  }

  setSource(source: string): void {
    if (source === this.source) return;
    this.source = source;
    this.editor?.setSource(source);
    const summary = this.details.firstElementChild!;
    summary.textContent = `${summary.textContent!.split(" ")[0]} · ${source.trimEnd().split("\n").length} 行`;
    // With the editor open, this is still what gets printed.
    const pre = () => this.details.querySelector("pre.code")!;
    pre().firstElementChild!.textContent = source;
    this.markLine(undefined);
    this.host.withTools(() => {
      pre().outerHTML = String(tools().highlight(this.source));
    });
  }

  /** Shows the outputs of a run that has ended. */
  takeOutputs(outputs: Output[], basis: string): void {
    this.area.restart();
    for (const output of outputs) this.area.append(output);
    this.area.settle();
    this.outputsFrom = basis;
    this.isUnfinished = false;
  }

  startEditing(offset?: number): void {
    this.host.withTools(() => {
      this.details.open = true;
      this.editor ??= tools().openEditor(this.details, {
        source: this.source,
        names: this.host.names(),
        above: () => this.host.codeAbove(this),
        onChange: (source) => this.host.edit(this, source),
        onRun: () => this.host.run(this),
      });
      this.showEditor(true);
      this.editor.markLine(this.faultyLine);
      this.editor.focus(offset);
    });
  }

  /** Its history goes with it, so that no one can undo their way to what was here. */
  dropEditor(): void {
    this.editor?.destroy();
    this.editor = undefined;
    this.showEditor(false);
  }

  private get isEditing(): boolean {
    return this.element.classList.contains("editing");
  }

  /** The button keeps its place, so that no other one moves under the finger. */
  private showEditor(isShown: boolean): void {
    this.element.classList.toggle("editing", isShown);
    this.editButton.textContent = isShown ? "完成" : "编辑";
  }

  /** Marks the line, from 1, that an error points at. */
  markLine(line: number | undefined): void {
    this.faultyLine = line;
    all(".line", this.details).forEach((one, i) => one.classList.toggle("at-fault", i + 1 === line));
    // An editor takes no change while it is reporting one.
    void Promise.resolve().then(() => this.editor?.markLine(this.faultyLine));
  }

  /** Shows how the cell stands. `basis` is the present code of this cell and all above it. */
  refresh(basis: string): void {
    const { element: outputs } = this.area;
    const hasResult = outputs.childElementCount > 0 && !outputs.querySelector(".evalbook-waiting");
    const isOutdated = (this.isOutdated = this.outputsFrom !== basis && hasResult);
    const isKept = this.standIn !== undefined;
    this.element.classList.toggle("outdated", isOutdated);
    this.element.classList.toggle("edited", this.isEdited);
    this.element.classList.toggle("blank", !this.source.trim());
    this.revertButton.hidden = !this.isEdited;
    this.update.hidden = this.earlierBase === undefined;
    const note = isKept
      ? KEPT + (isOutdated ? "它没有跟着你的修改更新。" : "")
      : isOutdated
        ? "输出已过期：代码或参数改过，还没有重新运行。"
        : "";
    if (note !== this.note.textContent) this.note.textContent = note;
  }
}
