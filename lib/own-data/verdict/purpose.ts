import type { Question } from "../../core/question";
import { quoted } from "../audit/report";
import { ask, type Evidence } from "./evidence";

/** With groups and time there are two questions that a verdict could answer. Until told, it is for new groups. */
export function askAboutPurpose({ table: { group, time }, audit, repairs, options }: Evidence): Question[] {
  const returns =
    repairs.stages.some(({ ids }) => ids && ids !== audit.copyOf) || repairs.abandoned.includes("group");
  if (!group || !time || options.forecastFor || !returns) return [];
  const text = `模型将来要用在新的“${group.name}”上，还是表里已有的“${group.name}”上？不回答就按新的算。`;
  return [
    ask("forecastFor", text, ["新的：没有它们以前的记录", "new"], ["已有的：预测它们以后的情况", "known"]),
  ];
}

/** The question that the verdict answers. */
export function describePurpose({ table: { label, group, time }, options }: Evidence): string {
  const isKnown = options.forecastFor === "known";
  const whom = !group ? "同类的新样本" : `${isKnown ? "已有的" : "没见过的"}“${group.name}”`;
  const history = isKnown ? "它们自己以前的标签可以用。" : "它们自己以前的标签，模型和基线都不能用。";
  return `这里回答的问题是：对${whom}，能不能预测${time ? "以后的" : ""}“${label.name}”？${group && time ? history : ""}`;
}

/** What the user has said, for a report. */
export function listAnswers({ table: { label, group }, said, options }: Evidence): string[] {
  const { time, inTimeOrder, forecastFor, blankLabel, task, holdsPredictions } = options;
  const blank =
    blankLabel && { unknown: "表示不知道结果", class: "是单独的一类", zero: "表示 0" }[blankLabel];
  return [
    said.trusted.length > 0 && `预测时已经知道${quoted(said.trusted, 40)}。`,
    said.late.length > 0 && `预测时还拿不到${quoted(said.late, 40)}。`,
    said.ignored.length > 0 && `不用${quoted(said.ignored, 40)}。`,
    time === false && "模型不是用来预测未来的。",
    typeof inTimeOrder === "boolean" && `各行${inTimeOrder ? "是" : "不是"}按时间先后排列的。`,
    group && forecastFor && `模型要用在${forecastFor === "known" ? "已有" : "新"}的“${group.name}”上。`,
    blank && `“${label.name}”的空白${blank}。`,
    task && `“${label.name}”是${task === "regression" ? "数量" : "类别"}。`,
    typeof holdsPredictions === "boolean" && `表里${holdsPredictions ? "有" : "没有"}模型的预测结果。`,
  ].filter((answer) => typeof answer === "string");
}
