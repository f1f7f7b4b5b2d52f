/** Takes pictures of charts, formulas and images, in a browser with no network. */
import path from "node:path";
import { build } from "esbuild";
import type { Browser, Page } from "playwright-core";
import { FONT } from "../../../charts/figure-theme";
import { packageRoot } from "../../../system/paths.mjs";
import { mathsStylesWith, readBundle } from "../assets";
import type { Chart, Photo, Picture } from "./blocks";
import { BOXES, PHOTO_TYPE, SLIDE } from "./layout";
import { INDENT } from "./measure";

/** A picture that fills the slide is over 2,000 pixels wide. */
const SHARPNESS = 3;
/** A chart is drawn small and enlarged, so that its labels of 15 pixels are read from the back. */
const [LEAST_ZOOM, MOST_ZOOM] = [1.25, 1.6];

const STYLES = `
body { margin: 0; color: #26292e; font: ${PHOTO_TYPE}px/1.4 ${FONT} }
#stage { position: absolute; width: max-content }
#stage > p { box-sizing: border-box; width: ${BOXES.body.width}px; margin: 0; padding-block: 0.15em; overflow-wrap: anywhere }
#stage > img { display: block; max-width: 768px; max-height: 360px }
#stage .katex-display { margin: 0; padding: 0.2em; max-width: 1300px; min-width: min-content }
#stage .katex-display > .katex { white-space: normal }
#stage .katex-display .katex-html > :is(.tag, .katex-tag) { position: static; margin-left: 1.5em }
.bullet { display: inline-block; width: ${INDENT}em; margin-left: -${INDENT}em }
.evalbook-figure-title, .modebar { display: none }`;

const SHOW = `async (markup) => {
  stage.innerHTML = markup;
  await Promise.all([...stage.querySelectorAll("img")].map((image) => image.decode()));
  stage.getBoundingClientRect();
  await document.fonts.ready;
}`;

const DRAW = `async ({ figure, width }) => {
  window.drawn?.dispose();
  window.drawn = await charts.drawFigure(Plotly, stage, figure, { dark: false, width, smallest: 12 });
  if (stage.querySelector(".no-webgl")) throw new Error("it needs WebGL");
}`;

export class Camera {
  /** Both editions have the same pictures. */
  private readonly taken = new Map<string, Photo>();
  private hasPlotly = false;

  private constructor(private readonly page: Page) {}

  static async open(browser: Browser): Promise<Camera> {
    const page = await browser.newPage({
      offline: true,
      deviceScaleFactor: SHARPNESS,
      viewport: SLIDE,
    });
    page.setDefaultTimeout(0);
    await page.setContent('<!doctype html><html lang="zh-CN"><div id="stage"></div></html>');
    await page.addStyleTag({ content: mathsStylesWith(() => true) + STYLES });
    return new Camera(page);
  }

  private async take(script: string, argument: unknown): Promise<Photo> {
    const call = `(${script})(${JSON.stringify(argument)})`;
    if (this.taken.has(call)) return this.taken.get(call)!;
    await this.page.evaluate(call);
    const stage = this.page.locator("#stage");
    const { width, height } = (await stage.boundingBox())!;
    if (width < 1 || height < 1) throw new Error("it is empty");
    const clip = { x: 0, y: 0, width: Math.ceil(width), height: Math.ceil(height) };
    const png = await this.page.screenshot({ clip, fullPage: true, omitBackground: true });
    this.taken.set(call, { png, width: clip.width, height: clip.height });
    return this.taken.get(call)!;
  }

  picture({ markup }: Picture): Promise<Photo> {
    return this.take(SHOW, String(markup));
  }

  /** The chart, drawn to fill a box of the slide. */
  async chart({ figure }: Chart, box: { width: number; height: number }): Promise<Photo> {
    if (!this.hasPlotly) {
      const entryPoints = [path.join(packageRoot, "lib/workbench/charts/draw-figure.ts")];
      const { outputFiles } = await build({ entryPoints, bundle: true, write: false, globalName: "charts" });
      for (const content of [readBundle("plotly.min.js"), outputFiles[0].text])
        await this.page.addScriptTag({ content });
      this.hasPlotly = true;
    }
    const { sliders, height = 400, ...layout } = figure.layout ?? {};
    delete layout.updatemenus;
    delete layout.width;
    const own = height - (sliders ? 90 : 0);
    const zoom = Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, box.height / (0.72 * own)));
    const sized = { data: figure.data, layout: { ...layout, height: Math.round(box.height / zoom) } };
    return this.take(DRAW, { figure: sized, width: Math.round(box.width / zoom) });
  }
}
