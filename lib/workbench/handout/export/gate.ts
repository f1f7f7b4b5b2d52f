/** Whether a browser may take a reader's work, and what it says if not. The page's controls wait for `can-run`. */
import { html, type Html } from "../../../core/html";
import { FLOOR } from "../../build/floor.mjs";

/** A module with one function, which gives a vector. */
const SIMD = "0,97,115,109,1,0,0,0,1,5,1,96,0,1,123,3,2,1,0,10,8,1,6,0,65,0,253,15,11";

/** An expression for each feature, under its name in MDN's data. No browser below the floor has them all. */
export const GATE = {
  "api.Worker": "Worker",
  "api.structuredClone": "structuredClone",
  "api.CSSLayerBlockRule": "CSSLayerBlockRule",
  "javascript.builtins.Object.hasOwn": "Object.hasOwn",
  "javascript.builtins.Array.findLast": "[].findLast",
  "javascript.classes.static.initialization_blocks": 'Function("class A { static {} }")',
  "javascript.regular_expressions.lookbehind_assertion": 'RegExp("(?<=a)")',
  "webassembly.fixed-width-SIMD": `WebAssembly.validate(new Uint8Array([${SIMD}]))`,
};

/** Chooses among the notes below before they are painted. It is ES3, which every browser parses. */
export const CAN_RUN_SCRIPT =
  'document.documentElement.className = "too-old"; ' +
  `try { if (${Object.values(GATE).join(" && ")}) document.documentElement.className = "can-run"; } catch (error) {}`;

const TOO_OLD =
  `请换一个较新的浏览器（Chrome 或 Edge ${FLOOR.chrome}、Firefox ${FLOOR.firefox} 以上），或者换一台电脑。` +
  "在微信或 QQ 里，点右上角的“…”，选“用其他应用打开”或“在浏览器打开”。" +
  `iPhone 和 iPad 换浏览器没有用，系统要在 ${FLOOR.safari} 以上，并且没有开锁定模式。`;

const IN_PREVIEW =
  "iPhone 和 iPad 不运行文件里的程序：请向老师要这一课的网址，或者把文件发到电脑上打开。" +
  "安卓手机请在菜单里选“用其他应用打开”，再选浏览器。";

const WITHOUT_SCRIPT = {
  file: html`<strong>在这里只能阅读：不能运行、不能作答，图换成了文字。</strong>${IN_PREVIEW}`,
  site: html`<strong>这里没有运行脚本，只能看到这一页的开头。</strong>请允许这个网页运行 JavaScript，或者换一个浏览器。`,
};

/** One note for a page that runs no script, and one for a browser that fails the gate. */
export function cannotRunNote(isHosted = false): Html {
  return html`<p class="cannot-run without-script">${WITHOUT_SCRIPT[isHosted ? "site" : "file"]}</p>
<p class="cannot-run below-floor"><strong>这个浏览器太旧，只能阅读：不能运行，也不能作答。</strong>${TOO_OLD}</p>`;
}
