import type { Manifest } from "../../manifest";

/** The files that a reader has picked. They are kept in no storage, and go nowhere but to the worker. */
export class OwnFiles {
  /** By the names that cells give. */
  readonly byName = new Map<string, File>();
  /** Grows with each pick, since a file of the same name may hold other data. */
  picks = 0;
  private readonly names = new Map<string, string>();

  constructor(private readonly manifest: Pick<Manifest, "files" | "wanted">) {}

  /** The paths that the lesson reads, and that neither the page nor its reader has a file for. */
  get lacking(): string[] {
    return this.manifest.wanted.filter((path) => !this.byName.has(path));
  }

  /** Lets a file stand for one that was left out of the page, whatever its own name. */
  supply(path: string, file: File): void {
    this.byName.set(path, file);
    this.picks++;
  }

  /** Gives the name under which cells can read it. A training and a test file may both be data.csv. */
  take(parameter: string, file: File): string {
    this.byName.delete(this.names.get(parameter)!);
    let name = file.name;
    for (let n = 2; this.originOf(name); n++) name = file.name.replace(/(\.[^.]*)?$/, ` (${n})$1`);
    this.names.set(parameter, name);
    this.byName.set(name, file);
    this.picks++;
    return name;
  }

  originOf(name: string): "handout" | "reader" | undefined {
    if (this.byName.has(name)) return "reader";
    return this.manifest.files.some(([path]) => path === name) ? "handout" : undefined;
  }

  clear(): void {
    this.byName.clear();
    this.names.clear();
    this.picks = 0;
  }
}
