/** A cell's JavaScript in a browser. Sucrase takes the types out and keeps the lines; nothing checks the types. */
import { transform } from "sucrase";
import { convertCell } from "../../cell/convert";
import { type CellScript, HELPERS } from "../../cell/script";

export class CellSyntaxError extends SyntaxError {
  constructor(
    message: string,
    readonly line: number,
    /** The character at which the parser gave up. */
    readonly character: string,
  ) {
    super(message.replace(/ \(\d+:\d+\)$/, ""));
  }
}

/** Where sucrase or acorn found a fault in `text`. */
function explain(error: unknown, text: string): never {
  const { message, pos = 0 } = error as SyntaxError & { pos?: number };
  // An unclosed bracket is noticed only at the end.
  const place = Math.min(pos, text.trimEnd().length);
  const character =
    /^Unexpected character '(.+)'/u.exec(message)?.[1] ?? text.slice(place).trimStart()[0] ?? "";
  throw new CellSyntaxError(message, text.slice(0, place).split("\n").length, character);
}

export function stripTypes(source: string): string {
  // An import that this cell does not use is there for later cells.
  const options = { keepUnusedImports: true, disableESTransforms: true };
  return transform(source, { transforms: ["typescript"], ...options }).code;
}

export function compile(source: string, name: string): CellScript {
  let javascript = source;
  try {
    javascript = stripTypes(source);
    return convertCell(
      { javascript, sourceLine: (line) => line },
      {
        name,
        source,
        // Not every error has a stack, and Safari's stacks have no lines for evaluated code.
        instrument({ body }, edits, lineAt) {
          for (const statement of body.filter(({ type }) => type !== "FunctionDeclaration")) {
            edits.prependRight(statement.start, `${HELPERS}.line = ${lineAt(statement)};`);
          }
        },
      },
    );
  } catch (error) {
    return explain(error, javascript);
  }
}
