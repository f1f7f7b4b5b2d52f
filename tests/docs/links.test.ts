import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { shippedFiles } from "../../lib/workbench/setup/shipped";
import { listFiles } from "../../lib/workbench/system/files.mjs";
import { packageRoot } from "../../lib/workbench/system/paths.mjs";

const parse = (text: string) => new MarkdownIt().parse(text, {});

/** The headings' anchors, as GitHub makes them. */
function anchorsOf(text: string): string[] {
  const headings = parse(text).filter((_, i, all) => all[i - 1]?.type === "heading_open");
  return headings.map(({ content }) =>
    content
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

/** The links and pictures of some pages that lead to no file or heading. `read` gives nothing for a missing file. */
function deadLinks(pages: string[], read: (file: string) => string | undefined): string[] {
  return pages.flatMap((page) =>
    parse(read(page)!)
      .flatMap(({ children }) => children ?? [])
      .flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? [])
      .map((link) => decodeURI(String(link)))
      .filter((link) => {
        if (/^https?:/.test(link)) return false;
        const [file, anchor] = link.split("#");
        const text = read(file ? path.posix.join(page, "..", file) : page);
        return text === undefined || (anchor !== undefined && !anchorsOf(text).includes(anchor));
      })
      .map((link) => `${page}: ${link}`),
  );
}

const isPage = (file: string) => file.endsWith(".md");
const filesIn = (folder: string) =>
  listFiles(path.join(packageRoot, folder)).map((file) => `${folder}/${file}`);

function inCheckout(file: string): string | undefined {
  const place = path.join(packageRoot, file);
  return existsSync(place) ? readFileSync(place, "utf8") : undefined;
}

test("a link to a missing file or heading is found", () => {
  const pages: Record<string, string> = {
    "a.md": "# 上课, `now`\n[1](#上课-now) [2](a.md#gone) ![3](b.png)",
  };
  expect(deadLinks(["a.md"], (file) => pages[file])).toEqual(["a.md: a.md#gone", "a.md: b.png"]);
});

test("no link in the docs is dead", () => {
  const pages = ["README.md", "CHANGELOG.md", ...filesIn("data"), ...filesIn("docs")].filter(isPage);
  expect(deadLinks(pages, inCheckout)).toEqual([]);
});

test.each(["teacher", "student"] as const)(
  "a %s's working copy links to nothing that it lacks",
  (edition) => {
    const files = shippedFiles(edition);
    expect(deadLinks([...files.keys()].filter(isPage), (file) => files.get(file)?.toString())).toEqual([]);
  },
);

test("every page that the source or a lesson names is there", () => {
  const named = ["lib", "notebooks", "tests", "bench"]
    .flatMap(filesIn)
    .flatMap((file) => inCheckout(file)!.match(/\bdocs\/[\p{L}-]+\.md/gu) ?? []);
  expect(named).toContain("docs/setup.md");
  expect(named.filter((page) => inCheckout(page) === undefined)).toEqual([]);
});
