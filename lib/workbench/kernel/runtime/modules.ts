import { existsSync, readdirSync, statSync } from "node:fs";
import Module, { createRequire } from "node:module";
import path from "node:path";
import { createHelpers } from "../../cell/helpers";
import type { Script } from "../../cell/script";
import { Flag } from "../channel";
import { DIST, FOLDER, LIBRARY_NAMES } from "../library";
import type { Publish } from "./output";

/** The parts of Node's loader that we wrap. */
const loader = Module as unknown as {
  _load(id: string, parent: NodeJS.Module | undefined, isMain: boolean): unknown;
  _extensions: Record<string, (module: { _compile(code: string, file: string): void }, file: string) => void>;
};

/** The library's own modules in a build: not the kernel, and not the bundles that are slow to load. */
function libraryFiles(dist: string): string[] {
  return readdirSync(dist, { withFileTypes: true })
    .filter(({ name }) => !/^\.|^(vendor|workbench)$/.test(name))
    .flatMap((entry) => {
      const file = path.join(dist, entry.name);
      return entry.isDirectory() ? libraryFiles(file) : file.endsWith(".js") ? [file] : [];
    });
}

function fingerprint(): string {
  const stamp = (file: string) => `${file} ${statSync(file, { throwIfNoEntry: false })?.mtimeMs}`;
  return existsSync(DIST) ? libraryFiles(DIST).map(stamp).join() : "";
}

/** What `import` does in a cell. */
export class Modules {
  readonly require = createRequire(path.join(FOLDER, "cell.js"));
  /** The user's own modules, by path. */
  private readonly own = new Map<string, Script>();
  /** The state of the build at the last import. */
  private build = "";

  constructor(
    private readonly flags: Int32Array,
    private readonly publish: Publish,
    afterLoad: () => void,
  ) {
    const load = loader._load;
    loader._load = (id, parent, isMain) => {
      const isLibrary = LIBRARY_NAMES.includes(id) && (id === "evalbook" || parent?.path === FOLDER);
      if (isLibrary) id = path.join(DIST, "index.js");
      // The user's own module may well loop for ever as it loads.
      const isPackage = !/^\.|^\/|^\w:/.test(id) || /[\\/]vendor[\\/]|\.node$/.test(id) ? 1 : 0;
      Atomics.add(flags, Flag.loading, isPackage);
      try {
        return load.call(Module, id, parent, isMain);
      } finally {
        Atomics.sub(flags, Flag.loading, isPackage);
        afterLoad();
      }
    };
    const loadJavaScript = loader._extensions[".js"];
    for (const extension of [".js", ".ts"]) {
      loader._extensions[extension] = (module, file) => {
        const script = this.own.get(file);
        return script ? module._compile(script.code, file) : loadJavaScript(module, file);
      };
    }
  }

  /** Makes the next import load whatever has changed. Packages, tfjs among them, stay loaded. */
  refresh(changed: Script[]): void {
    const build = fingerprint();
    if (build !== this.build) forget(libraryFiles(DIST));
    for (const script of changed) this.own.set(path.resolve(script.name), script);
    if (build !== this.build || changed.length > 0) forget([...this.own.keys()]);
    this.build = build;
  }

  /** Terminated code may have left a module half loaded, or its state half changed. */
  distrust(): void {
    this.build = "";
    Atomics.store(this.flags, Flag.loading, 0);
  }

  readonly helpers = createHelpers((id) => (id === "tslab" ? this.loadTslab() : this.require(id)));

  private loadTslab(): unknown {
    require("tslab/dist/jupyter").lastWriteDisplayData = (content: object, update: boolean) =>
      this.publish(update ? "update_display_data" : "display_data", content);
    return require("tslab");
  }
}

function forget(files: string[]): void {
  for (const file of files) delete require.cache[file];
}
