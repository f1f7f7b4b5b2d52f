import { Command } from "commander";
import { prepareToRun } from "../setup/prepare";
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

// These two run notebooks, which need their course's lib/ built and a tfjs backend.
program.hook("preAction", async (_, command) => {
  if (["run", "export"].includes(command.name()) && command.opts().run !== false)
    await prepareToRun(command.args);
});

program.parseAsync().catch(fail);
