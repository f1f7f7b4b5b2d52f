import { range } from "../../../core/statistics";
import { type AuditTable, showInput } from "../audit-table";
import type { Copies } from "../copies";
import { MAX_EXAMPLES, type Outcome, share } from "../report";

/** Test rows that are also in training: a model can score on them from memory. */
export function checkDuplicates(table: AuditTable, { exact, coincidences }: Copies): Outcome {
  const { nTrain, nTest, size, index, text, features } = table;
  if (!text && features.every(({ role }) => role === "id"))
    return { skipped: "没有可供比较的特征列或文本列。" };
  // A family's first row is a training row whenever it has one.
  const copied = range(nTrain, size).filter((row) => exact[row] < nTrain);
  const byChance = coincidences.flatMap((set) =>
    set[0] < nTrain ? set.filter((row) => row >= nTrain && exact[row] >= nTrain) : [],
  );
  const cause = text ? "文本很短或很常见" : "各列可取的值不多";
  const limits =
    byChance.length > 0
      ? [
          `有 ${byChance.length} 个测试样本与训练样本的输入相同，但${cause}，碰巧相同并不奇怪，无法判断是不是副本，没有算作重复。`,
        ]
      : [];
  if (copied.length === 0) return { limits };

  const originals = new Set(copied.map((row) => exact[row]));
  const unlike = copied.filter((row) =>
    features.some(({ role, codes }) => role !== "id" && codes[row] !== codes[exact[row]]),
  );
  return {
    limits,
    finding: {
      summary:
        `测试集的 ${nTest} 个样本中，有 ${copied.length} 个（${share(copied.length, nTest)}）在训练集里有` +
        `${text ? "文本" : "各项特征"}完全相同的样本。模型只要记住答案，就能在这些样本上得分。` +
        (unlike.length > 0 ? `其中 ${unlike.length} 个的其他特征并不相同，请核对是不是同一件事。` : ""),
      fix: "先去重再划分；或者把互为副本的样本当作一组，整组放在同一边。",
      count: copied.length,
      rows: [...range(nTrain).filter((row) => originals.has(exact[row])), ...copied],
      examples: copied.slice(0, MAX_EXAMPLES).map((row) => ({
        测试集行号: index[row],
        训练集行号: index[exact[row]],
        相同的输入: showInput(table, row),
      })),
    },
  };
}
