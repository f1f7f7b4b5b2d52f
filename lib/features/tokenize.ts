// Scripts are listed by code point. \p{…}, normalize() and Intl.Segmenter change with Node's version.

/** Han characters and kana: written without spaces, so each character is a token. */
const CHARACTER =
  "\\u3007\\u3041-\\u3096\\u30a1-\\u30fa\\u3400-\\u4dbf\\u4e00-\\u9fff\\uf900-\\ufaff\\u{20000}-\\u{3ffff}";

/** Digits, the Latin, Greek, Cyrillic, Hebrew, Arabic and Hangul letters, and accents. */
const LETTER =
  "0-9a-z\\u00df-\\u00f6\\u00f8-\\u02af\\u0386-\\u0481\\u048a-\\u052f\\u05d0-\\u05ea\\u0620-\\u0669" +
  "\\u1e00-\\u1eff\\uac00-\\ud7a3";
const WORD = `[${LETTER}][\\u0300-\\u036f${LETTER}]*`;

const TOKEN = new RegExp(`[${CHARACTER}]|${WORD}(?:'${WORD})*`, "gu");
const IS_CHARACTER = new RegExp(`^[${CHARACTER}]`, "u");
const FULL_WIDTH = /[\uff01-\uff5e]/g;
const CASED = /[A-Z\u00c0-\u024f\u0386-\u052f\u1e00-\u1eff]+/g;

/** Lower case, with full-width letters and digits (Ａ, １) and the curly apostrophe in their ASCII forms. */
function fold(text: string): string {
  return text
    .replace(FULL_WIDTH, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replaceAll("\u2019", "'")
    .replace(CASED, (letters) => letters.toLowerCase());
}

/** The words of a text, and its Chinese characters one by one. Punctuation and symbols are dropped. */
export function tokenize(text: string): string[] {
  return fold(text).match(TOKEN) ?? [];
}

/** Neighbouring tokens as they are written: "not good", "不好". */
export function joinTokens(tokens: readonly string[]): string {
  let term = tokens[0];
  for (let i = 1; i < tokens.length; i++) {
    const tight = IS_CHARACTER.test(tokens[i - 1]) && IS_CHARACTER.test(tokens[i]);
    term += tight ? tokens[i] : ` ${tokens[i]}`;
  }
  return term;
}
