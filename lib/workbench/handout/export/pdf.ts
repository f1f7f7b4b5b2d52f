import type { Browser } from "playwright-core";
import type { Warn } from "../../lesson/lesson";

/**
 * A link to another file would hold a path of this machine, and lead nowhere on any other. Targets get short
 * names, since PDF allows a name 127 bytes and a Chinese character takes nine or more.
 */
const PREPARE = `(async () => {
  const links = [...document.querySelectorAll("a[href]")].filter((link) => !/^(https?|mailto):/.test(link.href));
  const targets = links.map((link) => document.getElementById(decodeURIComponent(link.getAttribute("href").slice(1))));
  links.forEach((link, i) => {
    if (targets[i]) link.href = "#" + (targets[i].id = "target-" + targets.indexOf(targets[i]));
    else link.removeAttribute("href");
  });
  await prepareForPaper();
  await document.fonts.ready;
})()`;

/** A page as an A4 PDF, with its headings as bookmarks. */
export async function printPdf(browser: Browser, html: string, warn: Warn): Promise<Buffer> {
  const page = await browser.newPage({ offline: true });
  try {
    page.on("console", (message) => message.type() === "error" && warn(message.text()));
    await page.emulateMedia({ media: "print" });
    await page.setContent(html, { timeout: 0 });
    await page.evaluate(PREPARE);
    return await page.pdf({ preferCSSPageSize: true, printBackground: true, outline: true, tagged: true });
  } finally {
    await page.close();
  }
}
