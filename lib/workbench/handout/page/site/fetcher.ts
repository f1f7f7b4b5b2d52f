/** Fetches a site's parts, and tells the reader how that goes. A part that fails is waited for until a retry brings it. */
import { type Part, PARTS_FOLDER, type SitePlan } from "../../manifest";
import { add, addButton } from "../dom";

/** After so many milliseconds with nothing new, the reader may start again. A script tells of no progress. */
const SLOW = 20_000;
const FAILED =
  location.protocol === "file:"
    ? `缺少 ${PARTS_FOLDER} 文件夹里的文件。这一页不能单独拿走，请打开老师发的网址。`
    : "有一部分没能载入。请检查网络再重试；还不行，可能是网站更新了，请刷新。";

export class Fetcher {
  private readonly asked = new Map<Part, Promise<void>>();
  private readonly waiting = new Map<Part, { arrive(): void; hasFailed?: boolean }>();
  private readonly sign = add(document.body, "p", "fetching");
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly plan: SitePlan,
    private readonly nonce: string,
  ) {
    this.sign.setAttribute("role", "status");
    addEventListener("online", () => this.hasFailed && this.retry());
  }

  has(part: Part): boolean {
    return this.asked.has(part) && !this.waiting.has(part);
  }

  fetch(part: Part): Promise<void> {
    if (!this.asked.has(part)) {
      this.asked.set(part, new Promise((arrive) => this.waiting.set(part, { arrive })));
      this.request(part);
    }
    return this.asked.get(part)!;
  }

  private get hasFailed(): boolean {
    return Array.from(this.waiting.values()).some(({ hasFailed }) => hasFailed);
  }

  /** Every host serves a script, a local folder too. One that is cut short, or an error page, sets nothing. */
  private request(part: Part, query = ""): void {
    const script: HTMLScriptElement & { packed?: string } = document.createElement("script");
    script.onload = script.onerror = () => {
      script.remove();
      const waiting = this.waiting.get(part);
      if (!waiting) return;
      waiting.hasFailed = !script.packed;
      if (script.packed) {
        const holder = { type: "text/plain", id: `part-${part}`, textContent: script.packed };
        document.body.append(Object.assign(document.createElement("script"), holder));
        this.waiting.delete(part);
        waiting.arrive();
      }
      this.show();
    };
    script.setAttribute("nonce", this.nonce);
    script.src = this.plan.parts[part].file + query;
    document.head.append(script);
    this.show();
  }

  private retry(): void {
    for (const [part, waiting] of this.waiting) {
      waiting.hasFailed = false;
      // Past a bad copy in a cache.
      this.request(part, `?${Date.now()}`);
    }
  }

  private show(isSlow = false): void {
    const { sign, hasFailed } = this;
    const bytes = Array.from(this.waiting.keys()).reduce((sum, part) => sum + this.plan.parts[part].size, 0);
    const rest = `还差 ${Math.max(0.1, bytes / 1e6).toFixed(1)} MB……`;
    sign.hidden = this.waiting.size === 0;
    sign.classList.toggle("failed", hasFailed);
    sign.textContent = hasFailed ? FAILED : `${isSlow ? "网络很慢，仍在载入" : "正在载入"}，${rest}`;
    if (hasFailed || isSlow) addButton(sign, "重试", () => this.retry());
    // A page with work that is not stored asks before it goes.
    if (hasFailed) addButton(sign, "刷新", () => location.reload());
    clearTimeout(this.timer);
    if (!isSlow) this.timer = setTimeout(() => this.show(true), SLOW);
  }
}
