/** What `import` does in a cell. */
import { setResources } from "../../../core/host";
import { LIBRARY_PATH } from "../../cell/helpers";
import { unpack, unpackText } from "./unpack";
import type { Setup } from "./protocol";

type Loaders = Record<string, () => unknown>;

export class Modules {
  /** What `readTable` can open. */
  readonly files: Map<string, Uint8Array | Blob>;
  private readonly library: Loaders;
  private readonly own: Loaders;

  constructor({ library: { code, wasm, data: packedData }, modules, files }: Setup) {
    this.files = new Map(files.map(([path, packed]) => [path, unpack(packed)]));
    let data: Record<string, string> | undefined;
    setResources({
      wasm: () => unpack(wasm),
      get data(): Record<string, string> {
        return (data ??= JSON.parse(unpackText(packedData)));
      },
      files: this.files,
    });
    this.library = this.evaluate(code);
    this.own = modules ? this.evaluate(modules) : {};
  }

  readonly load = (id: string): unknown => {
    if (Object.hasOwn(this.own, id)) return this.own[id]();
    const name = LIBRARY_PATH.test(id) ? "evalbook" : id;
    if (Object.hasOwn(this.library, name)) return this.library[name]();
    throw new Error(`This handout does not hold the module "${id}".`);
  };

  /** None if an instructor's edit makes the library fail as it loads. */
  libraryNames(): string[] {
    try {
      return Object.keys(this.load("evalbook") as object);
    } catch {
      return [];
    }
  }

  private evaluate(packed: string): Loaders {
    const module = { exports: {} };
    new Function("module", "exports", "require", unpackText(packed))(module, module.exports, this.load);
    return module.exports;
  }
}
