import { Command } from "commander";
import { prepareToRun, updateCoursesOf } from "../setup/prepare";
import { fail } from "../system/report.mjs";
import * as doctor from "./doctor";
import * as exportCommand from "./export";
import * as grade from "./grade";
import * as install from "./install";
import * as lab from "./lab";
import * as restore from "./restore";
import * as run from "./run";
import * as setup from "./setup";

const program = new Command("evalbook")
  .description("A notebook course on model evaluation")
  .version(require("../../../package.json").version)
  .showHelpAfterError("(add --help for usage)");

for (const command of [lab, run, exportCommand, grade, restore, doctor, setup, install])
  command.register(program);

// These use a course's lib/, which must be of this version. To run notebooks they need a tfjs backend too.
program.hook("preAction", async (_, command) => {
  const name = command.name();
  const { course, run } = command.opts();
  const files = course ? [course] : command.args;
  if (name === "grade") await updateCoursesOf(files.slice(0, 1));
  else if (["export", "restore"].includes(name) && !run) await updateCoursesOf(files);
  else if (["run", "export"].includes(name)) await prepareToRun(files);
});

program.parseAsync().catch(fail);
