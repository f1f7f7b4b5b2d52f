/** The pages that each edition has beside its lessons. */
export const INDEX = "index";
export const COURSE = "course";

/** The last part of a path or URL. */
export function baseName(file: string): string {
  return file.split(/[\\/]/).at(-1)!;
}

/** A notebook's handout, without the extension. It keeps clear of the edition's own pages. */
export function handoutName(notebookFile: string): string {
  const name = baseName(notebookFile).replace(/\.ipynb$/i, "");
  return [INDEX, COURSE].includes(name.toLowerCase()) ? `${name}-notebook` : name;
}

export function pageUrl(name: string, anchor?: string): string {
  return `${encodeURIComponent(name)}.html${anchor ? anchorUrl(anchor) : ""}`;
}

export function anchorUrl(id: string): string {
  return `#${encodeURIComponent(id)}`;
}
