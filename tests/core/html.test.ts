import { expect, test } from "vitest";
import { html, trusted } from "../../lib/core/html";

test("a value stays text in an element and in an attribute, however deep it is nested", () => {
  const text = '"><b>&';
  const items = [text, 0].map((item) => html`<li title="${item}">${[item]}</li>`);
  expect(String(html`<ul>${items}</ul>`)).toBe(
    '<ul><li title="&quot;&gt;&lt;b&gt;&amp;">&quot;&gt;&lt;b&gt;&amp;</li><li title="0">0</li></ul>',
  );
});

test("false and undefined are nothing, and trusted markup is left as it is", () => {
  expect(String(html`${false}${undefined}${trusted("<br>")}`)).toBe("<br>");
});
