const ADVISE_AFTER_SECONDS = 60;

/** @type {Set<{ label: string, started: number, detail: string }>} The steps under way, which share one line. */
const steps = new Set();
/** @type {NodeJS.Timeout | undefined} */
let ticker;

function clearLine() {
  if (steps.size > 0 && process.stderr.isTTY) process.stderr.write("\r\x1b[K");
}

function tick() {
  const { stderr } = process;
  const parts = [...steps].map(({ label, started, detail }) => {
    const seconds = Math.round((Date.now() - started) / 1000);
    return steps.size > 1 || !detail ? `${seconds} s ${label}` : `${seconds} s ${detail}`;
  });
  const line = `  ${parts.join("; ")}`;
  stderr.write(stderr.isTTY ? `\r${line.slice(0, (stderr.columns || 80) - 1)}\x1b[K` : `${line}\n`);
}

/**
 * Tells the user what set-up is doing, on stderr so that a command's own output stays clean.
 * @param {string} message
 */
export function say(message) {
  clearLine();
  console.error(`evalbook: ${message}`);
}

/**
 * Runs a long step, and shows that it is alive: a ticking line on a terminal, a line every 15 s in a log.
 * @template T
 * @param {string} label
 * @param {(show: (detail: string) => void) => Promise<T>} work Passes `show` its latest output.
 * @param {string} [advice] What to tell a user who has waited for a minute.
 * @param {{ after?: number }} [options] The seconds to keep quiet for, in a step that is usually quick.
 * @returns {Promise<T>}
 */
export async function step(label, work, advice, { after = 0 } = {}) {
  const state = { label, started: Date.now(), detail: "" };
  const announce = () => {
    say(`${label} …`);
    if (steps.add(state).size === 1) ticker = setInterval(tick, process.stderr.isTTY ? 500 : 15_000);
  };
  const advise = () => advice && say(`${label} is taking long. ${advice}`);
  const timers = [setTimeout(advise, ADVISE_AFTER_SECONDS * 1000)];
  if (after > 0) timers.push(setTimeout(announce, after * 1000));
  else announce();
  try {
    return await work((output) => (state.detail = lastLines(output, 1) || state.detail));
  } finally {
    timers.forEach(clearTimeout);
    clearLine();
    if (steps.delete(state) && steps.size === 0) clearInterval(ticker);
  }
}

/**
 * The end of a program's output, where it says what went wrong.
 * @param {string} output
 * @param {number} count
 * @returns {string}
 */
export function lastLines(output, count) {
  const lines = output.split(/[\r\n]+/).filter((line) => line.trim());
  return lines.slice(-count).join("\n");
}

/**
 * @param {unknown} error
 * @returns {string}
 */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Ends a command that failed with its message alone. EVALBOOK_DEBUG=1 adds the stack.
 * @param {unknown} error
 */
export function fail(error) {
  say(messageOf(error));
  if (process.env.EVALBOOK_DEBUG) console.error(error);
  process.exitCode = 1;
}
