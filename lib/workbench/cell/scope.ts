import { HELPERS } from "./script";

interface Variable {
  get(): unknown;
  set(value: unknown): void;
}

type Evaluator = () => unknown;

/** The scope's own variables lie among the cells', so they have names that no cell would choose. */
const [NEXT, VALUE] = [`${HELPERS}Next`, `${HELPERS}Value`];

/**
 * A direct `eval` sees the variables around it, and in strict mode the engine resolves them when it compiles.
 * A parameter would add one more scope for each look-up to pass through, so the code comes from outside.
 */
const EVALUATOR = `() => eval(${NEXT}.code)`;

/**
 * The top-level variables of all cells. They are real variables, one for each name however often it is
 * declared, so a function sees an edit made in any other cell. They are not globals, so a cell's
 * `const performance = …` cannot break the library.
 */
export class Scope {
  private readonly variables = new Map<string, Variable>();
  /** The names that a cell which ran to its end has declared. */
  private readonly settled = new Set<string>();
  private readonly next = { code: "" };
  private evaluator: Evaluator;

  constructor(constants: Record<string, unknown>) {
    // An indirect `eval` sees only the globals.
    const enclose = (0, eval)(`"use strict"; (${NEXT}, { ${Object.keys(constants)} }) => ${EVALUATOR}`);
    this.evaluator = enclose(this.next, constants);
  }

  /** Evaluates code where it sees every variable declared so far. */
  evaluate(code: string): unknown {
    this.next.code = code;
    return this.evaluator();
  }

  /** Prepares for a cell that declares `names`. Call one of the results when it has ended. */
  begin(names: string[]): { commit(): void; rollBack(): { unchanged: string[]; restored: string[] } } {
    this.declare(names);
    const entries = names.map((name) => {
      const variable = this.variables.get(name)!;
      return { name, variable, before: variable.get() };
    });
    return {
      commit: () => names.forEach((name) => this.settled.add(name)),
      // What earlier cells defined is restored. What is new stays, for a look at what went wrong.
      rollBack: () => {
        const changed = entries.filter(({ variable, before }) => !Object.is(variable.get(), before));
        const restored = changed.filter(({ name }) => this.settled.has(name));
        for (const { variable, before } of restored) variable.set(before);
        const unchanged = entries.filter((entry) => restored.includes(entry) || !changed.includes(entry));
        return { unchanged: unchanged.map(({ name }) => name), restored: restored.map(({ name }) => name) };
      },
    };
  }

  declare(names: string[]): void {
    const added = [...new Set(names)].filter((name) => !this.variables.has(name));
    if (added.length === 0) return;
    const accessors = added.map(
      (name) => `{ get: () => ${name}, set: (${VALUE}) => { ${name} = ${VALUE}; } }`,
    );
    const code = `var ${added.join(", ")}; [${EVALUATOR}, ${accessors.join(", ")}]`;
    const [evaluator, ...variables] = this.evaluate(code) as [Evaluator, ...Variable[]];
    this.evaluator = evaluator;
    added.forEach((name, i) => {
      this.variables.set(name, variables[i]);
      // Should the cell fail before it assigns, a global of this name must still be there.
      variables[i].set(Reflect.get(globalThis, name));
    });
  }

  get(name: string): unknown {
    return this.variables.get(name)?.get();
  }

  /** Declares the variable if it is new. */
  set(name: string, value: unknown): void {
    this.declare([name]);
    this.variables.get(name)!.set(value);
  }

  values(): unknown[] {
    return [...this.variables.values()].map((variable) => variable.get());
  }
}
