/** Each place that shows text reads some characters as markup. These functions keep text as text. */

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
const entity = (character: string): string => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`;

/** JupyterLab looks for formulas in the finished page, but never across the edge of an element. */
export function fenceMaths(markup: string): string {
  return markup.replace(/(<[^>]*>)|[$\\]/g, (mark, tag?: string) => tag ?? `<span>${entity(mark)}</span>`);
}

export function escapeMarkdown(text: string): string {
  return fenceMaths(text.replace(/\s*[\r\n]\s*/g, " ").replace(/[&<>`*_~|#![\]]/g, entity));
}

/** For plotly, which reads a few HTML tags in labels. A line break becomes one. */
export function escapeLabel(text: string): string {
  return text.replace(/[&<>]/g, entity).replace(/\n/g, "<br>");
}

/** For a label inside a plotly template, where `%{x}` is markup too. */
export function escapeTemplate(text: string): string {
  return escapeLabel(text).replace(/%/g, entity);
}
