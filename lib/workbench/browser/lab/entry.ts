/**
 * The prebuilt JupyterLab extension. JupyterLab loads one as a webpack module-federation container, which
 * is an object with `init` and `get`; writing those two spares us its builder, which needs Python.
 */
import { chartRenderer } from "./chart-renderer";
import { prepareForClass } from "./classroom";
import type { NotebookActions, NotebookTracker, WidgetClass } from "./jupyterlab";
import { showProgress } from "./progress-bar";
import { recallProjector } from "./projector";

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

async function load(name: string): Promise<object> {
  const { Widget } = await fromLab<{ Widget: WidgetClass }>("@lumino/widgets");
  if (name === "./mimeExtension") return chartRenderer(Widget, plotlyUrl);
  const lab = await fromLab<{ INotebookTracker: unknown; NotebookActions: NotebookActions }>(
    "@jupyterlab/notebook",
  );
  return {
    id: "evalbook:notebooks",
    autoStart: true,
    requires: [lab.INotebookTracker],
    activate(_: unknown, notebooks: NotebookTracker): void {
      document.head.append(Object.assign(document.createElement("style"), { textContent: STYLES }));
      recallProjector();
      notebooks.widgetAdded.connect((_, panel) => {
        showProgress(panel);
        prepareForClass(panel, Widget, lab.NotebookActions);
      });
    },
  };
}

const containers = ((window as unknown as { _JUPYTERLAB?: Record<string, object> })._JUPYTERLAB ??= {});
containers.evalbook = {
  init(modules: SharedModules): void {
    shared = modules;
  },
  async get(name: string): Promise<() => object> {
    const plugin = await load(name);
    return () => ({ __esModule: true, default: plugin });
  },
};
