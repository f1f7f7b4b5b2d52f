/**
 * The oldest browsers in which a handout runs, by MDN's names for them. Huawei Browser 14 and 15 are Chromium 99.
 * The others are the first to pass the page's gate. A test holds all built browser code to these.
 */
export const FLOOR = { chrome: "99", firefox: "104", safari: "16.4" };

/** esbuild's target for what runs cells. */
export const RUNNING = ["es2022", ...Object.entries(FLOOR).map((browser) => browser.join(""))];

/** esbuild's target for a page's own script and styles. They also show a lesson, with its charts, below the floor. */
export const READING = ["es2019", "chrome73", "firefox78", "safari14.1"];
