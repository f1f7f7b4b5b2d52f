#!/usr/bin/env node
// The way into every command. It runs in a bare clone, so it and all it imports use only Node's own modules.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { build } from "../build/build.mjs";
import { ensurePackages } from "../setup/packages.mjs";
import { isCheckout, packageRoot } from "../setup/paths.mjs";
import { fail } from "../setup/report.mjs";

/** The commands that go on with the last good build: a typo in lib/ must not keep a class from starting. */
const FORGIVING = ["lab", "doctor", "restore"];

async function bootstrap() {
  if (!process.features.require_module) {
    throw new Error(`This is Node ${process.versions.node}. Install Node 20.19, 22.13 or later.`);
  }
  const command = process.argv[2];
  const main = path.join(packageRoot, "dist", "workbench", "cli", "main.js");
  if (isCheckout) {
    await ensurePackages(packageRoot);
    const { errors } = await build(packageRoot, { retry: !FORGIVING.includes(command) });
    if (errors && !(FORGIVING.includes(command) && existsSync(main))) {
      throw new Error(`lib/ does not compile.\n${errors}`);
    }
    if (command === "build") return;
  } else if (!existsSync(main)) {
    throw new Error(
      "This package was packed without being built. Install it from git without --ignore-scripts, " +
        "or run `npm run build` before `npm pack`.",
    );
  }
  createRequire(import.meta.url)(main);
}

bootstrap().catch(fail);
