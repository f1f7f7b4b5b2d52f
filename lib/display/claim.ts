import { describe, warn } from "../core/errors";
import { type Claim, CLAIM_MIME, type MimeBundle } from "../core/host";
import { html } from "../core/html";
import { checkOptions } from "../core/options";
import { htmlBundle, show } from "./output";

export interface ClaimOptions {
  /** Shown after a ✗: what happened instead, and why. */
  otherwise?: string;
}

/**
 * Shows a conclusion with ✓ when it holds, and with ✗ when it does not. It never throws, since breaking a
 * claim is part of a class; a failed claim does fail `evalbook run`.
 *
 * @example
 * claim("鸢尾花数据有 150 个样本", loadIris().X.length === 150);
 * const P = 10;
 * claim("重复多次，波动更小", P > 1, { otherwise: "只做一次，就没有什么可以平均的了。" });
 */
export function claim(text: string, holds: boolean, options: ClaimOptions = {}): void {
  checkOptions("claim", options, ["otherwise"]);
  if (typeof holds !== "boolean") {
    warn("claim", `the condition is ${describe(holds)}, not true or false, so the claim counts as failed.`);
  }
  const result: Claim = { text: String(text), holds: holds === true };
  if (!result.holds && options.otherwise) result.otherwise = String(options.otherwise);
  show(claimBundle(result, "在当前参数下不成立"));
}

/** A claim as an output. `failed` stands after the text of one that does not hold. */
export function claimBundle(result: Claim, failed: string): MimeBundle {
  const reason = result.otherwise ?? "";
  const mark = result.holds ? "✓" : "✗";
  const verdict = result.holds ? "" : `（${failed}）`;
  const words = [result.text, verdict && html`<strong>${verdict}</strong>`, reason && html`<br>${reason}`];
  const line = html`<strong class="evalbook-mark">${mark}</strong> <span>${words}</span>`;
  const box = html`<div class="evalbook-claim evalbook-${result.holds ? "holds" : "fails"}">${line}</div>`;
  return { [CLAIM_MIME]: result, ...htmlBundle(box, `${mark} ${result.text}${verdict}${reason}`) };
}
