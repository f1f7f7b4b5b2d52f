/** What a piece of code needs: for each name in it, the statement that declares it and those that may change it. */
import type { Piece, Pieces } from "./pieces";
import type { Owner } from "./protocol";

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
  private readonly touched = new Map<Piece, Set<string>>();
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

    const last = Math.max(this.lastRow, user.row, declaration.row);
    const owners = [declaration.by, isAsked && "student"];
    const later = pieces.all
      .slice(pieces.all.indexOf(declaration) + 1)
      .filter(({ by, row, onlyDeclares }) => owners.includes(by) && row <= last && !onlyDeclares);
    const isFixed = declaration.statements.some((one) => one.isFixed && one.declares.includes(name));
    const mayChange = (piece: Piece): boolean =>
      declares(piece, name) ||
      piece.statements.some((one) => !one.isFixed && one.assigns.includes(name)) ||
      (!isFixed && this.touchedBy(piece).has(name));
    return {
      name,
      from: isStudents ? "student" : declaration.by,
      pieces: [declaration, ...later.filter(mayChange)],
    };
  }

  /** The names that a piece reaches when it runs, through the functions that it calls too. */
  private touchedBy(piece: Piece): Set<string> {
    if (!this.touched.has(piece)) {
      const names = new Set(piece.statements.flatMap(({ isFixed, uses }) => (isFixed ? [] : uses)));
      for (const name of names) {
        const statements = this.declaring(name).flatMap((one) => (one.by === piece.by ? one.statements : []));
        const called = statements.filter((one) => one.isFixed && one.declares.includes(name));
        for (const used of called.flatMap(({ uses }) => uses)) names.add(used);
      }
      this.touched.set(piece, names);
    }
    return this.touched.get(piece)!;
  }
}
