/** The constants of a `parameters` cell, read from its code and written back into it. */
import tokenize, { type Token } from "js-tokens";

export interface Parameter {
  name: string;
  /** Its type annotation, if it has one, and its value, both as code. */
  type: string;
  value: string;
  /** Where the value lies in the source. */
  start: number;
  end: number;
  /** The comments on the lines above it, and the one after it. */
  above: string;
  beside: string;
}

type Placed = Token & { start: number; depth: number; line: number };

const isComment = ({ type }: Token) => type.endsWith("Comment");
const textOf = ({ value }: Token) => value.replace(/^\/[/*]+\s*|\s*\*\/$/g, "");
const endOf = ({ start, value }: Placed) => start + value.length;

/** The tokens but for white space. A bracket has the depth of what is around it. */
function tokensOf(source: string): Placed[] {
  const tokens: Placed[] = [];
  let [start, depth, line] = [0, 0, 0];
  for (const token of tokenize(source)) {
    const { type, value } = token;
    const sign = type === "Punctuator" ? value : type;
    if (/^([)\]}]|TemplateTail)$/.test(sign)) depth--;
    if (!/WhiteSpace|LineTerminator/.test(type)) tokens.push({ ...token, start, depth, line });
    if (/^([([{]|TemplateHead)$/.test(sign)) depth++;
    start += value.length;
    line += value.split("\n").length - 1;
  }
  return tokens;
}

/** Whether a value ends before `token`: at a semicolon or comma, or at a new line that cannot continue it. */
function endsBefore(token: Placed, previous: Placed): boolean {
  if (token.depth > 0) return false;
  const isOpen = previous.type === "Punctuator" && !/[)\]}]/.test(previous.value);
  const isNewStatement = token.line > previous.line && token.type === "IdentifierName" && !isOpen;
  return /^[;,]$/.test(token.value) || isNewStatement;
}

export function findParameters(source: string): Parameter[] {
  const tokens = tokensOf(source);
  const code = tokens.filter((token) => !isComment(token));
  const comments = tokens.filter(isComment).filter(({ depth }) => depth === 0);
  const text = (from: number, to: number) =>
    from < to ? source.slice(code[from].start, endOf(code[to - 1])) : "";
  const parameters: Parameter[] = [];
  let lastLine = -1;

  for (let i = 0; i < code.length; i++) {
    if (code[i].depth > 0 || !/^(const|let|var)$/.test(code[i].value)) continue;
    for (let name = i + 1; code[name]?.type === "IdentifierName"; name = i + 1) {
      let equals = name;
      while (equals < code.length && (code[equals].depth > 0 || !/^[=;]$/.test(code[equals].value))) equals++;
      if (code[equals]?.value !== "=") break;
      for (i = equals + 1; i < code.length && !endsBefore(code[i], code[i - 1]);) i++;
      if (i === equals + 1) break;
      const last = code[i - 1];
      const isAbove = ({ line }: Placed) => line > lastLine && line < code[name].line;
      parameters.push({
        name: code[name].value,
        type: text(name + 2, equals),
        value: text(equals + 1, i),
        start: code[equals + 1].start,
        end: endOf(last),
        above: comments.filter(isAbove).map(textOf).join(" "),
        beside: comments
          .filter(({ line }) => line === last.line)
          .map(textOf)
          .join(" "),
      });
      lastLine = last.line;
      if (code[i]?.value === ",") continue;
      i--;
      break;
    }
  }
  return parameters;
}

/** The source with one value changed. Undefined if it has no such constant, or `value` would not stay in its place. */
export function withValue(source: string, name: string, value: string): string | undefined {
  const before = findParameters(source);
  const index = before.findIndex((one) => one.name === name);
  if (index < 0) return undefined;
  const changed = source.slice(0, before[index].start) + value + source.slice(before[index].end);
  const after = findParameters(changed);
  const isClosed = (token: Token) => !("closed" in token) || token.closed;
  const isWhole = tokensOf(`${value};`).every(isClosed) && tokensOf(`${value};`).pop()!.depth === 0;
  return isWhole && after.length === before.length && after[index].value === value ? changed : undefined;
}
