import type { Command } from "commander";
import { ensureBackend, forcedBackend } from "../setup/backend";
import { prepareJupyter } from "../setup/chinese.mjs";
import { forgetFailure } from "../setup/failures.mjs";
import { homeOf } from "../system/paths.mjs";
import { prepareCourse, requireBuild } from "../setup/prepare";

export function register(program: Command): void {
  program
    .command("setup")
    .description(
      "install all that the course can use, tfjs-node's addon included, and try again what failed before",
    )
    .argument("[dir]", "where the working copy of the course is, or is to be made")
    .option("--copy-only", "only make or update the working copy, for a Jupyter that has the kernel already")
    .action(async (dir: string | undefined, { copyOnly }: { copyOnly?: boolean }) => {
      const course = await prepareCourse(dir);
      await requireBuild(course);
      if (!copyOnly) {
        const home = homeOf(course);
        forgetFailure(home, "addon");
        forgetFailure(home, "chinese");
        forcedBackend();
        await prepareJupyter(home);
        await ensureBackend(home);
      }
      console.log(`The course is ready in ${course}`);
    });
}
