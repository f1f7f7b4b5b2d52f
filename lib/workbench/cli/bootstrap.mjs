#!/usr/bin/env node
// The way into every command. It runs in a bare clone, so it and all it imports use only Node's own modules.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { build } from "../build/build.mjs";
import { prepareJupyter } from "../setup/chinese.mjs";
import { ensurePackages } from "../setup/packages.mjs";
import { homeOf, isCheckout, packageRoot } from "../system/paths.mjs";
import { fail } from "../system/report.mjs";

/** The commands that go on with the last good build: a typo in lib/ must not keep a class from starting. */
const FORGIVING = ["lab", "doctor", "restore"];

const main = path.join(packageRoot, "dist", "workbench", "cli", "main.js");

/** Whether the command is a plain `lab`, as `npm start` gives. The real parser is among the packages. */
const opensThisCheckout = () =>
  process.cwd() === packageRoot &&
  /^lab( --no-browser| --port[ =]\d+)*$/.test(process.argv.slice(2).join(" "));

/** @param {string} command */
async function installAndBuild(command) {
  await ensurePackages(packageRoot);
  const { errors } = await build(packageRoot, { retry: !FORGIVING.includes(command) });
  if (errors && !(FORGIVING.includes(command) && existsSync(main))) {
    throw new Error(`lib/ does not compile.\n${errors}`);
  }
}

async function bootstrap() {
  if (!process.features.require_module) {
    throw new Error(`This is Node ${process.versions.node}. Install Node 20.19, 22.13 or later.`);
  }
  const command = process.argv[2];
  if (isCheckout) {
    const jupyter = !existsSync(main) && opensThisCheckout() && prepareJupyter(homeOf(packageRoot));
    // A first start installs JupyterLab beside the packages. If one fails, the other is still seen through.
    for (const result of await Promise.allSettled([installAndBuild(command), jupyter])) {
      if (result.status === "rejected") throw result.reason;
    }
    if (command === "build") return;
  } else if (!existsSync(main)) {
    throw new Error(
      "This package was packed without being built. Pack it, or install it from git, without --ignore-scripts.",
    );
  }
  createRequire(import.meta.url)(main);
}

bootstrap().catch(fail);
