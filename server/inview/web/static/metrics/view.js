// The metrics: headline figures, three charts, and each operation's latency.

import { call } from "../api.js";
import { byId, html } from "../dom.js";
import { compact, counted, duration, finePercent, moment, whole } from "../format.js";
import { bars, dots, drawChart, line, linearScale, logScale, shareScale } from "./chart.js";

// The operations that do the product's work. The others are mostly this page's own bookkeeping.
const CHARTED = ["generate", "gather", "ask", "search", "select", "codeMap", "fileMap", "symbol", "references", "preview"];
const LATEST = 150;
let samples = [];

export async function showMetrics() {
  const metrics = await call("GET", "metrics");
  const since = Date.now() / 1000 - Number(byId("period-length").value);
  samples = metrics.samples.filter(({ time }) => time >= since).map(({ name, time, ms, details }) => {
    const short = details.preview ? "preview" : name.replace("context/", "");
    return { name: short, series: CHARTED.indexOf(short), time, ms, ...details };
  });
  drawPeriod();
  drawFigures(metrics);
  drawOperations();
  drawCharts();
}

const charted = () => samples.filter((sample) => sample.series >= 0);

const pointsOf = (key, among = charted()) =>
  among.filter((sample) => key in sample).map((sample) => ({ ...sample, value: sample[key] }));

function quantile(some, share) {
  const times = some.map((sample) => sample.ms).sort((first, second) => first - second);
  return times.length ? duration(times[Math.ceil(share * times.length) - 1]) : "–";
}

function drawPeriod() {
  const { length } = charted();
  const span = samples.length && `from ${moment(samples[0].time)} to ${moment(samples.at(-1).time)}`;
  const cut = length > LATEST ? ` The charts show the latest ${LATEST}.` : "";
  byId("period-text").textContent = length
    ? `${counted(length, "request")} ${span}, by every editor and command in this workspace.${cut}`
    : "There are no requests in this period.";
}

function drawFigures({ counts, countedSince }) {
  const served = pointsOf("tokens").filter((point) => !point.preview);
  const hitRate = pointsOf("cacheHitRate", samples).at(-1);
  const figures = {
    Requests: [whole(charted().length), "in this period"],
    "Median latency": [quantile(charted(), 0.5), "in this period"],
    "95th percentile": [quantile(charted(), 0.95), "in this period"],
    "Tokens served": [compact(served.reduce((sum, point) => sum + point.value, 0)), "in this period, without previews"],
    "Cache hit rate": [hitRate ? finePercent(hitRate.value) : "–", "files reused by the last index update"],
    "Files parsed": [whole(counts.filesParsed ?? 0), `since the server started, ${moment(countedSince)}`],
  };
  const figure = ([name, [value, scope]]) =>
    html("p", { class: "card" }, html("span", {}, name), html("strong", {}, value), html("small", {}, scope));
  byId("figures").replaceChildren(...Object.entries(figures).map(figure));
}

function drawOperations() {
  const row = (tag, cells) => html("tr", {}, cells.map((cell) => html(tag, {}, cell)));
  const groups = [...Map.groupBy(samples, (sample) => sample.name)];
  const rows = groups
    .sort(([, first], [, second]) => (second[0].series >= 0) - (first[0].series >= 0) || second.length - first.length)
    .map(([name, some]) => row("td", [name, whole(some.length), quantile(some, 0.5), quantile(some, 0.95)]));
  byId("operations").replaceChildren(html("table", {}, row("th", ["Name", "Count", "Median", "95th"]), rows));
}

function drawCharts() {
  if (byId("metrics-view").hidden) return;
  const whenEmpty = "Nothing is measured yet. Make a pack, or gather in your editor.";
  const draw = (id, points, options) => drawChart(byId(id), points.slice(-LATEST), { whenEmpty, ...options });
  draw("latency-chart", pointsOf("ms"), { label: "Latency", marks: dots, scale: logScale, format: duration });
  draw("tokens-chart", pointsOf("tokens"), { label: "Tokens", marks: bars, scale: linearScale, format: compact });
  draw("cache-chart", pointsOf("cacheHitRate"), {
    label: "files that the index did not have to parse",
    marks: line,
    scale: shareScale,
    format: finePercent,
  });
}

new ResizeObserver(drawCharts).observe(byId("latency-chart"));
byId("period-length").addEventListener("input", showMetrics);
byId("refresh").addEventListener("click", showMetrics);
