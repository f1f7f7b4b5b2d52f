import { type Command, Option } from "commander";
import { type Edition, EDITIONS } from "../lesson/lesson";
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
    .addOption(
      new Option(
        "--edition <edition>",
        "only the teacher's has solutions (default: a copy keeps its own; a new one is the student's with --copy-only, else the teacher's)",
      ).choices(EDITIONS),
    )
    .action(
      async (dir: string | undefined, { copyOnly, edition }: { copyOnly?: boolean; edition?: Edition }) => {
        const course = await prepareCourse(dir, { edition, ifNew: copyOnly ? "student" : "teacher" });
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
      },
    );
}
