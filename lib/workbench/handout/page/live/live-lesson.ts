/** One lesson of a live handout: its cells, and what the reader does with them. */
import type { Manifest, PublicName } from "../../manifest";
import { textOfNotebook } from "../../../lesson/as-text";
import { add, addButton, addPicker, all, setVeil } from "../dom";
import { shows } from "../main";
import { LiveSlides } from "../../slides/page/live/live-slides";
import type { Show } from "../../slides/page/show";
import { baseName } from "../../names";
import { unpackText } from "../../worker/unpack";
import { Cell, type CellHost } from "./cell";
import { currentNotebook, offerDownload } from "./download";
import { applyEdits, type Edit, type Edits, editsOf, NO_EDITS } from "./edits";
import { Fields } from "./fields";
import type { Homework, HomeworkHost, SetHomework } from "./homework";
import { OwnFiles } from "./own-files";
import { findParameters } from "./parameters";
import { hasPartsFor, packed, partsFor } from "./parts";
import { Session, type Step } from "./session";
import { Store, type Trouble } from "./store";
import { type Action, Toolbar } from "./toolbar";
import { askWhose } from "./whose";

const TO_RESET =
  "这会从这个浏览器里清除你在这一课改的参数和代码、加的格子，以及填的姓名、学号和回答，清除后找不回来。" +
  "要留底，请先点“下载笔记本”，并确认文件已经存下。\n\n确定清除吗？";
const TO_RESET_ORIGINAL =
  "这些内容是从另一份讲义复制来的，那边还存着原件。原件也清除吗？\n\n如果那是另一门课的作业，请点“取消”。";
const TO_SEND =
  "把下面的文字整段复制，不要改动，发给老师或粘贴到交作业的地方，效果和交文件一样。" +
  "也可以在别的浏览器里打开这份讲义，点“载入文字”接着做。";
const CANNOT_START =
  "代码在这里没能启动。请换一个浏览器或一台电脑；在微信或 QQ 里，点右上角的“…”，选“用其他应用打开”或“在浏览器打开”。" +
  "已经做的内容不会跟过去，请先点“下载笔记本”。";

/** For each source, a text that changes when it or any before it does. As slices of one text, they take no room. */
function basesOf(sources: string[]): string[] {
  const pieces = sources.map((source) => source.trim() && `\0${source.trim()}`);
  const whole = pieces.join("");
  let end = 0;
  return pieces.map((piece) => whole.slice(0, (end += piece.length)));
}

export class LiveLesson implements CellHost, HomeworkHost {
  cells: Cell[];
  private unplaced: Edit[] = [];
  private readonly forms: Fields[];
  private readonly files: OwnFiles;
  private readonly store: Store;
  readonly toolbar: Toolbar;
  private readonly session: Session;
  private readonly homework?: Homework;
  private readonly show?: Show;
  private readonly leftovers = document.createElement("div");

  constructor(
    article: HTMLElement,
    readonly manifest: Manifest,
    setHomework: SetHomework,
    beforeStart: () => void,
  ) {
    this.toolbar = new Toolbar(article, {
      runAll: () => this.runAll(),
      stop: () => this.session.stop(),
      reset: () => this.reset(),
      download: () => this.withTools(() => this.download()),
    });
    this.files = new OwnFiles(manifest);
    this.store = new Store(manifest, (trouble) => this.warnOf(trouble));
    if (manifest.exercises.length > 0) this.homework = setHomework(article, this);
    this.session = new Session(manifest, {
      homework: this.homework,
      toolbar: this.toolbar,
      files: this.files.byName,
      beforeStart,
      afterCell: () => {
        this.refresh();
        this.show?.refresh();
      },
      afterFailure: () => this.askForFile(),
      blameField: (error) => this.forms.map((form) => form.takeBlame(error)).find(Boolean),
      cannotStart: (error) => this.cannotStart(error),
    });
    this.cells = all(".cell", article).map(
      (element, i) => new Cell(element, manifest.cells[i].id, manifest.cells[i], this),
    );
    this.forms = this.cells.flatMap((cell) => this.formFor(cell) ?? []);
    article.firstElementChild!.after(this.leftovers);
    this.markOutputsAsStored();
    this.apply(NO_EDITS);
    this.askForFile();
    this.show = shows.find((show) => show.article === article);
    if (this.show) this.show.liveness = this.liveSlides(this.show);
    askWhose(manifest, this.store, this.toolbar, (work) => this.startOver(this.store.open(work)));
  }

