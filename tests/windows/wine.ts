/** Windows' own node.exe under Debian's Wine 8. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { findPrograms } from "../../lib/workbench/system/programs.mjs";
import { environmentWith } from "../installs/tools";
import { succeed } from "../support/commands";
import { describeNeeding } from "../support/needing";

const LINKER = "x86_64-w64-mingw32-ld";
const LIMIT_MS = 500_000;

/** `describe` for tests that need Wine. Without it they are skipped, and in CI they fail. */
export function describeInWine(title: string, body: () => void): void {
  const reason = "Wine was not found. Install it: apt install wine wine64 binutils-mingw-w64-x86-64";
  const isFound = ["wine", LINKER].every((name) => findPrograms(name).length > 0);
  describeNeeding(isFound, reason, title, body);
}

/** A Windows 10 with Node on it, in an empty folder. */
export class Wine {
  /** Where C:\ is. */
  readonly drive: string;
  private readonly env: NodeJS.ProcessEnv;
  private nodeExe = "";

  constructor(private readonly folder: string) {
    const prefix = path.join(folder, "prefix");
    this.drive = path.join(prefix, "drive_c");
    this.env = {
      PATH: process.env.PATH,
      HOME: folder,
      // Wine reads file names in the locale's encoding.
      LC_ALL: "C.UTF-8",
      WINEPREFIX: prefix,
      WINEDEBUG: "-all",
      // No offer to download .NET or a browser engine, and no debugger that waits after a crash.
      WINEDLLOVERRIDES: "mscoree,mshtml,winedbg.exe=",
    };
  }

  async install(): Promise<void> {
    const node = await environmentWith("windows-node-22", "--platform=win-64", "nodejs=22");
    this.nodeExe = path.join(node, "node.exe");
    await this.run(this.folder, ["winecfg", "-v", "win10"]);

    // esbuild needs ProcessPrng, which Wine 8 lacks. This DLL forwards it to the older RtlGenRandom.
    const exports = path.join(this.folder, "exports.def");
    writeFileSync(exports, "LIBRARY bcryptprimitives\nEXPORTS ProcessPrng = advapi32.SystemFunction036\n");
    const dll = path.join(this.drive, "windows/system32/bcryptprimitives.dll");
    await succeed([LINKER, "--shared", "--entry=0", "-o", dll, exports]);
  }

  /** Runs node.exe, which must succeed, and gives its output with Wine's reports of any crash. */
  node(cwd: string, ...args: string[]): Promise<string> {
    return this.run(cwd, [this.nodeExe, ...args]);
  }

  /** Waits until every Windows program has ended. */
  async stopped(): Promise<void> {
    await succeed(["wineserver", "--wait"], { env: this.env });
  }

  private async run(cwd: string, command: string[]): Promise<string> {
    // Node under Wine cannot write to a pipe from outside.
    const log = path.join(this.folder, "output.txt");
    const file = openSync(log, "w");
    const child = spawn("wine", command, {
      cwd,
      env: this.env,
      stdio: ["ignore", file, file],
      timeout: LIMIT_MS,
    });
    const [code] = await once(child, "exit").finally(() => closeSync(file));
    const output = readFileSync(log, "utf8");
    if (code !== 0) throw new Error(`${command.join(" ")} ended with ${code}:\n${output}`);
    return output;
  }
}
