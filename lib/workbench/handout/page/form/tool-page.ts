/** The page of a notebook that calls `runTool`. Every change runs its cells again, with the answers as the parameter. */
import "../fields.css";
import "./tool.css";
import { createProgressBar } from "../../../charts/progress-bar";
import type { Output } from "../../../lesson/notebook";
import type { Manifest } from "../../manifest";
import { type Runner, Stopped } from "../../worker/runner";
import { add, addButton } from "../dom";
import { save } from "../live/download";
import { OwnFiles } from "../live/own-files";
import { findParameters, withValue } from "../live/parameters";
import { partsFor, startRunner } from "../live/parts";
import { site } from "../site/site";
import { Answers, type Asked } from "./answers";
import { pathsOf } from "./controls";
import { EXAMPLE_NOTE, reportPage } from "./report";
import { type Block, type Section, sectionsOf } from "./sections";
import { View, type ViewHost } from "./view";

/** A run that a change has outdated may take this many milliseconds to end. A new worker must read the files again. */
const GRACE = 1500;
const UNFORESEEN =
  "计算时出了意外的错误，没有得到结果。请核对上面的选择；如果仍然出错，请把下面的详情告诉老师。";

export class ToolPage implements ViewHost {
  answers = new Answers();
  sections: Section[] = [];
  private readonly files: OwnFiles;
  private readonly view: View;
  private readonly bar: HTMLElement;
  private readonly status: HTMLElement;
  private readonly action: HTMLButtonElement;
  private readonly exampleOffer: HTMLElement;
  private readonly progress = createProgressBar();
  private runner?: Runner;
  private running: Promise<unknown> = Promise.resolve();
  /** Only the latest run is shown. */
  private runs = 0;