  edit(cell: Cell, source: string): void {
    cell.setSource(source);
    cell.earlierBase = undefined;
    this.changed();
  }

  run(cell: Cell): void {
    if (this.homework?.afreshAt(cell)) this.session.request([this.steps()[this.cells.indexOf(cell)]]);
    else this.runThrough(cell, { liftsVeil: true });
  }

  /** Only a click on one experiment asks for its answer. A run of all leaves every veil as it is. */
  private runThrough(cell: Cell, { liftsVeil = false } = {}): void {
    const field = this.forms.map((form) => form.faulty()).find(Boolean);
    if (field && !this.session.isRunning) return this.toolbar.show("出错", "有一个参数填得不对。", field);
    for (const form of this.forms) form.dropBlame();
    // An experiment shows nothing by itself: its results are in the figure cells below it.
    const steps = this.steps();
    let end = this.cells.indexOf(cell);
    do this.session.request(steps.slice(0, ++end));
    while (!cell.isFigure && this.cells[end]?.isFigure && !this.homework?.afreshAt(this.cells[end]));
    const figures = liftsVeil ? this.cells.slice(this.cells.indexOf(cell), end) : [];
    for (const { element } of figures) element.closest(".veil")?.setAttribute("open", "");
  }

  addAfter(above: Cell): void {
    const cell = this.createCell(above, `added-${Math.random().toString(16).slice(2, 10)}`);
    this.cells.splice(this.cells.indexOf(above) + 1, 0, cell);
    this.changed();
    cell.startEditing();
  }

  revert(cell: Cell): void {
    const question = cell.entry ? "放弃你对这一格的修改，换回讲义里的代码？" : "删除你加的这一格？";
    if (cell.source.trim() && !confirm(question)) return;
    if (cell.entry) return this.edit(cell, cell.entry.source);
    this.remove(cell);
    this.changed();
  }

  codeAbove(cell: Cell): string {
    return this.cells
      .slice(0, this.cells.indexOf(cell))
      .map(({ source }) => source)
      .join("\n;");
  }

  names(): PublicName[] {
    return JSON.parse(unpackText(packed(this.manifest.names)));
  }

  slider(name: string): ReturnType<Store["slider"]> {
    return this.store.slider(name);
  }

  withTools(action: () => void): void {
    // A phone opens its keyboard only from within the tap, so this does not wait unless it must.
    if (!hasPartsFor(this.manifest, "edit"))
      return void partsFor(this.manifest, "edit").then(() => this.withTools(action));
    try {
      action();
    } catch (error) {
      this.cannotStart(error);
    }
  }

  /** Frees the worker, unless it is at work. */
  rest(): void {
    if (!this.session.isRunning) this.session.end();
  }

  /** In a new worker, so that nothing is left of earlier runs. */
  private runAll(): void {
    this.session.end();
    this.runThrough(this.cells[this.cells.length - 1]);
  }

  reset(): void {
    if (!confirm(TO_RESET)) return;
    this.store.clear(() => confirm(TO_RESET_ORIGINAL));
    this.startOver(NO_EDITS);
    this.toolbar.show("", "已清除，讲义恢复成了原来的样子。");
  }

  /** The page as it was exported, with these edits and nothing else of whoever used it until now. */
  private startOver(edits: Edits): void {
    this.session.end();
    this.files.clear();
    for (const topic of ["download", "load"]) this.toolbar.notify(topic);
    for (const cell of this.cells) {
      cell.dropEditor();
      cell.area.showStored();
      cell.isUnfinished = false;
      for (const option of all(".evalbook-option", cell.element)) option.removeAttribute("open");
      cell.markLine(undefined);
      setVeil(cell.element, { isLifted: false });
    }
    this.apply(NO_EDITS);
    this.markOutputsAsStored();
    this.apply(edits);
    this.askForFile();
  }

