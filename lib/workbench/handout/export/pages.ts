/** The three kinds of page: a lesson, the whole course, and the index. */
import { type Article, PAGE_PART, type Resolve } from "./article";
import { renderDocument } from "./document";
import { type Shelf, siteName } from "./site";
import type { Edition } from "../../lesson/lesson";
import { html, type Html, trusted } from "../../../core/html";
import { anchorUrl, COURSE, pageUrl } from "../names";

const [START, END] = ["<!--lesson-->", "<!--/lesson-->"];
const ON_A_SITE = "点开一课就能阅读、运行和做练习。你的修改只存在这个浏览器里，交作业要点“下载笔记本”。";

/** The article in what `lessonPage` made; undefined for any other text. */
export function articleIn(page: string): Html | undefined {
  const [start, end] = [page.indexOf(START), page.lastIndexOf(END)];
  return start >= 0 && end > start ? trusted(page.slice(start + START.length, end)) : undefined;
}

/** A tool is one form, and has no sections to list. */
function sectionList(
  { headings, isTool }: Article,
  url: (id: string) => string,
  deepest = 3,
): Html | undefined {
  if (isTool) return undefined;
  const items = headings
    .filter(({ level }) => level <= deepest)
    .map(
      ({ id, level, content }) => html`<li class="level-${level}"><a href="${url(id)}">${content}</a></li>`,
    );
  return items.length > 0 ? html`<ol class="sections">${items}</ol>` : undefined;
}

function lessonList(articles: Article[], url: (article: Article, id?: string) => string): Html {
  const items = articles.map((article) => {
    const sections = sectionList(article, (id) => url(article, id), 2);
    return html`<li><a href="${url(article)}">${article.isTool && "工具　"}${article.titleHtml}</a>${sections}</li>\n`;
  });
  return html`<ol class="lessons">${items}</ol>`;
}

function teacherOf([{ course }]: Article[]): Html | undefined {
  return course?.teacher ? html`<p class="lead">${course.teacher}</p>` : undefined;
}

function pager(before: Article | undefined, after: Article | undefined): Html | undefined {
  const link = (article: Article | undefined, rel: string, label: string) =>
    article &&
    html`<a rel="${rel}" href="${pageUrl(article.name)}"><small>${label}</small>${article.titleHtml}</a>`;
  const links = [link(before, "prev", "← 上一课"), link(after, "next", "下一课 →")];
  return (before ?? after) && html`<nav class="pager">${links}</nav>`;
}

/** One lesson. `folder` has the lessons that lie beside it, itself included; without it, it stands alone. */
export function lessonPage(article: Article, edition: Edition, folder?: Article[], site?: Shelf): string {
  const resolve: Resolve = (notebook, anchor) => {
    const name = site ? siteName(notebook) : notebook;
    return folder?.some((other) => other.name === name) ? pageUrl(name, anchor) : undefined;
  };
  const contents = sectionList(article, anchorUrl);
  const afterTitle =
    contents && html`<details class="contents ${PAGE_PART}"><summary>本课目录</summary>${contents}</details>`;
  const lessons = article.isTool ? [] : (folder ?? []).filter(({ isTool }) => !isTool);
  const place = lessons.indexOf(article);
  return renderDocument({
    title: [article.title, article.course?.title].filter(Boolean).join(" · "),
    edition,
    hasIndex: folder !== undefined,
    parts: article.parts,
    site,
    sidebar: contents && html`<p>本课目录</p>${contents}`,
    main: [
      trusted(START),
      article.toHtml(resolve, { afterTitle }),
      trusted(END),
      pager(lessons[place - 1], lessons[place + 1]),
    ],
  });
}

/** Every lesson in one file. */
export function coursePage(articles: Article[], edition: Edition, title: string): string {
  const prefixOf = (article: Article): string => `lesson-${articles.indexOf(article)}-`;
  const url = (article: Article, id = ""): string =>
    anchorUrl(prefixOf(article) + (article.ids.has(id) ? id : ""));
  const resolve: Resolve = (name, anchor) => {
    const target = articles.find((article) => article.name === name);
    return target && url(target, anchor);
  };
  const contents = lessonList(articles, url);
  const main = [
    html`<h1 id="contents">${title}</h1>${teacherOf(articles)}<nav class="overview" aria-label="目录">${contents}</nav>`,
    ...articles.map((article) => article.toHtml(resolve, { prefix: prefixOf(article) })),
    html`<a class="to-contents" href="#contents">目录</a>`,
  ];
  // What several lessons need has one name, and so is carried once.
  const parts = new Map(articles.flatMap((article) => [...(article.parts ?? [])]));
  return renderDocument({ title, edition, sidebar: html`<p>目录</p>${contents}`, main, parts });
}

export function indexPage(articles: Article[], edition: Edition, title: string, site?: Shelf): string {
  const main = [
    html`<h1>${title}</h1>${teacherOf(articles)}`,
    site
      ? html`<p class="lead">${ON_A_SITE}</p>`
      : html`<p class="lead">每一课都是一个文件，保存后不联网也能阅读。也可以打开<a href="${pageUrl(COURSE)}">全部课程的合订本</a>。</p>`,
    html`<nav class="overview" aria-label="目录">${lessonList(articles, ({ name }, id) => pageUrl(name, id))}</nav>`,
  ];
  return renderDocument({ title, edition, main, site });
}
