/** What a reader types in a field, and the code that it stands for. */
import tokenize from "js-tokens";
import type { Parameter } from "./parameters";

export interface Kind {
  /** The values of a menu, as code. */
  choices?: string[];
  inputMode?: string;
  placeholder?: string;
  /** The field's text for a value; undefined for a value of another kind. */
  show(code: string): string | undefined;
  /** The code for a field's text; undefined if there is none. */
  read(text: string): string | undefined;
  /** Says what is wrong when there is none. */
  complaint: string;
}

const NUMBER = /^[-+]?((0|[1-9]\d*(_\d+)*)(\.\d*)?|\.\d+)(e[-+]?\d+)?$|^-?Infinity$/i;

/** The text of a string literal. */
export function stringIn(code: string): string | undefined {
  try {
    const value: unknown = JSON.parse(code.replace(/^['`]([^'"`\\$]*)['`]$/, '"$1"'));
    return typeof value === "string" && !/[\r\n]/.test(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Whether code has a Chinese word or mark outside quotes, other than as a key. It was meant as a text. */
function hasBareWord(code: string): boolean {
  const tokens = Array.from(tokenize(code)).filter(({ type }) => type !== "WhiteSpace");
  return tokens.some(
    ({ type, value }, i) =>
      /IdentifierName|Invalid/.test(type) && /[^ -~]/.test(value) && tokens[i + 1]?.value !== ":",
  );
}

const CODE: Kind = {
  show: (code) => code.replace(/\s*(\/\/.*)?\n\s*/g, " "),
  read: (text) => (hasBareWord(text) ? undefined : text.trim().replace(/;$/, "") || undefined),
  complaint: '这里要填一个完整的值。括号和引号要成对，标点用英文的，文字要加引号，如 "套餐"。',
};

/** The texts of an array of string literals. */
function textsIn(code: string): string[] | undefined {
  try {
    const value: unknown = JSON.parse(code.replace(/,\s*\]$/, "]"));
    return Array.isArray(value) && value.every((item) => typeof item === "string") ? value : undefined;
  } catch {
    return undefined;
  }
}

const listOf = (texts: string[]): string => `[${texts.map((text) => JSON.stringify(text)).join(", ")}]`;

/** One text of a list, and the comma after it. */
const ITEM = /\s*(?:["'“‘]([^]*?)["'”’]\s*(?:[,，;；、]|$)|([^,，;；]+)[,，;；]?)/g;

/** Texts with commas between them. They need no brackets, and quotes only if they hold a comma. */
const TEXTS: Kind = {
  show(code) {
    const texts = textsIn(code);
    const plain = texts?.join("，");
    return texts && (TEXTS.read(plain!) === listOf(texts) ? plain : listOf(texts));
  },
  read(typed) {
    const inner = typed.trim().replace(/^\[(.*)\]$/, "$1");
    const items = Array.from(inner.matchAll(ITEM), ([, quoted, bare]) => quoted ?? bare.trim());
    return listOf(textsIn(typed) ?? items.filter(Boolean));
  },
  complaint: CODE.complaint,
  placeholder: "多项用逗号隔开",
};

const numberKind = (original: string): Kind => ({
  // A phone's keypad for decimals has no minus sign.
  inputMode: original.startsWith("-") ? "text" : "decimal",
  show: (code) => (NUMBER.test(code) ? code : undefined),
  read(text) {
    // A Chinese keyboard may give full-width digits, and 。 for the point.
    const plain = text
      .normalize("NFKC")
      .replace("。", ".")
      .trim()
      .replace(/^(-?)0+(?=\d)/, "$1");
    return NUMBER.test(plain) ? plain : undefined;
  },
  complaint: "请填一个数，例如 3 或 0.25。",
});

/** A text needs no quotes, and `null` is no text. */
function textKind({ type, value, beside }: Parameter): Kind {
  const mayBeEmpty = type === "string" || stringIn(value) === "";
  // Where the lesson has null, any kind of value may be meant, unless its type or an example says a text.
  const isOpen = value === "null" && !(type ? /^string *\| *null$/.test(type) : /如 *"/.test(beside));
  const isCode = (text: string) =>
    text === "null" || (isOpen && (NUMBER.test(text) || /^(true|false|[[{].*)$/.test(text)));
  const unquoted = (text: string) => /^["'“‘](.*)["'”’]$/.exec(text)?.[1];
  return {
    show(code) {
      const text = stringIn(code);
      if (text === undefined) return isCode(code) ? code : undefined;
      const isPlain =
        !isCode(text) && text === text.trim() && unquoted(text) === undefined && (text || mayBeEmpty);
      return isPlain ? text : `"${text}"`;
    },
    read(typed) {
      const text = typed.trim();
      if (!text && !mayBeEmpty) return "null";
      if (isCode(text)) return CODE.read(text);
      return JSON.stringify(unquoted(text) ?? text);
    },
    complaint: CODE.complaint,
  };
}

function kindOfOriginal(original: Parameter): Kind {
  const { type, value } = original;
  const union = type.split("|").map((one) => one.trim());
  const isUnion = union.length > 1 && union.every((one) => stringIn(one) !== undefined || NUMBER.test(one));
  const choices = isUnion ? union : /^(true|false)$/.test(value) ? ["true", "false"] : undefined;
  if (choices) return { ...CODE, choices, show: (code) => (choices.includes(code) ? code : undefined) };
  if (NUMBER.test(value)) return numberKind(value);
  if (textsIn(value) && /^(|(readonly )?string\[\])$/.test(type)) return TEXTS;
  return value === "null" || stringIn(value) !== undefined ? textKind(original) : CODE;
}

/** The kind that the lesson's own value suggests, unless the reader has since written something else in the code. */
export function kindOf(current: Parameter, original = current): Kind {
  const kind = kindOfOriginal(original);
  return kind.show(current.value) === undefined ? CODE : kind;
}

/** A value as its field or its menu shows it. */
export function shownAs(kind: Kind, code: string): string {
  return (kind.choices ? stringIn(code) : kind.show(code)) ?? code;
}

/** The code for what stands in a field, if there is any. The lesson's own value comes back as it was written. */
export function codeFor(kind: Kind, typed: string, original: Parameter | undefined): string | undefined {
  if (original && typed === shownAs(kind, original.value)) return original.value;
  return kind.choices?.find((one) => shownAs(kind, one) === typed) ?? kind.read(typed);
}
