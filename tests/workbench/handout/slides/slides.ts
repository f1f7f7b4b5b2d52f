/** Looking at a handout's slides. */
import type { Page } from "playwright-core";

export async function settled(page: Page): Promise<void> {
  await page.locator(".show:not([aria-busy])").waitFor({ timeout: 300_000 });
}

/** What the back row could not read, on a screen of 1280 by `height`. It leaves the overview open. */
export async function slideFaults(page: Page, height: number): Promise<string[]> {
  await page.setViewportSize({ width: 1280, height });
  await page.evaluate(() => void (location.hash = "slides=1"));
  await settled(page);
  // Opening the overview lays every slide out.
  if ((await page.locator(".in-overview").count()) > 0) await page.keyboard.press("o");
  await page.keyboard.press("o");
  await settled(page);
  return page.locator(".frame .slide").evaluateAll((slides) =>
    slides.flatMap((slide, index) => {
      const smallest = (selector: string) =>
        Math.min(
          ...[...slide.querySelectorAll(selector)].map((one) => parseFloat(getComputedStyle(one).fontSize)),
        );
      const charts = [...slide.querySelectorAll(".slide-chart")];
      const labels = charts.flatMap((chart) => {
        const scale = new DOMMatrix(getComputedStyle(chart.firstElementChild ?? chart).transform).a;
        return [...chart.querySelectorAll("svg text")]
          .filter((one) => one.textContent)
          .map((one) => scale * parseFloat(getComputedStyle(one).fontSize));
      });
      return [
        Math.min(...labels) < 22 && `has a label of ${Math.min(...labels).toFixed(1)} px`,
        slide.matches(".too-full") && "is too full",
        slide.matches(".stale") && "is stale",
        smallest(":is(p, li, td, th):not(.slide-chart *)") < 28 && "has text under 28 px",
        smallest("pre") < 22 && "has code under 22 px",
        charts.some((chart) => !chart.querySelector("svg")) && "lacks its chart",
      ].flatMap((fault) => (fault ? `Slide ${index + 1} ${fault}.` : []));
    }),
  );
}