  private download(): void {
    const { manifest, homework, cells } = this;
    const notebook = currentNotebook(manifest, cells, this.unplaced);
    const own = Array.from(this.files.byName.keys()).join("、");
    const advice = (homework?.handIn(notebook) ?? "") + (own && `请把你的 ${own} 放在笔记本旁边。`);
    const edited = cells.filter(({ isEdited }) => isEdited).map(({ source }) => source);
    const inText = homework
      ? { text: textOfNotebook(notebook), advice: TO_SEND }
      : { text: edited.join("\n\n"), advice: "下面是你改过和加上的代码，可以复制到别处保存。" };
    offerDownload({ notebook, inText, advice }, manifest, this.toolbar);
  }

  cell(id: string): Cell {
    return this.cells.find((cell) => cell.entry?.id === id)!;
  }

  replaceEdits(edits: Edits): void {
    this.session.end();
    this.apply(edits);
    this.changed();
  }

  get edits(): Edits {
    return {
      ...editsOf(this.cells, this.unplaced),
      texts: this.homework?.texts,
      checked: this.homework?.checked,
    };
  }

  /** A file that the export left out, and that the code still names. */
  private get lackingFile(): string | undefined {
    const isReplaced = (path: string) => {
      const written = JSON.stringify(path).slice(1, -1);
      return this.cells.some(
        ({ entry, source }) => entry?.source.includes(written) && !source.includes(written),
      );
    };
    return this.files.lacking.find((path) => !isReplaced(path));
  }

  private askForFile(): void {
    const path = this.lackingFile;
    if (!path) return void this.toolbar.notify("file");
    const text = `这一课要读的 ${baseName(path)} 不在这份讲义里。要重新运行，请先选择这个文件，它不会离开这台设备。`;
    const take = (file: File): void => {
      this.files.supply(path, file);
      for (const form of this.forms) form.refresh(true);
      this.session.end();
      this.toolbar.show("", `已选好 ${file.name}。点“运行全部”重新计算。`);
      this.askForFile();
    };
    this.toolbar.notify(
      "file",
      text,
      ["选择文件", () => addPicker(this.leftovers, take)()],
      this.toolbar.dismissal("file"),
    );
  }

  private liveSlides(show: Show): LiveSlides {
    return new LiveSlides(show, {
      manifest: this.manifest,
      files: this.files,
      steps: () => this.steps(),
      isExercise: (cell) => this.homework?.basisOf(cell) !== undefined,
      edit: (cell, source) => this.edit(cell, source),
      endRun: () => {
        this.session.end();
        this.changed();
      },
      runAll: () => this.runAll(),
      refresh: () => this.refresh(),
    });
  }

  private formFor(cell: Cell): Fields | undefined {
    if (!cell.entry?.isParameters || cell.standIn !== undefined || findParameters(cell.source).length === 0)
      return undefined;
    cell.head.className = "fields";
    cell.element.classList.add("has-fields");
    return new Fields(cell.head, cell.source, {
      source: () => cell.source,
      edit: (source) => this.edit(cell, source),
      runAll: () => this.runAll(),
      fileParameters: this.manifest.fileParameters,
      takeFile: (parameter, file) => this.files.take(parameter, file),
      originOf: (name) => this.files.originOf(name),
    });
  }

  private createCell(above: Cell, id: string): Cell {
    const element = Object.assign(document.createElement("div"), { className: "cell" });
    above.element.after(element);
    return new Cell(element, id, undefined, this);
  }

  private remove(cell: Cell): void {
    if (cell.element.classList.contains("running")) this.session.stop();
    cell.area.empty();
    cell.element.remove();
    this.cells = this.cells.filter((other) => other !== cell);
  }

