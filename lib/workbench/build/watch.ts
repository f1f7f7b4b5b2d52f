import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, say } from "../system/report.mjs";
import { build } from "./build.mjs";
import { fingerprint } from "./stamps.mjs";

export function reportErrors(errors: string | undefined): void {
  if (errors) say(`lib/ does not compile; the last good build stays in use.\n${errors}`);
}

/**
 * Rebuilds a course's lib/ whenever it is saved, until `signal` aborts. It compares file times twice a second,
 * because file events get lost on network drives and with editors that save by renaming.
 */
export async function watchLibrary(course: string, signal: AbortSignal): Promise<void> {
  let seen = fingerprint(course, ["lib"]);
  while (!signal.aborted) {
    await sleep(500, undefined, { ref: false });
    try {
      const now = fingerprint(course, ["lib"]);
      if (now === seen || signal.aborted) continue;
      seen = now;
      const { errors } = await build(course, { quiet: true });
      if (signal.aborted) return;
      reportErrors(errors);
      if (!errors) say("Rebuilt lib/. Rerun the import cell to use it.");
    } catch (error) {
      say(`lib/ could not be rebuilt: ${messageOf(error)}`);
    }
  }
}
