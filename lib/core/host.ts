/**
 * The contract between the library and the kernel. The kernel installs a `Host` on `globalThis`, where it
 * outlives a reload of the library. A plain Node script has none, and everything still works.
 */

/** One output in several formats, keyed by mime type. */
export type MimeBundle = Record<string, unknown>;

/** Turns a cell's last value into outputs, or gives undefined to leave it to the kernel. */
export type Presenter = (value: unknown) => MimeBundle[] | undefined;

/** How far a long piece of work has come. */
export interface Progress {
  label: string;
  /** From 0 to 1; undefined where the size of the work is unknown. */
  fraction?: number;
  secondsLeft?: number;
}

export interface Host {
  /** Shows an output under the running cell. */
  send(bundle: MimeBundle): void;
  /** Shows or moves the running cell's progress bar; undefined removes it. The caller throttles. */
  progress(state: Progress | undefined): void;
  /** Aborted when the running cell is interrupted. Each cell has its own. */
  readonly signal: AbortSignal;
  /** A line of Chinese on a common slip, for an error that is caught and so never reaches the host. */
  hintOn?(thrown: unknown): string | undefined;
  /** Set by the library when it is imported. */
  presenter?: Presenter;
}

export const PLOTLY_MIME = "application/vnd.plotly.v1+json";
export const CLAIM_MIME = "application/vnd.evalbook.claim+json";

/** The value stored under `CLAIM_MIME`. */
export interface Claim {
  text: string;
  holds: boolean;
  /** Of a claim that does not hold: what happened instead, and why. */
  otherwise?: string;
  /** A check's worth, where it is not 1. */
  points?: number;
}

/** What some claims are worth together. Tenths add up as they do on paper. */
export function pointsOf(claims: readonly Pick<Claim, "points">[]): number {
  return Number(claims.reduce((sum, { points = 1 }) => sum + points, 0).toFixed(6));
}

/** The name of the error for a parameter out of range. The fault is not where it is thrown, so no code is shown. */
export const PARAMETER_ERROR = "参数有误";

/**
 * Progress travels as an `update_display_data` message, with `{ progress: Progress | null }` under this type.
 * The display that it updates was never shown, so a client stores nothing and has nothing to complain of.
 */
export const PROGRESS_MIME = "application/vnd.evalbook.progress+json";

const KEY = Symbol.for("evalbook.host");
const registry = globalThis as { [KEY]?: Host };

export function getHost(): Host | undefined {
  return registry[KEY];
}

export function setHost(host: Host | undefined): void {
  registry[KEY] = host;
}

/** What the library reads when it runs in a browser, where it has no disk and makes no request. */
export interface Resources {
  /** The bytes of tfjs-backend-wasm-simd.wasm. It is called when tfjs is first needed. */
  wasm(): Uint8Array | Promise<Uint8Array>;
  /** The texts of the course's data sets, by their names in data/, such as "iris.json". */
  data: Record<string, string>;
  /** What `readTable` can open, by the path that a cell gives. The host may add a file at any time. */
  files: Map<string, Uint8Array | Blob>;
}

const RESOURCES = Symbol.for("evalbook.resources");
const given = globalThis as { [RESOURCES]?: Resources };

export function getResources(): Resources | undefined {
  return given[RESOURCES];
}

export function setResources(resources: Resources): void {
  given[RESOURCES] = resources;
}
