/** A cell that asks a mock at `url` in each of a worker's ways, and whose value says whether all were refused. */
export const requestsTo = (url: string): string => `
const ways = [
  () => fetch("${url}/fetch", { mode: "no-cors" }),
  () => { const request = new XMLHttpRequest(); request.open("GET", "${url}/xhr", false); request.send(); },
  () => importScripts("${url}/script.js"),
  () => (0, eval)('import("${url}/module.js")'),
  () => new Promise((onopen, onerror) => Object.assign(new WebSocket("${url.replace("http", "ws")}/socket"), { onopen, onerror })),
  () => new Promise((onopen, onerror) => Object.assign(new EventSource("${url}/events"), { onopen, onerror })),
];
const answers = await Promise.allSettled(ways.map(async (way) => way()));
answers.every(({ status }) => status === "rejected") ? "all refused" : answers`;
