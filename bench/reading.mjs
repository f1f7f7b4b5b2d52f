// readTable on CSV files near its limit. Each is read in a process of its own, for its peak memory.
import { closeSync, mkdtempSync, openSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { say } from "../lib/workbench/system/report.mjs";
import { lib } from "./library.mjs";
import { benchDir, formatBytes, formatSeconds, printTable, runForJson } from "./measure.mjs";

const BYTES = 197e6;

/**
 * Writes synthetic reviews as Excel would, with quotes and CRLF.
 * @param {string} file
 * @param {"zh" | "en"} language
 * @returns {number} The number of rows.
 */
function writeReviews(file, language) {
  const random = lib.createRandom(0);
  const { X, y } = lib.makeReviews({ n: 20_000, language, randomState: 0 });
  const line = () => {
    const i = random.randint(X.length);
    const day = `2024/${random.randint(1, 13)}/${random.randint(1, 29)}`;
    const [user, shop, price] = [random.randint(400_000), random.randint(30), random.normal(80, 20)];
    return `u${user},${day},s${shop},${price.toFixed(1)},"${X[i].replaceAll('"', '""')}",${y[i]}\r\n`;
  };
  const handle = openSync(file, "w");
  let [bytes, rows] = [writeSync(handle, "user,day,shop,price,text,label\r\n"), 0];
  for (; bytes < BYTES; rows += 1000) bytes += writeSync(handle, Array.from({ length: 1000 }, line).join(""));
  closeSync(handle);
  return rows;
}

export async function reading() {
  const rows = [["Language", "Rows", "Time", "CPU time", "Peak memory"]];
  const folder = mkdtempSync(path.join(tmpdir(), "evalbook-bench-"));
  try {
    for (const language of /** @type {const} */ (["zh", "en"])) {
      say(`Reading ${formatBytes(BYTES)} of reviews (${language}) …`);
      const file = path.join(folder, "reviews.csv");
      const written = writeReviews(file, language);
      const cost = await runForJson([process.execPath, path.join(benchDir, "reading-worker.mjs"), file]);
      if (cost.rows !== written) throw new Error(`readTable gave ${cost.rows} of ${written} rows.`);
      const figures = [
        formatSeconds(cost.seconds),
        formatSeconds(cost.cpuSeconds),
        formatBytes(cost.peakBytes),
      ];
      rows.push([language, written.toLocaleString("en-US"), ...figures]);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  printTable(`Reading a CSV file of ${formatBytes(BYTES)}: synthetic reviews in six columns`, rows);
}
