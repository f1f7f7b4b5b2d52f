/** The few parts of JupyterLab 4 that the extension uses. JupyterLab supplies the modules at run time. */

export interface Signal<Args> {
  connect(listener: (sender: unknown, args: Args) => void, receiver?: object): void;
}

export interface Widget {
  readonly node: HTMLElement;
  readonly disposed: Signal<void>;
  dispose(): void;
}

export interface Cell extends Widget {
  readonly model: {
    readonly id: string;
    readonly type: string;
    readonly metadata: Record<string, unknown>;
    readonly sharedModel: { getSource(): string };
    readonly outputs?: { readonly length: number; toJSON(): Record<string, unknown>[] };
  };
  readonly outputArea?: Widget & { readonly future?: { readonly msg: { header: { msg_id: string } } } };
}

export interface CodeCellClass {
  execute(cell: Cell, sessionContext: object, metadata?: object): Promise<unknown>;
}

export interface ServerConnection {
  makeSettings(): { baseUrl: string };
  makeRequest(url: string, init: RequestInit, settings: object): Promise<Response>;
}

export interface Message {
  parent_header: { msg_id?: string };
  content: Record<string, unknown>;
}

export interface Notebook extends Widget {
  readonly widgets: readonly Cell[];
  activeCellIndex: number;
  readonly mode: "command" | "edit";
  readonly modelContentChanged: Signal<void>;
  scrollToItem(index: number): Promise<void>;
}

export interface Execution {
  notebook: Notebook;
  cell: Cell;
  success?: boolean;
  error?: { errorName?: string; errorValue?: string };
}

export interface NotebookActions {
  readonly executionScheduled: Signal<Execution>;
  /** Also for a Markdown cell, and for one that failed. */
  readonly executed: Signal<Execution>;
}

export interface NotebookPanel extends Widget {
  readonly content: Notebook;
  readonly context: {
    readonly ready: Promise<void>;
    readonly localPath: string;
    readonly model: { readonly defaultKernelName: string; toJSON(): object };
  };
  readonly toolbar: { insertAfter(at: string, name: string, widget: Widget): boolean };
  readonly sessionContext: {
    readonly iopubMessage: Signal<Message>;
    readonly statusChanged: Signal<string>;
    readonly session?: { readonly kernel?: { requestExecute(content: object): unknown } };
  };
}

export interface NotebookTracker {
  readonly widgetAdded: Signal<NotebookPanel>;
}

export interface MimeModel {
  readonly data: Record<string, unknown>;
  readonly trusted: boolean;
  /** Changes the output in the notebook, which then has it rendered again at once. */
  setData(changes: { data: Record<string, unknown> }): void;
}

export interface Renderer extends Widget {
  renderModel(model: MimeModel): Promise<void>;
}

export interface RendererFactory {
  /** Whether it may draw in a notebook that is not trusted. */
  readonly safe: boolean;
  readonly mimeTypes: string[];
  createRenderer(options: object): Renderer;
}

export interface RendererRegistry {
  getFactory(mimeType: string): RendererFactory | undefined;
  addFactory(factory: RendererFactory, rank: number): void;
}

export type WidgetClass = new (options?: { node: HTMLElement }) => Widget;

export type PanelClass = new () => Widget & { addWidget(widget: Widget): void };
