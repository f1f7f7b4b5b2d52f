import os from "node:os";
import path from "node:path";
import { stripVTControlCharacters } from "node:util";
import type { Browser } from "playwright-core";
import { findPrograms, isProgram, isWindows } from "./programs.mjs";

/** The line that installs a browser on this system. */
export const BROWSER_INSTALL_LINE = isWindows
  ? "winget install Microsoft.Edge"
  : process.platform === "darwin"
    ? "brew install --cask google-chrome"
    : "sudo apt-get install chromium fonts-noto-cjk";

function usualPlaces(): string[] {
  if (isWindows) {
    const roots = ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"].flatMap(
      (key) => process.env[key] ?? [],
    );
    const programs = ["Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe"];
    return programs.flatMap((program) => roots.map((root) => path.join(root, program)));
  }
  return ["Google Chrome", "Chromium", "Microsoft Edge"].flatMap((name) =>
    ["/", os.homedir()].map((root) => path.join(root, `Applications/${name}.app/Contents/MacOS/${name}`)),
  );
}

/** The path of a Chromium, Chrome or Edge: the one EVALBOOK_BROWSER names, else the first that is installed. */
export function findBrowser(): string | undefined {
  const chosen = process.env.EVALBOOK_BROWSER;
  if (chosen) {
    const found = isProgram(chosen) ? path.resolve(chosen) : findPrograms(chosen)[0];
    if (found) return found;
    throw new Error(`EVALBOOK_BROWSER is "${chosen}", which is not a program. Correct it or unset it.`);
  }
  const names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];
  // Chromium without its windows, where there is one, starts soonest.
  return findPrograms("chromium-headless-shell", ...names)[0] ?? usualPlaces().find(isProgram);
}

/** Starts a headless browser that makes no requests of its own. The caller closes it. */
export async function launchBrowser({
  args = [],
  sandbox = false,
}: { args?: string[]; sandbox?: boolean } = {}): Promise<Browser> {
  const executablePath = findBrowser();
  if (!executablePath) {
    throw new Error(
      `No Chromium, Chrome or Edge was found. Install one (${BROWSER_INSTALL_LINE}), ` +
        "or set EVALBOOK_BROWSER to its path.",
    );
  }
  const { chromium } = require("playwright-core") as typeof import("playwright-core");
  const launching = chromium.launch({
    executablePath,
    timeout: 120_000,
    chromiumSandbox: sandbox,
    args: [
      ...args,
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
    ],
  });
  return launching.catch((error: Error) => {
    // Playwright's message holds its whole log, in which the browser's own words are marked.
    const said = new Set(stripVTControlCharacters(error.message).match(/(?<=\[err\] )[^\n]+/g));
    const reason = [...said].slice(0, 3).join("\n") || error.message.split("\n")[0];
    throw new Error(
      `The browser ${executablePath} did not start:\n${reason}\n` +
        `Install it again (${BROWSER_INSTALL_LINE}), or set EVALBOOK_BROWSER to another Chromium, Chrome or Edge.`,
      { cause: error },
    );
  });
}
