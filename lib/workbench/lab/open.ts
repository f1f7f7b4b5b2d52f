import { existsSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { build } from "../build/build.mjs";
import { reportErrors, watchLibrary } from "../build/watch";
import { ensureForcedBackend, installAddonInBackground } from "../setup/backend";
import { prepareJupyter } from "../setup/chinese.mjs";
import { findCourse, listLessons, workingCopyAround } from "../system/course";
import { homeOf, packageRoot } from "../system/paths.mjs";
import { prepareCourse } from "../setup/prepare";
import { STOP_SIGNALS } from "../system/programs.mjs";
import { say } from "../system/report.mjs";
import { handedOutIn, isAmongHandouts } from "../system/student-folders";
import { startServer } from "./server";

/** The folder of handed-out notebooks that `lab` was pointed at, if it was. No course is put there. */
export function findHandouts(dir: string | undefined): string | undefined {
  if (dir === undefined) return !findCourse() && handedOutIn(".").length > 0 ? process.cwd() : undefined;
  const folder = existsSync(dir) && statSync(dir).isDirectory() ? realpathSync(dir) : undefined;
  if (!folder || folder === packageRoot || workingCopyAround(folder) === folder) return undefined;
  return isAmongHandouts(folder) ? folder : undefined;
}

/** Sets up what is missing, and serves the course until Ctrl-C or File > Shut Down. */
export async function openLab(
  dir: string | undefined,
  options: { port: number; browser: boolean },
): Promise<void> {
  const handouts = findHandouts(dir);
  if (handouts) say(`${handouts} has students' notebooks, so it is opened without the course.`);
  const course = handouts ?? (await prepareCourse(dir));
  const home = homeOf(handouts ? (findCourse() ?? handouts) : course);
  await ensureForcedBackend(home);
  const [built, python] = await Promise.all([handouts ? undefined : build(course), prepareJupyter(home)]);
  reportErrors(built?.errors);
  const [first] = listLessons(course);
  const notebook = first && `notebooks/${path.basename(first)}`;

  const stopping = new AbortController();
  const { signal } = stopping;
  for (const name of STOP_SIGNALS) process.on(name, () => stopping.abort());
  try {
    const server = await startServer(
      { course, home, stateDir: path.join(home, "lab"), python, notebook, ...options },
      signal,
    );
    if (options.port !== 0 && server.port !== options.port) {
      say(`Port ${options.port} is busy, so JupyterLab took ${server.port}.`);
    }
    console.log(
      `\n${handouts ? "The folder" : "The course"} is open at\n\n    ${server.url}\n\nPress Ctrl-C to stop.`,
    );
    if (!handouts) void watchLibrary(course, signal);
    void installAddonInBackground(home, signal);
    const code = await server.ended;
    if (code !== 0 && !signal.aborted)
      throw new Error("JupyterLab stopped unexpectedly. Its messages are above.");
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    stopping.abort();
  }
}
