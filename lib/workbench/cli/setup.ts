import type { Command } from "commander";
import { forgetFailure } from "../setup/failures";
import { homeOf } from "../setup/paths.mjs";
import { prepareCourse, prepareLab, requireBuild } from "../setup/prepare";

export function register(program: Command): void {
  program
    .command("setup")
    .description("do all that `lab` does but open JupyterLab, and try again what failed before")
    .argument("[dir]", "where the working copy of the course is, or is to be made")
    .option("--copy-only", "only make or update the working copy, for a Jupyter that has the kernel already")
    .action(async (dir: string | undefined, { copyOnly }: { copyOnly?: boolean }) => {
      const course = await prepareCourse(dir);
      await requireBuild(course);
      if (!copyOnly) {
        const home = homeOf(course);
        forgetFailure(home, "addon");
        forgetFailure(home, "chinese");
        await prepareLab(home);
      }
      console.log(`The course is ready in ${course}`);
    });
}
