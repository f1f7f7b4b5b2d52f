/** Undoes the export's `pack`. */
import { gunzipSync, strFromU8 } from "fflate";

export function unpack(packed: string): Uint8Array<ArrayBuffer> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return gunzipSync(bytes) as Uint8Array<ArrayBuffer>;
}

export function unpackText(packed: string): string {
  return strFromU8(unpack(packed));
}
