/**
 * Tells the user what set-up is doing, on stderr so that a command's own output stays clean.
 * @param {string} message
 */
export function say(message) {
  console.error(`evalbook: ${message}`);
}

/**
 * Runs a long step, and shows that it is alive: a ticking line on a terminal, a line every 15 s in a log.
 * @template T
 * @param {string} label
 * @param {(show: (detail: string) => void) => Promise<T>} work Passes `show` its latest output.
 * @returns {Promise<T>}
 */
export async function step(label, work) {
  const started = Date.now();
  const { stderr } = process;
  let detail = "";
  say(`${label} …`);
  const tick = () => {
    const line = `  ${Math.round((Date.now() - started) / 1000)} s  ${detail}`;
    stderr.write(stderr.isTTY ? `\r${line.slice(0, (stderr.columns || 80) - 1)}\x1b[K` : `${line}\n`);
  };
  const timer = setInterval(tick, stderr.isTTY ? 500 : 15_000);
  try {
    return await work((output) => (detail = lastLines(output, 1) || detail));
  } finally {
    clearInterval(timer);
    if (stderr.isTTY) stderr.write("\r\x1b[K");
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
