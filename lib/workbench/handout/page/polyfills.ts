/** What plotly and `drawFigure` call, and the browsers in older phones and chat apps lack. */

function supply(owner: object, name: string, value: unknown): void {
  if (!(name in owner)) Object.defineProperty(owner, name, { value, configurable: true, writable: true });
}

function at(this: ArrayLike<unknown>, index: number): unknown {
  return this[index < 0 ? index + this.length : index];
}

supply(window, "globalThis", window);
supply(Object, "hasOwn", (owner: object, key: string) => Object.prototype.hasOwnProperty.call(owner, key));
for (const owner of [Array, String, Object.getPrototypeOf(Uint8Array)]) supply(owner.prototype, "at", at);
supply(String.prototype, "replaceAll", function (this: string, pattern: string | RegExp, by: string) {
  return typeof pattern === "string" ? this.split(pattern).join(by) : this.replace(pattern, by);
});
// A handout follows the window's width by itself.
supply(
  window,
  "ResizeObserver",
  class {
    observe(): void {}
    disconnect(): void {}
  },
);
