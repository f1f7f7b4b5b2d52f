// What the steps that install something share.
import { existsSync } from "node:fs";
import path from "node:path";
import { remove } from "../system/files.mjs";
import { findPrograms } from "../system/programs.mjs";

/** What to do about a download that is slow or has failed. */
export const MIRROR_ADVICE =
  "Check the network, or choose a mirror (docs/setup.md), and run the same command again.";

/** The time limit of a large download. Its client's cache keeps what has arrived for the next try. */
export const DOWNLOAD_SECONDS = 1800;

/**
 * The npm that belongs to this Node, as a script, which spares Windows its npm.cmd.
 * @returns {string[]}
 */
export function npmCommand() {
  const cli = "node_modules/npm/bin/npm-cli.js";
  const beside = [cli, `../lib/${cli}`].map((file) => path.join(path.dirname(process.execPath), file));
  const script = [process.env.npm_execpath ?? "", ...beside].find(
    (file) => file.endsWith("npm-cli.js") && existsSync(file),
  );
  return script ? [process.execPath, script] : [findPrograms("npm")[0] ?? "npm"];
}

/**
 * Has `work` make a folder afresh, and leaves nothing of it if the work fails or this process is stopped.
 * @param {string} dir
 * @param {() => Promise<unknown>} work
 */
export async function fillFolder(dir, work) {
  const discard = () => {
    try {
      remove(dir);
    } catch {
      // A program that was just killed still holds a file. The next attempt begins by removing the rest.
    }
  };
  remove(dir);
  process.on("exit", discard);
  try {
    await work();
  } catch (error) {
    discard();
    throw error;
  } finally {
    process.off("exit", discard);
  }
}
