// An SVG chart of one value for each request, oldest first.

import { empty, html, svg, swatch } from "../dom.js";
import { moment } from "../format.js";

const MARGIN = { top: 12, right: 16, bottom: 26, left: 62 };
const LEGEND_HEIGHT = 30;

export function linearScale(values) {
  const most = Math.max(...values, 4);
  const unit = 10 ** Math.floor(Math.log10(most / 4));
  const step = [1, 2, 5, 10].map((factor) => factor * unit).find((each) => each * 4 >= most);
  const ticks = Array.from({ length: Math.ceil(most / step) + 1 }, (_, index) => index * step);
  return { ticks, share: (value) => value / ticks.at(-1) };
}

/** For latency, where one slow request would flatten all the others. */
export function logScale(values) {
  const decades = Math.ceil(Math.log10(Math.max(...values, 10)));
  const ticks = Array.from({ length: decades + 1 }, (_, index) => 10 ** index);
  return { ticks, share: (value) => Math.log10(Math.max(value, 1)) / decades };
}

export const shareScale = () => ({ ticks: [0, 0.25, 0.5, 0.75, 1], share: (value) => value });

export function dots(placed) {
  return placed.map(({ x, y, series, title }) => svg("circle", { cx: x, cy: y, r: 3.5, class: `series-${series}` }, title));
}

export function bars(placed, slot, floor) {
  const width = Math.min(slot * 0.75, 28);
  return placed.map(({ x, y, series, title }) => {
    const height = Math.max(floor - y, 1);
    return svg("rect", { x: x - width / 2, y: floor - height, width, height, rx: 1.5, class: `series-${series}` }, title);
  });
}

export function line(placed, _, floor) {
  const points = placed.map(({ x, y }) => `${x},${y}`).join(" ");
  return [
    svg("polygon", { points: `${placed[0].x},${floor} ${points} ${placed.at(-1).x},${floor}`, class: "area" }),
    svg("polyline", { points, class: "line" }),
    ...placed.map(({ x, y, title }) => svg("circle", { cx: x, cy: y, r: 3.5, class: "stop" }, title)),
  ];
}

/** `points` are `{time, value, name, series}`, and `marks` is `dots`, `bars` or `line`. */
export function drawChart(element, points, { label, marks, scale, format, whenEmpty }) {
  if (!points.length) return element.replaceChildren(empty(whenEmpty));
  const [width, height] = [element.clientWidth, element.clientHeight - LEGEND_HEIGHT];
  const [right, floor] = [width - MARGIN.right, height - MARGIN.bottom];
  const { ticks, share } = scale(points.map((point) => point.value));
  const slot = (right - MARGIN.left) / points.length;
  const yOf = (value) => floor - share(value) * (floor - MARGIN.top);
  const placed = points.map(({ time, value, name, series }, index) => ({
    x: MARGIN.left + (index + 0.5) * slot,
    y: yOf(value),
    series,
    title: svg("title", {}, `${name}: ${format(value)}, ${moment(time)}`),
  }));
  const axes = [
    ...ticks.flatMap((tick) => [
      svg("line", { x1: MARGIN.left, x2: right, y1: yOf(tick), y2: yOf(tick) }),
      svg("text", { x: MARGIN.left - 8, y: yOf(tick) + 4, "text-anchor": "end" }, format(tick)),
    ]),
    svg("text", { x: MARGIN.left, y: height - 8 }, moment(points[0].time)),
    svg("text", { x: right, y: height - 8, "text-anchor": "end" }, moment(points.at(-1).time)),
  ];
  const names = marks === line ? [[label, 0]] : [...new Map(points.map(({ name, series }) => [name, series]))];
  element.replaceChildren(
    svg("svg", { width, height, role: "img", "aria-label": label }, axes, marks(placed, slot, floor)),
    html("div", { class: "legend" }, names.map(([name, series]) => html("span", {}, swatch(series), name))),
  );
}
