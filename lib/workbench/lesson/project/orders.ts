/**
 * The final project's synthetic orders. Students have two of the tables and may read this file, so every draw comes
 * from a cipher: `createRandom` has 32 bits of seed, and its state can be worked out from its draws.
 * A secret must give the same tables for as long as its version is read.
 */
import { createCipheriv, createHmac } from "node:crypto";

export const HISTORY = "orders-history.csv";
export const NEW_ROWS = "orders-new.csv";
export const LABELS = "orders-new-labels.csv";

const [ORDERS, COPIES] = [8000, 1000];
export const NEW_ORDERS = 3000;

const COLUMNS = "编号,顾客,年龄,身高,体重,渠道,品类,价格,折扣,商品评分,浏览分钟,客服会话数";
const KINDS = ["上衣", "裤子", "裙子", "外套"];
/** How much of a return no column tells: the customer's own habit, and chance. */
const [HABIT, CHANCE] = [0.95, 0.3];

export interface Term {
  /** Begins every new row's 编号. It tells one secret from another, and nothing of either. */
  name: string;
  /** The three tables, as CSV, by their file names. */
  tables: Map<string, string>;
}

const keyFor = (secret: string, purpose: string) => createHmac("sha256", secret).update(purpose).digest();

/** Draws from AES-256 in counter mode. */
function drawsFrom(key: Buffer) {
  const cipher = createCipheriv("aes-256-ctr", key, Buffer.alloc(16));
  const uniform = () => (cipher.update(Buffer.alloc(6)).readUIntBE(0, 6) + 0.5) / 2 ** 48;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const below = (count: number) => Math.floor(uniform() * count);
  return { uniform, normal, below };
}

const times = <T>(count: number, make: (i: number) => T): T[] =>
  Array.from({ length: count }, (_, i) => make(i));

/** With a byte order mark, for Excel and WPS. */
const csv = (head: string, rows: unknown[][]) => `\uFEFF${[head, ...rows].join("\n")}\n`;

export function makeTerm(secret: string): Term {
  const name = `T${keyFor(secret, "name").toString("hex", 0, 4)}`;
  const { uniform, normal, below } = drawsFrom(keyFor(secret, "orders"));

  // Each term has its own rule and its own best accuracy, so last term's model and interval are of no use.
  const drawn = times(7, () => (below(2) ? 1 : -1) * (0.5 + uniform()));
  const weights = drawn.map((weight) => weight / Math.hypot(...drawn));
  const bestLive = 0.68 + 0.13 * uniform();
  const best = { 直播: bestLive, 搜索: bestLive + 0.18 };

  const newCustomer = () => ({ traits: times(3, normal), habit: normal() });

  function newOrder({ traits, habit }: ReturnType<typeof newCustomer>, channel: keyof typeof best) {
    const causes = [...traits, ...times(4, normal)];
    const [age, height, weight, price, discount, rating, minutes] = causes;
    const signal = causes.reduce((sum, cause, i) => sum + weights[i] * cause, 0);
    // The sign of the signal is then right for the share `best` of orders.
    const strength = Math.tan(Math.PI * (best[channel] - 0.5)) * Math.hypot(HABIT, CHANCE);
    const isReturned = strength * signal + HABIT * habit + CHANCE * normal() > 0;
    const cells = [
      Math.max(16, Math.round(36 + 7 * age)),
      Math.round(163 + 6 * height),
      (57 + 6 * weight).toFixed(1),
      channel,
      KINDS[below(KINDS.length)],
      Math.max(19, Math.round(220 + 60 * price)),
      Math.min(1, 0.75 + 0.08 * discount).toFixed(2),
      Math.min(5, 4.2 + 0.25 * rating).toFixed(1),
      Math.max(0.1, 9 + 2.5 * minutes).toFixed(1),
    ];
    return { cells, label: Number(isReturned) };
  }

  const history: unknown[][] = [];
  for (let number = 1; history.length < ORDERS; number++) {
    const customer = newCustomer();
    for (let left = 1 + below(7); left > 0 && history.length < ORDERS; left--) {
      const { cells, label } = newOrder(customer, uniform() < 0.3 ? "直播" : "搜索");
      // Most of these come after the return.
      const chats = uniform() < (label ? 0.9 : 0.08) ? 1 + below(label ? 4 : 2) : 0;
      history.push([`C${number}`, ...cells, chats, label]);
    }
  }
  history.push(...times(COPIES, () => history[below(ORDERS)]));
  const shuffled = history.map((row) => ({ row, place: uniform() })).sort((a, b) => a.place - b.place);
  const fresh = times(NEW_ORDERS, () => newOrder(newCustomer(), "直播"));

  const old = shuffled.map(({ row }, i) => [`H-${i + 1}`, ...row]);
  const rows = fresh.map(({ cells }, i) => [`${name}-${i + 1}`, `C${ORDERS + i + 1}`, ...cells, 0]);
  const labels = fresh.map(({ label }, i) => [rows[i][0], label]);
  const tables = new Map([
    [HISTORY, csv(`${COLUMNS},退货`, old)],
    [NEW_ROWS, csv(COLUMNS, rows)],
    [LABELS, csv("编号,退货", labels)],
  ]);
  return { name, tables };
}
