import { existsSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { build } from "../build/build.mjs";
import { addonIsToCome, ensureForcedBackend, forcedBackend } from "./backend";
import { DEFAULT_COPY, findCourse, workingCopyAround } from "../system/course";
import { keepOriginals } from "./originals";
import { EVALBOOK, homeOf, isCheckout, packageRoot } from "../system/paths.mjs";
import { say } from "../system/report.mjs";
import { handedOutIn, isAmongHandouts } from "../system/student-folders";
import { updateWorkingCopy } from "./working-copy";

/** The folder of handed-out notebooks that `lab` was pointed at, if it was. No course is put there. */
export function findHandouts(dir: string | undefined): string | undefined {
  if (dir === undefined) return !findCourse() && handedOutIn(".").length > 0 ? process.cwd() : undefined;
  const folder = existsSync(dir) && statSync(dir).isDirectory() ? realpathSync(dir) : undefined;
  if (!folder || folder === packageRoot || workingCopyAround(folder) === folder) return undefined;
  return isAmongHandouts(folder) ? folder : undefined;
}

/** The course in a folder, with its files in place. By default, the one that we are in. */
export async function prepareCourse(dir = findCourse() ?? DEFAULT_COPY): Promise<string> {
  const course = existsSync(dir) ? realpathSync(dir) : path.resolve(dir);
  if (course === packageRoot && isCheckout) {
    keepOriginals();
    return course;
  }
  updateWorkingCopy(course);
  return course;
}

/** Builds a course's lib/, for a command that must not go on with an older build. */
export async function requireBuild(course: string): Promise<void> {
  // The bootstrap has seen to the checkout.
  if (course === packageRoot) return;
  const { errors } = await build(course);
  if (errors) throw new Error(`${path.join(course, "lib")} does not compile.\n${errors}`);
}

/** All that running some notebooks needs, which is no Jupyter. With none named, they are the course's lessons. */
export async function prepareToRun(notebooks: string[]): Promise<void> {
  forcedBackend();
  const copies = [...new Set(notebooks.flatMap((file) => workingCopyAround(file) ?? []))];
  const courses = copies.length > 0 ? copies : [findCourse() ?? []].flat();
  for (const course of courses) {
    if (course !== packageRoot) updateWorkingCopy(course);
    await requireBuild(course);
  }
  if (courses.length === 0) return;
  // The kernels inherit it.
  process.env.EVALBOOK_HOME = homeOf(courses[0]);
  await ensureForcedBackend(process.env.EVALBOOK_HOME);
  if (addonIsToCome(process.env.EVALBOOK_HOME)) {
    say(`Running on tfjs's wasm backend. To install the native one: ${EVALBOOK} setup`);
  }
}
