import { getHost, type MimeBundle } from "../core/host";

/** Shows an output under the running cell. In a plain Node script it prints the output's text. */
export function show(bundle: MimeBundle): void {
  const host = getHost();
  if (host) host.send(bundle);
  else console.log(bundle["text/plain"]);
}
