import { chmodSync, existsSync, readFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { writeWhole } from "../../../lib/workbench/system/files.mjs";
import { type MockHost, mockHost } from "../../support/commands";

/**
 * Writes a program that logs its arguments and then runs `body`, with `args`, `fs` and `path` in scope.
 * Gives a function that reads the log.
 */
export function mockProgram(file: string, body: string): () => string[][] {
  const log = `${file}.log`;
  writeWhole(
    `${file}.cjs`,
    `const fs = require("fs"), path = require("path"), args = process.argv.slice(2);
     fs.appendFileSync(${JSON.stringify(log)}, JSON.stringify(args) + "\\n"); ${body}`,
  );
  writeWhole(file, `#!/bin/sh\nexec '${process.execPath}' '${file}.cjs' "$@"\n`);
  chmodSync(file, 0o755);
  const lines = () => (existsSync(log) ? readFileSync(log, "utf8").trim().split("\n") : []);
  return () => lines().map((line) => JSON.parse(line));
}

/** A Python package index on loopback, whose wheels hold these files. */
export function mockIndex(
  packages: Record<string, { version: string; files?: Record<string, string> }>,
): Promise<MockHost> {
  return mockHost((request, response) => {
    const [, name, wheel] = request.url!.split("/");
    if (!(name in packages)) return void response.writeHead(404).end();
    const { version, files } = packages[name];
    const stem = `${name.replaceAll("-", "_")}-${version}`;
    if (!wheel) {
      const link = `${stem}-py3-none-any.whl`;
      return void response
        .writeHead(200, { "content-type": "text/html" })
        .end(`<a href="${link}">${link}</a>`);
    }
    const contents = {
      [`${stem}.dist-info/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n`,
      [`${stem}.dist-info/WHEEL`]: "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
      [`${stem}.dist-info/RECORD`]: "",
      ...files,
    };
    response.end(
      zipSync(Object.fromEntries(Object.entries(contents).map(([file, text]) => [file, strToU8(text)]))),
    );
  });
}

/** The settings that send pip to an index, as a user's mirror settings would, and nowhere else. */
export const pipMirror = ({ url }: MockHost) => ({
  PIP_INDEX_URL: url,
  PIP_NO_INDEX: "0",
  PIP_EXTRA_INDEX_URL: "",
  PIP_CONFIG_FILE: "/dev/null",
  PIP_NO_CACHE_DIR: "1",
  PIP_DISABLE_PIP_VERSION_CHECK: "1",
});

/** The body of a mock Python that has this JupyterLab. */
export const pythonWith = (jupyterlab: string | null) =>
  `console.log(JSON.stringify({ program: process.argv[1].replace(".cjs", ""), version: [3, 12],
     jupyterlab: ${JSON.stringify(jupyterlab)}, hasChinese: false, siteDirs: [] }))`;
