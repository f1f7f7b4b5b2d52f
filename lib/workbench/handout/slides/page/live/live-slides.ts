/**
 * The experiment on a slide. A change of a parameter first runs what that slide needs, and then the whole lesson
 * behind it. Until that run reaches them, the slides that the change touches are marked, or redrawn as they come up.
 */
import "./live-slides.css";
import { createProgressBar } from "../../../../charts/progress-bar";
import type { Manifest } from "../../../manifest";
import { add, addButton, all } from "../../../page/dom";
import { blame } from "../../../page/live/blame";
import type { Cell } from "../../../page/live/cell";
import type { OwnFiles } from "../../../page/live/own-files";
import { findParameters, type Parameter, withValue } from "../../../page/live/parameters";
import { hasPartsFor, partsFor } from "../../../page/live/parts";
import type { Step } from "../../../page/live/session";
import type { Action } from "../../../page/live/toolbar";
import { Stopped } from "../../../worker/runner";
import type { Liveness, Show } from "../show";
import type { Slide } from "../slide";
import { addKnob } from "./knob";
import { isStale, neededAt, sourcesFor } from "./needed";
import { Redrawer } from "./redraw";

export interface SlidesHost {
  manifest: Manifest;
  files: OwnFiles;
  steps(): Step[];
  /** An exercise runs in a worker of its own, so a slide leaves it to the lesson's run. */
  isExercise(cell: Cell): boolean;
  edit(cell: Cell, source: string): void;
  /** Ends the lesson's own run. */
  endRun(): void;
  runAll(): void;
  /** Hears that cells have new outputs. */
  refresh(): void;
}

const STALE = "参数或代码改过了，这里还是旧的结果。";

export class LiveSlides implements Liveness {
  private readonly redrawer: Redrawer;
  private readonly progress = createProgressBar();
  private slide?: Slide;
  /** How the redraw of the slide on screen stands, or why it has ended with no result. */
  private state?: { kind: "running" | "stopped" | "failed" | "refused"; text: string };
  /** The parameters that each slide's fields show. */
  private readonly shown = new Map<Slide, string>();
  /** Whether the rest of the lesson waits to be run with a change that was made on a slide. */
  private isBehind = false;
  private awaited?: Promise<void>;

  constructor(
    private readonly show: Show,
    private readonly host: SlidesHost,
  ) {
    this.redrawer = new Redrawer(host.manifest, host.files.byName);
  }

  arrive(slide: Slide | undefined): void {
    if (slide === this.slide) return;
    this.slide = slide;
    this.shown.delete(slide!);
    if (!slide) this.redrawer.end();
    this.redraw();
  }

  dress(slide: Slide): void {
    const { manifest } = this.host;
    if (!hasPartsFor(manifest, "run")) {
      if (slide.cells.length > 0) this.awaited ??= partsFor(manifest, "run").then(() => this.resume());
      return;
    }
    const steps = this.stepsOn(slide);
    const knobs = this.parametersOf(steps);
    const look = JSON.stringify(knobs.map(({ parameter }) => [parameter.name, parameter.value]));
    const isTyping = slide.knobs.contains(document.activeElement);
    if (look !== this.shown.get(slide) && !isTyping) this.addKnobs(slide, knobs);
    if (!isTyping) this.shown.set(slide, look);
    const state = slide === this.slide ? this.state : undefined;
    if (slide === this.slide && knobs.length > 0 && state?.kind !== "running") this.redrawer.warmUp();

    const isOld = steps.some((step) => this.isStale(step));
    const text = isOld || state?.kind === "refused" ? (state?.text ?? STALE) : "";
    slide.element.classList.toggle("stale", isOld);
    const card = slide.element.querySelector(".run-state");
    if ((card?.firstChild!.textContent ?? "") === text) return;
    card?.remove();
    if (text) this.addCard(slide, text, state?.kind);
  }

  private resume(): void {
    if (this.slide) this.redraw();
  }

  private canRedraw({ cell, isKept }: Step): boolean {
    return !isKept && !this.host.isExercise(cell);
  }

  private isStale(step: Step): boolean {
    return this.host.isExercise(step.cell) ? step.cell.isOutdated : isStale(step, this.host.files);
  }

  /** The cells whose outputs a slide shows. */
  private stepsOn({ cells }: Slide): Step[] {
    const hasOutputs = ({ cell }: Step) => cell.area.element.childElementCount > 0 || cell.isFigure;
    return cells.length === 0
      ? []
      : this.host.steps().filter((step) => cells.includes(step.cell.element) && hasOutputs(step));
  }

