// One character beyond Latin-1 doubles the memory that a script's text takes, for as long as the script lives.

/** With these options, esbuild leaves such characters only in regular expressions and comments. */
export const ASCII = /** @type {const} */ ({ charset: "ascii", supported: { "template-literal": false } });

/**
 * Escapes the rest. In a regular expression, a backslash before such a character means nothing.
 * @param {string} code
 */
export function toAscii(code) {
  return code.replace(/\\\\|\\?([\u0080-\uffff])/g, (pair, /** @type {string | undefined} */ one) =>
    one ? `\\u${one.charCodeAt(0).toString(16).padStart(4, "0")}` : pair,
  );
}
