/**
 * JupyterLab keeps one renderer for a type, the last to be added, and Python's plotly brings one for the type of our
 * charts. Ours are stored without the theme that they need, so each figure has to go to the renderer of its maker.
 */
import { PLOTLY_MIME } from "../../../core/host";
import type { MimeModel, PanelClass, Renderer, RendererFactory, RendererRegistry } from "./jupyterlab";

/** Ahead of HTML and pictures, which an output may hold too. */
const RANK = 2;

/** Every release of the library stores a text beside the figure, and no HTML. Python's plotly stores no text. */
const isOurs = ({ data }: MimeModel): boolean => "text/plain" in data && !("text/html" in data);

/** Adds our renderer, and leaves other makers' figures to the one that it replaces. */
export function shareCharts(registry: RendererRegistry, ours: RendererFactory, Panel: PanelClass): void {
  const theirs = registry.getFactory(PLOTLY_MIME);
  if (!theirs) return registry.addFactory(ours, RANK);
  const factoryFor = (model: MimeModel) => (isOurs(model) || !(theirs.safe || model.trusted) ? ours : theirs);

  /** A renderer is made before its output is known. */
  class Either extends Panel {
    private chosen?: { factory: RendererFactory; renderer: Renderer };

    constructor(private readonly options: object) {
      super();
    }

    renderModel(model: MimeModel): Promise<void> {
      const factory = factoryFor(model);
      if (this.chosen?.factory !== factory) {
        this.chosen?.renderer.dispose();
        this.chosen = { factory, renderer: factory.createRenderer(this.options) };
        this.addWidget(this.chosen.renderer);
      }
      return this.chosen.renderer.renderModel(model);
    }
  }

  registry.addFactory({ ...ours, createRenderer: (options) => new Either(options) }, RANK);
}
