// Where a pack's tokens went: by section, and by file.

import { html, swatch } from "../dom.js";
import { counted, duration, percent, whole } from "../format.js";
import { inPlainWords } from "../wording.js";

const MOST_LISTED = 200;
const COLOURS = 7;
const LEVELS = { stripped: "no comments", map: "outline" };
const NAME_ONLY = "only its name fits the budget";

export function breakdown(pack) {
  const { budget, sections, assemblyMs } = pack.metrics;
  const parts = Object.entries(sections).filter(([, tokens]) => tokens);
  const rest = pack.totalTokens - parts.reduce((sum, [, tokens]) => sum + tokens, 0);
  if (rest > 0) parts.push(["Headings", rest]);
  const files = pack.files.filter((file) => file.level !== "name").sort((first, second) => second.tokens - first.tokens);
  const named = pack.files.filter((file) => file.level === "name").map(({ path }) => ({ path, reason: NAME_ONLY }));
  const leftOut = [...pack.excluded, ...named];
  const warnings = [...(pack.partial ? ["The index is not complete yet."] : []), ...pack.warnings];
  const segment = ([, tokens], index) => html("i", { class: `series-${index % COLOURS}`, style: { flexGrow: tokens } });
  return [
    html("p", { class: "total" }, html("strong", {}, whole(pack.totalTokens)), " tokens"),
    html(
      "p",
      { class: "muted" },
      `${percent(pack.totalTokens / budget)} of ${whole(budget)} · ${pack.tokenizer} · ${duration(assemblyMs)}`,
    ),
    html("div", { class: "stack" }, parts.map(segment)),
    // What is missing comes first: below a long list of files, nobody would see it.
    ...list(counted(warnings.length, "warning"), warnings, (warning) => note(inPlainWords(warning)), "amiss"),
    ...list(`${whole(leftOut.length)} left out`, leftOut, ({ path, reason }) => note(`${path}: ${inPlainWords(reason)}`), "amiss"),
    ...list("Sections", parts, sectionRow),
    ...list(filesTitle(files), files, (file) => fileRow(file, files[0].tokens)),
  ];
}

/** Outlines are counted apart, since most are the overview of files that nobody picked. */
function filesTitle(files) {
  const outlines = files.filter((file) => file.level === "map").length;
  const shortened = files.filter((file) => file.truncated || !["full", "diff", "map"].includes(file.level)).length;
  const remarks = [shortened && `${whole(shortened)} shortened`, outlines && `${whole(outlines)} in outline`];
  return [counted(files.length, "file"), ...remarks.filter(Boolean)].join(", ");
}

const note = (text) => html("li", { class: "note" }, text);

function list(title, items, row, kind) {
  if (!items.length) return [];
  const more = items.length > MOST_LISTED && note(`and ${whole(items.length - MOST_LISTED)} more`);
  return [html("h3", { class: kind }, title), html("ul", { class: kind }, items.slice(0, MOST_LISTED).map(row), more)];
}

const amount = (tokens) => html("span", { class: "number" }, whole(tokens));

function sectionRow([title, tokens], index) {
  return html("li", {}, swatch(index % COLOURS), html("span", { class: "name" }, title), amount(tokens));
}

function fileRow({ path, level, tokens, reasons, truncated }, most) {
  return html(
    "li",
    { class: "file", title: [path, ...reasons].join("\n"), style: { backgroundSize: `${percent(tokens / most)} 100%` } },
    html("span", { class: "name path" }, html("bdi", {}, path)),
    level !== "full" && !truncated && html("span", { class: "badge" }, LEVELS[level] ?? level),
    truncated && html("span", { class: "badge amiss" }, "diff, cut"),
    amount(tokens),
  );
}
