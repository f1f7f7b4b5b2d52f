import { Command } from "commander";
import { fail } from "../setup/report.mjs";
import * as exportCommand from "./export";
import * as lab from "./lab";
import * as run from "./run";

const program = new Command("evalbook")
  .description("A notebook course on model evaluation")
  .version(require("../../../package.json").version)
  .showHelpAfterError("(add --help for usage)");

lab.register(program);
run.register(program);
exportCommand.register(program);

program.parseAsync().catch(fail);
