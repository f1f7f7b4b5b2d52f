import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { build } from "../build/build.mjs";
import { addonIsToCome, ensureForcedBackend, forcedBackend } from "./backend";
import { DEFAULT_COPY, findCourse, workingCopyAround } from "../system/course";
import { keepOriginals } from "./originals";
import { EVALBOOK, homeOf, isCheckout, packageRoot } from "../system/paths.mjs";
import { say } from "../system/report.mjs";
import { type EditionChoice, updateWorkingCopy } from "./working-copy";

/** The course in a folder, with its files in place. By default, the one that we are in. */
export async function prepareCourse(
  dir = findCourse() ?? DEFAULT_COPY,
  choice: EditionChoice = {},
): Promise<string> {
  const course = existsSync(dir) ? realpathSync(dir) : path.resolve(dir);
  if (course === packageRoot && isCheckout) {
    if (choice.edition === "student") {
      throw new Error(
        `${course} is evalbook's source, which keeps its solutions. Name a folder for the student's copy.`,
      );
    }
    keepOriginals();
    return course;
  }
  await updateWorkingCopy(course, choice);
  return course;
}

/** Builds a course's lib/, for a command that must not go on with an older build. */
export async function requireBuild(course: string): Promise<void> {
  // The bootstrap has seen to the checkout.
  if (course === packageRoot) return;
  const { errors } = await build(course);
  if (errors) throw new Error(`${path.join(course, "lib")} does not compile.\n${errors}`);
}

/** The courses that some notebooks belong to, brought up to this version. With none named, the one that we are in. */
export async function updateCoursesOf(notebooks: string[]): Promise<string[]> {
  const copies = [...new Set(notebooks.flatMap((file) => workingCopyAround(file) ?? []))];
  const courses = copies.length > 0 ? copies : [findCourse() ?? []].flat();
  for (const course of courses) if (course !== packageRoot) await updateWorkingCopy(course);
  return courses;
}

/** All that running some notebooks needs, which is no Jupyter. */
export async function prepareToRun(notebooks: string[]): Promise<void> {
  forcedBackend();
  const courses = await updateCoursesOf(notebooks);
  for (const course of courses) await requireBuild(course);
  if (courses.length === 0) return;
  // The kernels inherit it.
  process.env.EVALBOOK_HOME = homeOf(courses[0]);
  await ensureForcedBackend(process.env.EVALBOOK_HOME);
  if (addonIsToCome(process.env.EVALBOOK_HOME)) {
    say(`Running on tfjs's wasm backend. To install the native one: ${EVALBOOK} setup`);
  }
}
