/** What a piece of code needs: for each name in it, the statement that declares it and those that may change it. */
import type { Statement } from "./names";
import type { Piece, Pieces } from "./pieces";
import type { Owner } from "./protocol";

const STATEFUL = ["createRandom", "progress"];

type Names = "declares" | "uses" | "assigns";

export const namesOf = ({ statements }: Piece, names: Names): string[] =>
  statements.flatMap((statement) => statement[names]);

const declares = (piece: Piece, name: string): boolean =>
  piece.statements.some((statement) => statement.declares.includes(name));

export interface Need {
  name: string;
  /** The scope that has its value. */
  from: Owner;
  /** The declaration first. */
  pieces: Piece[];
}

export class Needs {
  private readonly found = new Map<Piece, Need[]>();
  private readonly run = new Map<Piece, Statement[]>();
  private readonly lending = new Map<Piece, boolean>();
  private readonly declarations = new Map<string, Piece[]>();

  /** `checks` are those that will have run by the end. */
  constructor(
    private readonly pieces: Pieces,
    readonly checks: Piece[],
  ) {
    for (const piece of pieces.all) {
      for (const name of namesOf(piece, "declares"))
        this.declarations.set(name, [...this.declaring(name), piece]);
    }
  }

  of(piece: Piece): Need[] {
    if (!this.found.has(piece)) {
      const names = [...new Set(namesOf(piece, "uses"))];
      this.found.set(
        piece,
        names.flatMap((name) => this.needFor(name, piece) ?? []),
      );
    }
    return this.found.get(piece)!;
  }

  /** What changes a built-in, such as `Array.prototype`, is needed with no name to show it. */
  get changingBuiltIns(): Piece[] {
    const isBuiltIn = (name: string) =>
      /^(globalThis$|[A-Z][a-z])/.test(name) && !this.declarations.has(name);
    return this.pieces.all.filter(
      ({ by, row, onlyDeclares, statements }) =>
        by !== "checker" &&
        row <= this.lastRow &&
        !onlyDeclares &&
        statements.some(({ isFixed, assigns }) => !isFixed && assigns.some(isBuiltIn)),
    );
  }

  get lastRow(): number {
    return Math.max(this.pieces.answer.row, ...this.checks.map(({ row }) => row));
  }

  private declaring(name: string): Piece[] {
    return this.declarations.get(name) ?? [];
  }

  /** The nearest above. The student's code, unlike the instructor's, may also use what stands below it. */
  private nearest(name: string, user: Piece, ...owners: Owner[]): Piece | undefined {
    if (declares(user, name)) return user;
    const some = this.declaring(name).filter(({ by }) => owners.includes(by));
    const above = some.filter(({ row }) => row <= user.row).pop();
    return above ?? (owners.includes("student") ? some[0] : undefined);
  }

  private needFor(name: string, user: Piece): Need | undefined {
    const { checks, pieces } = this;
    if (checks.includes(user) && checks.some((check) => check.row <= user.row && declares(check, name))) {
      return undefined;
    }
    // A visible check prefers what it would get in a page, which has no hidden cell.
    const given =
      (pieces.visible.includes(user) ? this.nearest(name, user, "lesson") : undefined) ??
      this.nearest(name, user, "lesson", user.by);
    const isAsked = pieces.asked.some(
      ([one, row]) => one === name && (given?.row ?? -1) <= row && row <= user.row,
    );
    const isStudents = user.by === "student" || (isAsked && given !== user);
    const declaration = isStudents ? this.nearest(name, user, "lesson", "student") : given;
    if (!declaration) return undefined;
    const statement = declaration.statements.find((one) => one.declares.includes(name))!;
    // An answer that declares nothing does not get the lesson's own function of that name checked.
    if (isStudents && user.by !== "student" && declaration.by === "lesson" && statement.isFixed)
      return undefined;

    const last = Math.max(this.lastRow, user.row, declaration.row);
    const owners = [declaration.by, isAsked && "student"];
    const later = pieces.all
      .slice(pieces.all.indexOf(declaration) + 1)
      .filter(({ by, row, onlyDeclares }) => owners.includes(by) && row <= last && !onlyDeclares);
    const isData = this.isData(statement);
    const mayChange = (piece: Piece): boolean => {
      if (declares(piece, name)) return true;
      if (statement.isFixed)
        return piece.statements.some((one) => !one.isFixed && one.assigns.includes(name));
      return isData ? this.alters(piece, name) : this.runBy(piece).some(({ uses }) => uses.includes(name));
    };
    return {
      name,
      from: isStudents ? "student" : declaration.by,
      pieces: [declaration, ...later.filter(mayChange)],
    };
  }

  /** Any use may change a value, unless the library made it: its tables and learners keep no state. */
  private isData({ maker }: Statement): boolean {
    const makers = maker ? this.declaring(maker).flatMap(({ statements }) => statements) : [];
    const imports = makers.filter((one) => one.declares.includes(maker!));
    return imports.length > 0 && imports.every((one) => one.isLibrarys && !STATEFUL.includes(one.imported!));
  }

  /** Whether a piece writes into a value, or gives a part of it a name by which a later piece does. */
  private alters(piece: Piece, name: string): boolean {
    const run = this.runBy(piece);
    if (!run.some(({ uses }) => uses.includes(name))) return false;
    if (run.some(({ alters, altersUnknown }) => altersUnknown || alters.includes(name))) return true;
    if (!this.lending.has(piece)) {
      const later = this.pieces.all.slice(this.pieces.all.indexOf(piece) + 1);
      const own = later.filter(({ by, onlyDeclares }) => by === piece.by && !onlyDeclares);
      const lends = namesOf(piece, "declares").some((alias) =>
        own.some((other) => this.alters(other, alias)),
      );
      this.lending.set(piece, lends);
    }
    return this.lending.get(piece)!;
  }

  /** The statements that run when a piece does: its own, and the functions that they call. */
  private runBy(piece: Piece): Statement[] {
    if (!this.run.has(piece)) {
      const run = new Set(piece.statements.filter(({ isFixed }) => !isFixed));
      for (const { uses } of run) {
        for (const name of uses) {
          const statements = this.declaring(name).flatMap((one) =>
            one.by === piece.by ? one.statements : [],
          );
          for (const one of statements) if (one.isFixed && one.declares.includes(name)) run.add(one);
        }
      }
      this.run.set(piece, [...run]);
    }
    return this.run.get(piece)!;
  }
}
