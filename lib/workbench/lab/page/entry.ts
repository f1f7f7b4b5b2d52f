/**
 * The prebuilt JupyterLab extension. JupyterLab loads one as a webpack module-federation container, which
 * is an object with `init` and `get`; writing those two spares us its builder, which needs Python.
 */
import { chartRenderer } from "./chart-renderer";
import { prepareForClass } from "./classroom";
import { interceptRuns } from "./exercises";
import type {
  CodeCellClass,
  NotebookActions,
  NotebookTracker,
  PanelClass,
  RendererRegistry,
  ServerConnection,
  WidgetClass,
} from "./jupyterlab";
import { showProgress } from "./progress-bar";
import { recallProjector } from "./projector";
import { shareCharts } from "./share-charts";

/** Set by the build: the style sheet's text, and the name of the plotly file beside this script. */
declare const STYLES: string;
declare const PLOTLY_FILE: string;

type SharedModules = Record<string, Record<string, { get(): Promise<() => unknown> }>>;

const plotlyUrl = new URL(PLOTLY_FILE, (document.currentScript as HTMLScriptElement).src).href;
let shared: SharedModules;

async function fromLab<Module>(name: string): Promise<Module> {
  const [version] = Object.values(shared[name]);
  return (await version.get())() as Module;
}

async function chartsPlugin(): Promise<object> {
  const { Widget, Panel } = await fromLab<{ Widget: WidgetClass; Panel: PanelClass }>("@lumino/widgets");
  const lab = await fromLab<{ IRenderMimeRegistry: unknown }>("@jupyterlab/rendermime");
  return {
    id: "evalbook:charts",
    autoStart: true,
    requires: [lab.IRenderMimeRegistry],
    activate(app: { started: Promise<void> }, registry: RendererRegistry): void {
      // By then every extension has added its renderers, and no notebook has been opened.
      void app.started.then(() => shareCharts(registry, chartRenderer(Widget, plotlyUrl), Panel));
    },
  };
}

async function notebooksPlugin(): Promise<object> {
  const { Widget } = await fromLab<{ Widget: WidgetClass }>("@lumino/widgets");
  const lab = await fromLab<{ INotebookTracker: unknown; NotebookActions: NotebookActions }>(
    "@jupyterlab/notebook",
  );
  const { CodeCell } = await fromLab<{ CodeCell: CodeCellClass }>("@jupyterlab/cells");
  const services = await fromLab<{ ServerConnection: ServerConnection }>("@jupyterlab/services");
  return {
    id: "evalbook:notebooks",
    autoStart: true,
    requires: [lab.INotebookTracker],
    activate(_: unknown, notebooks: NotebookTracker): void {
      document.head.append(Object.assign(document.createElement("style"), { textContent: STYLES }));
      recallProjector();
      interceptRuns(CodeCell);
      notebooks.widgetAdded.connect((_, panel) => {
        showProgress(panel);
        prepareForClass(panel, { Widget, actions: lab.NotebookActions, server: services.ServerConnection });
      });
    },
  };
}

const containers = ((window as unknown as { _JUPYTERLAB?: Record<string, object> })._JUPYTERLAB ??= {});
containers.evalbook = {
  init(modules: SharedModules): void {
    shared = modules;
  },
  async get(): Promise<() => object> {
    const plugins = await Promise.all([chartsPlugin(), notebooksPlugin()]);
    return () => ({ __esModule: true, default: plugins });
  },
};
