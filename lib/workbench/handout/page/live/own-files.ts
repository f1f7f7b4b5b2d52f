/** The files that a reader has picked. They are kept in no storage, and go nowhere but to the worker. */
export class OwnFiles {
  /** By the names that cells give. */
  readonly byName = new Map<string, File>();
  /** Grows with each pick, since a file of the same name may hold other data. */
  picks = 0;
  private readonly names = new Map<string, string>();

  constructor(private readonly inHandout: string[]) {}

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
    return this.byName.has(name) ? "reader" : this.inHandout.includes(name) ? "handout" : undefined;
  }

  clear(): void {
    this.byName.clear();
    this.names.clear();
    this.picks = 0;
  }
}
