/** A browser may be shared, so a page starts blank, and asks before it shows the work that it holds. */
import { parseIdentity } from "../../../lesson/marks";
import type { Manifest } from "../../manifest";
import { add, addButton } from "../dom";
import { isEmpty } from "./edits";
import type { Store } from "./store";
import type { Toolbar } from "./toolbar";
import { hasUnreadable, type KeptWork, listWorks, signatureOf } from "./works";

const STARTED_BLANK = "这一页从空白开始。原来的内容没有删，重新打开这一页就能找回。";
const UNREADABLE =
  "浏览器里还存有这份讲义读不懂的修改，可能来自更新的版本。它们不会被覆盖，请用那份讲义打开。";

/** Enough for its owner to know it by, and too little to name them to a stranger. */
function describe({ edits, savedAt, isOtherCourses }: KeptWork): string {
  const { name, number } = parseIdentity(signatureOf(edits));
  const who = [
    name && `${Array.from(name)[0]}＊`,
    number.length > 3 && `学号尾号 ${number.slice(-2)}`,
  ].filter(Boolean);
  const format = { month: "long", day: "numeric", hour: "2-digit", minute: "2-digit" } as const;
  const when = savedAt ? new Date(savedAt).toLocaleString("zh-CN", format) : "旧版讲义存下的";
  return (
    [...(who.length > 0 ? who : ["未署名"]), when].join("，") + (isOtherCourses ? "，来自另一份讲义" : "")
  );
}

/** The key of the work that this tab showed until it was reloaded, just now. */
function keyBeforeReload(store: Store, name: string): string | undefined {
  try {
    const key = sessionStorage.getItem(name);
    addEventListener("pagehide", () => sessionStorage.setItem(name, store.key));
    const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    return (visit?.type === "reload" && key) || undefined;
  } catch {
    return undefined;
  }
}

export function askWhose(
  manifest: Manifest,
  store: Store,
  toolbar: Toolbar,
  open: (work: KeptWork) => void,
): void {
  if (hasUnreadable(manifest)) toolbar.notify("unreadable", UNREADABLE, toolbar.dismissal("unreadable"));
  const [latest, ...earlier] = listWorks(manifest).filter(({ edits }) => !isEmpty(edits));
  const shown = keyBeforeReload(store, `${manifest.key}/tab-1`);
  if (!latest) return;
  // A reload is no change of reader, but anyone's name or a choice between works is always asked about.
  if (shown && latest.key === shown && earlier.length === 0 && !signatureOf(latest.edits))
    return open(latest);

  const question = toolbar.notify(
    "whose",
    `这个浏览器里存着这一课上次做的内容（${describe(latest)}）。是你的吗？`,
  )!;
  question.classList.add("whose");
  const choose = (work: KeptWork) => () => {
    toolbar.notify("whose");
    open(work);
  };
  const buttons = add(question, "span", "notice-buttons");
  addButton(buttons, "继续", choose(latest), "primary");
  addButton(buttons, "不是我", () => toolbar.notify("whose", STARTED_BLANK, toolbar.dismissal("whose")));
  if (earlier.length === 0) return;
  const list = add(question, "span", "whose-earlier", "另外还有这些，是你的就点它：");
  for (const work of earlier) addButton(list, describe(work), choose(work), "link");
}
