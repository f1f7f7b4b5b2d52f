import { strToU8, zipSync } from "fflate";
import type { Notebook } from "../../../lesson/notebook";
import { formatNotebook } from "../../../lesson/json";

/** A notebook as an .ipynb file or, with `companions`, as a zip in which its relative paths hold. */
export function packNotebook(
  notebook: Notebook,
  name: string,
  companions?: [string, Uint8Array][],
): BlobPart {
  const text = formatNotebook(notebook);
  if (!companions) return text;
  const depth = Math.max(0, ...companions.map(([path]) => path.split("../").length - 1));
  const folder = Array<string>(depth).fill("notebooks");
  const place = (path: string): string => {
    const steps = path.split("/");
    const up = steps.filter((step) => step === "..").length;
    return [...folder.slice(up), ...steps.slice(up)].join("/");
  };
  const files = [...companions, [`${name}.ipynb`, strToU8(text)] as const];
  return zipSync(
    Object.fromEntries(files.map(([path, bytes]) => [place(path), bytes])),
  ) as Uint8Array<ArrayBuffer>;
}
