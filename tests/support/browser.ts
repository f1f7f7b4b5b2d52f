import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { BROWSER_INSTALL_LINE, findBrowser } from "../../lib/workbench/system/browser";
import { describeNeeding } from "./needing";

export { launchBrowser } from "../../lib/workbench/system/browser";

/** `describe` for tests that need a browser. Without one they are skipped, and in CI they fail. */
export function describeInBrowser(title: string, body: () => void): void {
  const reason = `No browser was found. Install one: ${BROWSER_INSTALL_LINE}`;
  const isFound = Boolean(findBrowser());
  describeNeeding(isFound, reason, title, body);
}

export interface WatchedPage {
  page: Page;
  /** The addresses beyond loopback that the page asked for. They were blocked. */
  outsideRequests: string[];
  /** Exceptions that nothing in the page caught. */
  pageErrors: string[];
}

const isOutside = (url: URL) =>
  /^(http|ws)s?:$/.test(url.protocol) && !["127.0.0.1", "localhost", "[::1]"].includes(url.hostname);

/** A page in a fresh profile that can reach files and loopback only. */
export async function openPage(browser: Browser, options: BrowserContextOptions = {}): Promise<WatchedPage> {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 }, ...options });
  context.setDefaultTimeout(90_000);
  const outsideRequests: string[] = [];
  const pageErrors: string[] = [];
  // The browser resolves no other host, so these fail by themselves.
  const note = (request: { url(): string }) =>
    isOutside(new URL(request.url())) && outsideRequests.push(request.url());
  context.on("request", note);
  const page = await context.newPage();
  page.on("websocket", note);
  page.on("pageerror", (error) => pageErrors.push(error.message));
  return { page, outsideRequests, pageErrors };
}