  /** The parameters that move these cells. A seed is seldom the point, so it comes last. */
  private parametersOf(steps: Step[]): { cell: Cell; parameter: Parameter }[] {
    const needed = steps.filter((step) => this.canRedraw(step)).flatMap(({ basis }) => neededAt(basis));
    const names = needed.flatMap(({ isGuard, declares }) => (isGuard ? [] : declares));
    const isSeed = ({ name }: Parameter) => Number(/SEED/i.test(name));
    return (names.length === 0 ? [] : this.host.steps())
      .flatMap(({ cell }) =>
        cell.entry?.isParameters ? findParameters(cell.source).map((parameter) => ({ cell, parameter })) : [],
      )
      .filter(
        ({ parameter: { name } }) =>
          names.includes(name) && !this.host.manifest.fileParameters.includes(name),
      )
      .sort((a, b) => isSeed(a.parameter) - isSeed(b.parameter));
  }

  private addKnobs(slide: Slide, knobs: { cell: Cell; parameter: Parameter }[]): void {
    const originalOf = (cell: Cell, name: string) =>
      findParameters(cell.entry!.source).find((one) => one.name === name);
    const write = (cell: Cell, name: string, code: string): boolean => {
      const source = withValue(cell.source, name, code);
      if (source) this.host.edit(cell, source);
      this.isBehind ||= source !== undefined;
      return source !== undefined;
    };
    for (const old of all(".parameter, .knobs-reset", slide.knobs)) old.remove();
    const changed = knobs.flatMap(({ cell, parameter }) => {
      const original = originalOf(cell, parameter.name);
      addKnob(slide.knobs, parameter, original, {
        set: (code) => write(cell, parameter.name, code) && Boolean(setTimeout(() => this.redraw())),
        complain: (text) => {
          this.redrawer.stop();
          this.setState({ kind: "refused", text });
        },
      });
      return original && original.value !== parameter.value ? { cell, original } : [];
    });
    if (changed.length === 0) return;
    const reset = (): void => {
      (document.activeElement as HTMLElement).blur();
      for (const { cell, original } of changed) write(cell, original.name, original.value);
      this.redraw();
    };
    addButton(slide.knobs, "还原", reset, "knobs-reset").title = "换回讲义里的值";
  }

  private addCard(slide: Slide, text: string, kind = "stale"): void {
    const card = add(slide.element, "div", `run-state ${kind}`);
    const isError = kind === "failed" || kind === "refused";
    card.classList.toggle("failed", isError);
    add(card, "p", "", text).setAttribute("role", isError ? "alert" : "status");
    const stop = (): void => {
      this.redrawer.stop();
      this.setState({ kind: "stopped", text: `已停止。${STALE}` });
    };
    const [name, act]: Action = kind === "running" ? ["停止", stop] : ["重新计算", () => this.redraw()];
    if (kind === "running") card.append(this.progress.bar);
    if (!isError && this.stepsOn(slide).some((step) => this.canRedraw(step))) addButton(card, name, act);
  }

  private setState(state: LiveSlides["state"]): void {
    this.state = state;
    this.show.refresh();
  }

  private redraw(): void {
    this.redrawer.stop();
    if (!hasPartsFor(this.host.manifest, "run")) return;
    const due = (this.slide ? this.stepsOn(this.slide) : []).filter(
      (step) => this.canRedraw(step) && this.isStale(step),
    );
    if (due.length > 0) return void this.run(due);
    this.setState(undefined);
    this.catchUp();
  }

  private catchUp(): void {
    if (this.isBehind) this.host.runAll();
    this.isBehind = false;
  }

  private async run(due: Step[]): Promise<void> {
    this.isBehind = true;
    this.host.endRun();
    this.progress.show({ label: "" });
    this.setState({ kind: "running", text: "正在重新计算……" });
    const jobs = sourcesFor(due, this.host.steps());
    try {
      const sources = jobs.map(({ source }) => source);
      const result = await this.redrawer.run(sources, (progress) =>
        this.progress.show(progress ?? { label: "" }),
      );
      if (!Array.isArray(result)) {
        const blamed = blame(
          result,
          this.parametersOf(due).map(({ parameter }) => parameter),
        );
        // If the fault is in what was left out, the whole run will draw the slide.
        if (!blamed) this.catchUp();
        return this.setState({ kind: "failed", text: blamed?.complaint ?? `出错了：${result.evalue}` });
      }
      jobs.forEach(({ shows }, i) => shows?.cell.takeOutputs(result[i], shows.basis));
      this.host.refresh();
      this.redraw();
    } catch (error) {
      if (error instanceof Stopped) return;
      console.error(error);
      this.setState({
        kind: "failed",
        text: "这个浏览器运行不了代码，请换用较新的 Chrome、Edge 或 Firefox。",
      });
    }
  }
}
