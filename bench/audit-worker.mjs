// `node audit-worker.mjs LANGUAGE SIZE`: audits that many reviews once, and prints the cost as JSON.
import { lib } from "./library.mjs";

const language = process.argv[2] === "zh" ? "zh" : "en";
const n = Number(process.argv[3]);
const random = lib.createRandom(0);
const { X, y } = lib.makeReviews({ n, language, randomState: 0 });

// One test row in a hundred is a training text with one wrong character.
const [nTrain, planted] = [0.8 * n, 0.002 * n];
for (let k = 0; k < planted; k++) {
  const at = random.randint(X[k].length);
  const wrong = language === "zh" ? String.fromCharCode(0x4e00 + random.randint(20_000)) : "q";
  X[n - 1 - k] = X[k].slice(0, at) + wrong + X[k].slice(at + 1);
  y[n - 1 - k] = y[k];
}
const columns = ["text", "label", "user", "day", "price", "shop"];
const rows = X.map((text, i) => [
  text,
  y[i],
  random.randint(n / 5),
  random.randint(365),
  random.normal(80, 20),
  `s${random.randint(30)}`,
]);
const [train, test] = [rows.slice(0, nTrain), rows.slice(nTrain)].map(
  (side) => new lib.DataFrame(side, { columns }),
);

const [start, cpuStart] = [performance.now(), process.cpuUsage()];
const { copyOf } = await lib.auditLeakage({
  train,
  test,
  label: "label",
  text: "text",
  group: "user",
  time: "day",
});
const { user, system } = process.cpuUsage(cpuStart);
console.log(
  JSON.stringify({
    seconds: (performance.now() - start) / 1000,
    cpuSeconds: (user + system) / 1e6,
    peakBytes: process.resourceUsage().maxRSS * 1024,
    found: lib.range(planted).filter((k) => copyOf[n - 1 - k] === copyOf[k]).length,
    planted,
  }),
);