  /** Makes the page show these edits and no others. */
  private apply(edits: Edits): void {
    const { drafts, unplaced } = applyEdits(this.manifest.cells, edits);
    for (const cell of this.cells) if (!cell.entry) this.remove(cell);
    let above = this.cells[0];
    this.cells = drafts.map(({ id, entry, source, earlierBase }) => {
      const cell = this.cells.find((one) => one.entry === entry) ?? this.createCell(above, id);
      cell.setSource(source);
      return (above = Object.assign(cell, { earlierBase }));
    });
    this.showUnplaced(unplaced);
    if (this.homework) Object.assign(this.homework, { texts: edits.texts ?? {}, checked: edits.checked });
    for (const form of this.forms) form.refresh(true);
    this.refresh();

    const updated = this.cells.find(({ earlierBase }) => earlierBase !== undefined);
    const target = unplaced.length > 0 ? this.leftovers : updated?.element;
    if (target) this.toolbar.show("", "讲义更新过，你的修改有几处需要看一看。", target);
    else
      this.toolbar.show(
        "",
        this.cells.some((cell) => cell.isEdited) ? "你上次的修改还在。点“运行全部”重新计算。" : "",
      );
  }

  private showUnplaced(unplaced: Edit[]): void {
    this.unplaced = unplaced;
    this.leftovers.textContent = "";
    for (const edit of unplaced) {
      const box = add(this.leftovers, "aside", "leftover");
      add(
        box,
        "p",
        "",
        "这是你在旧版讲义里改的代码。新版里已经没有它的位置，所以它不再运行，但下载的笔记本里会有它。",
      );
      add(box, "pre", "", edit.source);
      addButton(
        box,
        "删除",
        () => {
          if (!confirm("删除这段旧的修改？")) return;
          this.showUnplaced(unplaced.filter((other) => other !== edit));
          this.changed();
        },
        "link",
      );
    }
  }

  private markOutputsAsStored(): void {
    const bases = basesOf(this.cells.map(({ source }) => source));
    this.cells.forEach((cell, i) => (cell.outputsFrom = bases[i]));
  }

  private steps(): Step[] {
    const picked = (cell: Cell) => (cell.entry?.isParameters && this.files.picks) || "";
    const bases = basesOf(this.cells.map((cell) => cell.source + picked(cell)));
    return this.cells.map((cell, i) => ({
      cell,
      source: cell.standIn ?? cell.source,
      isKept: cell.standIn !== undefined,
      basis: bases[i],
    }));
  }

  private refresh(): void {
    this.homework?.refresh();
    for (const { cell, basis } of this.steps()) cell.refresh(this.homework?.basisOf(cell) ?? basis);
  }

  changed(): void {
    this.store.save(this.edits);
    // The work can then be downloaded even if the connection goes.
    void partsFor(this.manifest, "edit");
    // Its text would be of the work as it was.
    this.toolbar.notify("download");
    for (const form of this.forms) form.refresh();
    if (!this.lackingFile) this.toolbar.notify("file");
    this.refresh();
    const isOutdated = this.cells.some((cell) => cell.isOutdated);
    if (!this.session.isRunning) this.toolbar.show("", isOutdated ? "改过了。点“运行全部”重新计算。" : "");
  }

  private warnOf(trouble: Trouble | undefined): void {
    const notify = (text?: string, ...actions: Action[]) => this.toolbar.notify("storage", text, ...actions);
    const overwrite = () => this.store.save(this.edits, true);
    if (trouble === "refused")
      notify(
        "这个浏览器无法保存你的修改，关闭、刷新或切到别的应用都可能丢失。离开前请点“下载笔记本”，存下文件或复制成文字。",
      );
    else if (trouble === "conflict") {
      notify(
        "另一个标签页也改了这一课。选定一份之前，这里的修改不会保存；两份都想要，请先点“下载笔记本”。",
        ["用那边的", () => this.apply(this.store.load())],
        ["用这边的", overwrite],
      );
    } else notify();
  }

  private cannotStart(error: unknown): void {
    console.error(error);
    this.toolbar.show("出错");
    this.toolbar.notify("runtime", CANNOT_START, this.toolbar.dismissal("runtime"));
  }
}
