/** Debian's Firefox and WebKit, with as much of a driver as a handout's test needs. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import puppeteer from "puppeteer-core";
import { vi } from "vitest";
import { findPrograms } from "../../lib/workbench/system/programs.mjs";

export interface Driver {
  open(url: string): Promise<unknown>;
  /** The value of an expression, once it has settled. */
  evaluate(expression: string): Promise<unknown>;
  setFile(selector: string, file: string): Promise<unknown>;
  close(): Promise<unknown>;
}

/** Playwright drives only its own build of Firefox. */
async function startFirefox(): Promise<Driver> {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findPrograms("firefox-esr")[0],
    // It looks up no host, and so makes no request of its own.
    extraPrefsFirefox: {
      "network.dns.disabled": true,
      "network.trr.mode": 5,
      "network.proxy.type": 0,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
    },
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  return {
    open: (url) => page.goto(url),
    evaluate: (expression) => page.evaluate(expression),
    setFile: async (selector, file) => (await page.$(selector))!.uploadFile(file),
    close: () => browser.close(),
  };
}

async function freePort(): Promise<number> {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as net.AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** WebKitGTK's MiniBrowser, which makes no request of its own, and needs a display. */
async function startWebKit(): Promise<Driver> {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const DISPLAY = `:${String(await once(screen.stdout, "data")).trim()}`;
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], {
    env: { ...process.env, DISPLAY },
    stdio: "ignore",
  });
  const end = () => [driver, screen].forEach((child) => child.kill());
  async function call(path: string, body?: object, method = "POST") {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method,
      body: body && JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`WebKitWebDriver: ${JSON.stringify(value)}`);
    return value;
  }
  try {
    await vi.waitFor(() => call("/status", undefined, "GET"), 60_000);
    const capabilities = { alwaysMatch: { timeouts: { script: 120_000 } } };
    const session = `/session/${(await call("/session", { capabilities })).sessionId}`;
    return {
      open: (url) => call(`${session}/url`, { url }),
      evaluate: (expression) =>
        call(`${session}/execute/sync`, { script: `return (${expression})`, args: [] }),
      async setFile(value, text) {
        const [id] = Object.values(await call(`${session}/element`, { using: "css selector", value }));
        await call(`${session}/element/${id}/value`, { text });
      },
      close: () => call(session, undefined, "DELETE").finally(end),
    };
  } catch (error) {
    end();
    throw error;
  }
}

export const OTHER_BROWSERS = [
  { name: "Firefox", programs: ["firefox-esr"], start: startFirefox },
  { name: "WebKit", programs: ["WebKitWebDriver", "Xvfb"], start: startWebKit },
].map((one) => ({ ...one, isInstalled: one.programs.every((program) => findPrograms(program).length > 0) }));
