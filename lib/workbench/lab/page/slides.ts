/** Opens a notebook's slides in a new tab, made from the notebook as it stands, saved or not. */
import { LAB_SLIDES_KEY } from "../slides-key";
import type { NotebookPanel, ServerConnection } from "./jupyterlab";

export async function openSlides({ context }: NotebookPanel, server: ServerConnection): Promise<void> {
  // A browser opens a tab only straight after a click.
  const tab = open();
  if (!tab) return alert("浏览器拦下了新窗口。请允许这个网站弹出窗口，再点一次“放映”。");
  tab.document.title = "放映";
  const note = tab.document.body.appendChild(tab.document.createElement("p"));
  note.style.cssText = "margin:3em;font:20px/1.7 sans-serif;white-space:pre-wrap";
  note.textContent = "正在生成幻灯片……";
  try {
    const settings = server.makeSettings();
    const url = `${settings.baseUrl}evalbook/slides/${context.localPath.split("/").map(encodeURIComponent).join("/")}`;
    const body = JSON.stringify(context.model.toJSON());
    const response = await server.makeRequest(url, { method: "POST", body }, settings);
    if (response.status === 404)
      throw new Error("这个 Jupyter 服务器没有加载 evalbook 的扩展，请重新启动它。");
    if (!response.ok) throw new Error((await response.text()) || response.statusText);
    const page = new Blob([await response.blob()], { type: "text/html" });
    for (const key of Object.keys(localStorage))
      if (key.startsWith(LAB_SLIDES_KEY)) localStorage.removeItem(key);
    tab.location.replace(`${URL.createObjectURL(page)}#slides`);
  } catch (error) {
    note.textContent = `没有生成幻灯片。\n${(error as Error).message}`;
  }
}
