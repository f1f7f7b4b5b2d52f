import { describe, warn } from "../core/errors";
import { type Claim, CLAIM_MIME } from "../core/host";
import { escapeHtml } from "./escape";
import { show } from "./output";

const FAILED = "在当前参数下不成立";

/**
 * Shows a conclusion with ✓ when it holds, and with ✗ when it does not. It never throws, since breaking a
 * claim is part of a class; a failed claim does fail `evalbook run`.
 *
 * @example
 * claim("鸢尾花数据有 150 个样本", loadIris().X.length === 150);
 */
export function claim(text: string, holds: boolean): void {
  if (typeof holds !== "boolean") {
    warn("claim", `the condition is ${describe(holds)}, not true or false, so the claim counts as failed.`);
  }
  const result: Claim = { text: String(text), holds: holds === true };
  const mark = result.holds ? "✓" : "✗";
  const verdict = result.holds ? "" : `（${FAILED}）`;
  show({
    [CLAIM_MIME]: result,
    "text/html":
      `<div class="evalbook-claim evalbook-${result.holds ? "holds" : "fails"}">` +
      `<strong class="evalbook-mark">${mark}</strong> <span>${escapeHtml(result.text)}` +
      `${verdict && `<strong>${verdict}</strong>`}</span></div>`,
    "text/plain": `${mark} ${result.text}${verdict}`,
  });
}
