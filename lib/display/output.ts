import { getHost, type MimeBundle } from "../core/host";
import type { Html } from "../core/html";
import { fenceMaths } from "./escape";

/** The one way for HTML to become an output. `text` says the same where there is no page. */
export function htmlBundle(markup: Html, text: string): MimeBundle {
  return { "text/html": fenceMaths(String(markup)), "text/plain": text };
}

/** Shows an output under the running cell. In a plain Node script it prints the output's text. */
export function show(bundle: MimeBundle): void {
  const host = getHost();
  if (host) host.send(bundle);
  else console.log(bundle["text/plain"]);
}
