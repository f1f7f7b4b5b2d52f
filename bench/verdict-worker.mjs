// `node verdict-worker.mjs reviews|numbers SIZE`: evaluates such a table once, and prints the cost as JSON.
// Each needs every repair: it has a leaking column, users, days, and copies.
import { lib } from "./library.mjs";

const n = Number(process.argv[3]);
const random = lib.createRandom(0);

function reviews() {
  const { X, y } = lib.makeReviews({ n, language: "zh", randomState: 0 });
  return X.map((text, i) => ({ text, price: random.normal(80, 20), y: y[i] }));
}

function numbers() {
  return lib.range(n).map(() => {
    const values = lib.range(20).map(() => random.normal());
    const y = values[0] + values[1] + Math.exp(random.normal());
    return { ...Object.fromEntries(values.map((value, j) => [`x${j}`, value])), y };
  });
}

const hasText = process.argv[2] === "reviews";
const inputs = (hasText ? reviews() : numbers()).map((row) => ({ ...row, shop: `s${random.randint(30)}` }));
const rows = inputs.map((own, i) => {
  const row = i % 100 === 99 ? inputs[i - 1] : own;
  return { ...row, leak: 2 * row.y, user: random.randint(n / 5), day: random.randint(365) };
});
const data = new lib.DataFrame(rows);

const [start, cpuStart] = [performance.now(), process.cpuUsage()];
const roles = { label: "y", text: hasText ? "text" : null, group: "user", time: "day" };
const { verdict } = await lib.evaluateTable({ data, ...roles });
const { user, system } = process.cpuUsage(cpuStart);
console.log(
  JSON.stringify({
    seconds: (performance.now() - start) / 1000,
    cpuSeconds: (user + system) / 1e6,
    peakBytes: process.resourceUsage().maxRSS * 1024,
    verdict,
  }),
);
