// `npm run bench`: prints the Markdown tables of docs/performance.md. Progress goes to stderr.
import os from "node:os";
import { Command, InvalidArgumentError, Option } from "commander";
import { run } from "../lib/workbench/system/programs.mjs";
import { fail, say } from "../lib/workbench/system/report.mjs";
import { audit } from "./audit.mjs";
import { CASES } from "./cases.mjs";
import { compare } from "./compare.mjs";
import { comparisonRates } from "./comparisons.mjs";
import { contaminationCost, contaminationRates } from "./contamination.mjs";
import { curves } from "./curves.mjs";
import { handouts } from "./handouts.mjs";
import { slides } from "./slides.mjs";
import { marking } from "./marking.mjs";
import { formatBytes, formatSeconds, ourSide, printTable, runForJson } from "./measure.mjs";
import { project } from "./project.mjs";
import { reading } from "./reading.mjs";
import { release } from "./release.mjs";
import { resultsCost, resultsRates } from "./results.mjs";
import { SCALING } from "./scaling.mjs";
import { similar } from "./similar.mjs";
import { verdictAmounts, verdictCost, verdictRates } from "./verdict.mjs";
import { firstStart, lessons, startUp } from "./waiting.mjs";

/** @typedef {import("./measure.mjs").Plan} Plan */

/** @param {Plan} plan */
async function scaling({ backends }) {
  const rows = [["Work", "Reviews", ...backends]];
  for (const [name, { title, sizes }] of Object.entries(SCALING)) {
    say(`${title} …`);
    for (const size of sizes) {
      const row = [size === sizes[0] ? title : "", size.toLocaleString("en-US")];
      for (const backend of backends) {
        const { seconds, peakBytes } = await runForJson(...ourSide(backend, "scaling", name, size));
        row.push(`${formatSeconds(seconds)}, ${formatBytes(peakBytes)}`);
      }
      rows.push(row);
    }
  }
  printTable("Growth: time and peak memory of one run", rows);
}

/** @type {Record<string, (plan: Plan) => Promise<void>>} The parts that print tables of their own. */
const SECTIONS = {
  scaling,
  reading,
  audit,
  "verdict-amounts": verdictAmounts,
  "verdict-cost": verdictCost,
  "verdict-rates": verdictRates,
  "results-cost": resultsCost,
  "results-rates": resultsRates,
  "comparison-rates": comparisonRates,
  "contamination-cost": contaminationCost,
  "contamination-rates": contaminationRates,
  curves,
  "first-start": firstStart,
  "start-up": startUp,
  lessons,
  release,
  handouts,
  slides,
  marking,
  similar,
  project,
};
const NAMES = [...Object.keys(CASES), ...Object.keys(SECTIONS)];

/** Both backends, or wasm alone where the native one can't be had. */
async function availableBackends() {
  const probe = "require('./dist').loadTf().then((tf) => console.log('backend', tf.getBackend()))";
  const output = await run([process.execPath, "-e", probe], { env: { EVALBOOK_BACKEND: undefined } });
  if (output.includes("backend tensorflow")) return ["tensorflow", "wasm"];
  say("The native backend is not set up (see `node evalbook.mjs doctor`), so only wasm is measured.");
  return ["wasm"];
}

/** @param {string} text */
function parseRepeats(text) {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Use a whole number of at least 1.");
}

new Command("npm run bench --")
  .description("Times evalbook beside scikit-learn. EVALBOOK_BENCH_PYTHON names a Python that has it.")
  .argument("[names...]", `what to run, by default all of: ${NAMES.join(", ")}`)
  .option("--repeats <n>", "timed runs of each side of a case, and of each wait", parseRepeats, 7)
  .option(
    "--lessons <numbers>",
    "for release, handouts and slides, only these lessons, such as 02,11",
    (text) => text.split(","),
  )
  .option("--against <commit>", "for release, the commit to compare with", "05ab234")
  .addOption(new Option("--backend <name>", "only this tfjs backend").choices(["tensorflow", "wasm"]))
  .action(async (/** @type {string[]} */ asked, { repeats, backend, lessons, against }) => {
    const unknown = asked.find((name) => !NAMES.includes(name));
    if (unknown) throw new Error(`There is no benchmark "${unknown}". They are ${NAMES.join(", ")}.`);
    const chosen = (/** @type {string} */ name) => asked.length === 0 || asked.includes(name);
    const backends = backend ? [backend] : await availableBackends();
    const plan = { backends, repeats, lessons, against, names: Object.keys(CASES).filter(chosen) };

    const machine = `${os.cpus()[0]?.model}, ${os.availableParallelism()} cores, ${Math.round(os.totalmem() / 2 ** 30)} GB`;
    console.log(`Measured on ${machine}, ${os.type()} ${os.arch()}, Node ${process.versions.node}.`);
    if (plan.names.length > 0) await compare(plan);
    for (const [name, section] of Object.entries(SECTIONS)) if (chosen(name)) await section(plan);
  })
  .parseAsync()
  .catch(fail);
