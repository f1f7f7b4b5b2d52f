/** Opening a handout as a student would: from a file, with no network. */
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { openPage } from "../../support/browser";

export const PHONE = { viewport: { width: 375, height: 700 }, hasTouch: true, isMobile: true };

/** Opens a handout. `faults` collects console errors, exceptions, dialogs and every request but for the file. */
export async function openHandout(
  browser: Browser,
  file: string,
  { initScript, ...options }: BrowserContextOptions & { initScript?: string } = {},
): Promise<{ page: Page; faults: string[] }> {
  const { page } = await openPage(browser, { offline: true, ...options });
  if (initScript) await page.addInitScript(initScript);
  const url = pathToFileURL(file).href;
  const faults: string[] = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => void (faults.push(dialog.message()), dialog.dismiss()));
  page.on("request", (request) => {
    if (request.url() !== url && !/^(data|blob):/.test(request.url())) faults.push(request.url());
  });
  await page.goto(url);
  return { page, faults };
}

/** Lifts every veil, since a chart under one waits for that. */
export async function waitForCharts(page: Page): Promise<void> {
  await page.evaluate(() =>
    document.querySelectorAll(".veil, .cover").forEach((veil) => veil.setAttribute("open", "")),
  );
  await page.waitForFunction(() => !document.querySelector(".chart.waiting"), null, {
    polling: 100,
    timeout: 300_000,
  });
}

/** What a reader would find on the page, once the charts are drawn. */
export async function inspect(page: Page) {
  await waitForCharts(page);
  return page.evaluate(async () => {
    await document.fonts.ready;
    const all = (selector: string) => [...document.querySelectorAll(selector)];
    // A diagram has no traces, only labels and arrows.
    const isDiagram = (chart: Element) =>
      JSON.parse(chart.parentElement!.querySelector("script")!.text).data.length === 0;
    const hasMarks = (chart: Element) =>
      chart.querySelector(
        isDiagram(chart) ? ".annotation text" : ".trace path, .trace text, .heatmaplayer image",
      );
    const faces = [...document.fonts].map((face) => face.family.replaceAll('"', ""));
    const families = all(".katex-html span:not(:has(*)):not(:empty)").map(
      (glyph) => getComputedStyle(glyph).fontFamily.split(",")[0],
    );
    return {
      charts: all(".chart.drawn .chart-screen").filter(hasMarks).length,
      formulas: all(".katex").length,
      missingFonts: [...new Set(families)].filter(
        (name) => name.startsWith("KaTeX") && !faces.includes(name),
      ),
      untypeset: all(".prose").flatMap((prose) => {
        const copy = prose.cloneNode(true) as Element;
        copy.querySelectorAll(".katex, code:not(.formula-error)").forEach((part) => part.remove());
        return copy.textContent.match(/\$[^$]+\$|\\[a-z]{3,}/g) ?? [];
      }),
      deadLinks: all('a[href^="#"]')
        .map((link) => decodeURIComponent(link.getAttribute("href")!.slice(1)))
        .filter((id) => !document.getElementById(id)),
      sidewaysScroll: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    };
  });
}

export const FLAWLESS = { missingFonts: [], untypeset: [], deadLinks: [], sidewaysScroll: 0 };

/** The text and pictures that would stick out of an A4 page or of their own box when printed. */
export async function clippedOnPaper(page: Page): Promise<string[]> {
  await page.evaluate("prepareForPaper()");
  await page.emulateMedia({ media: "print" });
  await page.setViewportSize({ width: 658, height: 980 });
  return page.evaluate(() =>
    [
      ...document.querySelectorAll(
        "main :is(table, td, th, .line, .katex-display, .prose, img, .panel > svg)",
      ),
    ]
      .filter((part) => !part.closest(".katex-mathml"))
      .filter((part) => part.getBoundingClientRect().right > 659 || part.scrollWidth > part.clientWidth + 2)
      .map((part) => `${part.tagName}: ${part.textContent.slice(0, 60)}`),
  );
}