  constructor(
    private readonly element: HTMLElement,
    private readonly manifest: Manifest,
  ) {
    this.files = new OwnFiles(manifest);
    element.textContent = "";
    this.exampleOffer = add(element, "p", "tool-hint", "手边没有文件？");
    addButton(this.exampleOffer, "看示例", () => this.showExample(), "link");
    this.view = new View(add(element, "div", ""), this);
    this.bar = add(element, "div", "tool-bar");
    this.status = add(this.bar, "span", "");
    this.status.setAttribute("role", "status");
    this.action = addButton(this.bar, "", () => {}, "link");
    if (site) {
      this.say("工具要先载入计算程序，约 3 MB。", "stopped", ["开始使用", () => this.start()]);
      void site.moved.then(() => this.start());
      return;
    }
    // In course.html, most readers never come this far.
    const watcher = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      watcher.disconnect();
      this.start();
    });
    watcher.observe(element.parentElement!);
    this.say("正在准备……", "busy");
  }

  take(file: File): string {
    return this.files.take(String(this.files.picks), file);
  }

  isExample(path: string): boolean {
    return this.files.originOf(path) !== "reader";
  }

  set(block: Block, value: unknown): void {
    if (!("key" in block)) return;
    // A button that is pressed again changes nothing, and so takes no answer back.
    if (block.kind === "button" && this.answers.values[block.key]) return void this.run(block.key);
    Object.assign(block, { value });
    this.sections = this.answers.takeBackAfter(block, this.sections);
    this.answers.values[block.key] = value;
    if (block.kind === "files") this.releaseFiles();
    void this.run(block.kind === "button" ? block.key : undefined);
  }

  choose(block: Block, asked: Asked, choice: number | undefined): void {
    this.answers.choose(asked, choice);
    this.sections = this.answers.takeBackAfter(block, this.sections);
    void this.run();
  }

  drawReportHead(parent: HTMLElement, result: HTMLElement): void {
    const isExample = this.paths.some((path) => this.isExample(path));
    if (isExample) add(parent, "p", "tool-example", EXAMPLE_NOTE);
    const head = add(parent, "div", "tool-report-head");
    const download = async () => {
      const title = this.element.parentElement!.querySelector("h1")!.textContent!;
      const report = { title, result, isExample, blocks: this.blocks, asked: this.answers.asked };
      const { name, page } = await reportPage(report);
      if (!result.isConnected) return;
      save(page, name);
      note.textContent = `请到浏览器的下载记录里找 ${name}。微信、QQ 里常常存不下来，这时请换用浏览器打开本页。`;
    };
    addButton(
      head,
      isExample ? "下载报告（示例）" : "下载报告",
      () => void download(),
      "tool-button primary",
    );
    const note = add(head, "span", "tool-hint", "报告里有结论、证据和你的回答，没有表格里的任何一行。");
  }

  private start(): void {
    if (this.runs > 0) return;
    this.say("正在准备……", "busy");
    void this.run();
  }

  private get blocks(): Block[] {
    return this.sections.flatMap(({ blocks }) => blocks);
  }

  private get paths(): string[] {
    return this.blocks.flatMap((block) => (block.kind === "files" ? pathsOf(block) : []));
  }

  private get parameters() {
    const cell = this.manifest.cells.find(({ isParameters }) => isParameters)!;
    return { cell, parameter: findParameters(cell.source)[0] };
  }

  /** A worker holds on to the files that it has had, and to what it read from them. */
  private releaseFiles(): void {
    const { paths, files } = this;
    const unused = Array.from(files.byName.keys()).filter((path) => !paths.includes(path));
    for (const path of unused) files.byName.delete(path);
    if (unused.length > 0) this.endWorker();
  }

  private showExample(): void {
    this.answers = new Answers(new Function(`return ${this.parameters.parameter.value}`)());
    this.sections = [];
    void this.run();
  }

  private endWorker(): void {
    this.runner?.stop();
    this.runner = undefined;
  }

  private stop(): void {
    this.runs++;
    this.endWorker();
    this.say("已停止。", "stopped", ["继续", () => void this.run()]);
  }

  private say(text: string, state: "busy" | "stopped" | "ready", action?: [string, () => void]): void {
    this.element.dataset.state = state;
    this.status.textContent = text;
    this.progress.bar.remove();
    Object.assign(this.action, { hidden: !action, textContent: action?.[0], onclick: action?.[1] });
    this.exampleOffer.hidden = this.paths.length > 0;
  }

  /** `pressed` is the key of the button that asked for it. */
  private async run(pressed?: string): Promise<void> {
    const run = ++this.runs;
    const isLatest = () => run === this.runs;
    this.view.draw(false);
    if (run > 1) this.say("正在计算……", "busy", ["停止", () => this.stop()]);
    const timer = setTimeout(() => isLatest() && this.endWorker(), GRACE);
    await this.running;
    clearTimeout(timer);
    await partsFor(this.manifest, "run");
    if (!isLatest()) return;
    try {
      const outputs = this.execute(isLatest);
      this.running = outputs.catch(() => {});
      const made = await outputs;
      if (!isLatest()) return;
      this.show(made);
      if (pressed) this.view.revealAfter(pressed);
    } catch (error) {
      if (error instanceof Stopped || !isLatest()) return;
      console.error(error);
      this.endWorker();
      const text = "计算没能完成：可能是文件太大、内存不够，或者这个浏览器太旧。请换用电脑上较新的浏览器。";
      this.say(text, "stopped", ["重试", () => void this.run()]);
    }
  }

  private async execute(isLatest: () => boolean): Promise<Output[]> {
    const { cell: holder, parameter } = this.parameters;
    const answers = JSON.stringify(this.answers.all);
    const runner = (this.runner ??= startRunner(this.manifest));
    await runner.ready;
    const outputs: Output[] = [];
    for (const cell of this.manifest.cells) {
      const source = cell === holder ? withValue(cell.source, parameter.name, answers)! : cell.source;
      const { failed } = await runner.run(
        { source, files: this.files.byName },
        {
          output: (output) => outputs.push(output),
          progress: (progress) => {
            if (!progress || !isLatest()) return this.progress.bar.remove();
            this.progress.show(progress);
            this.bar.append(this.progress.bar);
          },
        },
      );
      if (failed) break;
    }
    return outputs;
  }

  private show(outputs: Output[]): void {
    const errors = outputs.filter((output) => output.output_type === "error");
    this.sections = sectionsOf(outputs.filter((output) => output.output_type !== "error"));
    for (const { ename, evalue } of errors) {
      const details: Output = { output_type: "error", ename, evalue, traceback: [] };
      this.sections[this.sections.length - 1].blocks.push(
        { kind: "problem", text: UNFORESEEN },
        { kind: "fold", title: "详情", outputs: [details] },
      );
    }
    this.answers.hear(this.blocks.filter((block) => block.kind === "questions"));
    if (this.answers.givePrepared()) {
      this.sections = [];
      return void this.run();
    }
    this.view.draw(true);
    this.say(this.nextStep(), "ready");
  }

  private nextStep(): string {
    const has = (kind: Block["kind"]) => this.blocks.some((block) => block.kind === kind);
    const open = this.answers.asked.filter(({ choice, isSettled }) => choice === undefined && !isSettled);
    const asking = open.length > 0 ? `上面还有 ${open.length} 个问题没有回答。` : "";
    if (has("report")) return `计算完毕。${asking}`;
    return has("button") || has("problem") ? asking : "填好上面这一步，下一步会自动出现。";
  }
}
