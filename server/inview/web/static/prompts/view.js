// Lists, creates, changes and deletes stored prompts.

import { call } from "./api.js";
import { byId, html } from "./dom.js";
import { counted } from "./format.js";

const BLANK = { name: "", description: "", type: "task", location: "user", variables: [], tags: [], content: "" };
const LISTS = ["variables", "tags"];
const form = byId("prompt-form");
const field = (name) => form.elements.namedItem(name);
let prompts = [];
let current = null;
// Only these are sent, so a save never undoes a change made elsewhere to another field.
const edited = new Set();

export async function showPrompts() {
  prompts = await call("GET", "prompts");
  if (edited.size) return drawList();
  edit(prompts.find((prompt) => prompt.id === current?.id) ?? prompts[0] ?? BLANK);
}

function drawList() {
  const entry = (prompt) =>
    html(
      "button",
      {
        "aria-current": prompt.id === current.id && prompt.location === current.location,
        click: () => leaveFor(prompt),
      },
      html("span", { class: "name" }, prompt.name),
      html("span", { class: `badge ${prompt.location}` }, prompt.location),
      html("small", { class: prompt.error ? "failed" : "muted" }, prompt.error ?? prompt.description),
    );
  byId("prompt-list").replaceChildren(...prompts.map(entry));
}

function leaveFor(prompt) {
  if (edited.size && !confirm("Discard the unsaved changes?")) return;
  edit(prompt);
  if (!prompt.id) field("name").focus();
}

function edit(prompt) {
  current = prompt;
  edited.clear();
  for (const name of Object.keys(BLANK)) {
    field(name).value = LISTS.includes(name) ? prompt[name].join(", ") : prompt[name];
    field(name).disabled = Boolean(prompt.error || (name === "location" && prompt.id));
  }
  byId("save-prompt").disabled = true;
  byId("delete-prompt").hidden = !prompt.id || prompt.location === "builtin" || Boolean(prompt.error);
  say(prompt.error ?? remark(prompt), Boolean(prompt.error));
  drawList();
}

function remark({ id, location, usageCount }) {
  if (!id) return "A new prompt.";
  return `${id} · used ${counted(usageCount, "time")}${location === "builtin" ? " · saving makes your own copy" : ""}`;
}

function say(text, failed = false) {
  byId("prompt-state").textContent = text;
  byId("prompt-state").className = failed ? "failed" : "muted";
}

function valueOf(name) {
  const { value } = field(name);
  return LISTS.includes(name) ? value.split(",").map((word) => word.trim()).filter(Boolean) : value;
}

const address = ({ id }) => `prompts/${encodeURIComponent(id)}`;

function save() {
  const changes = Object.fromEntries([...edited].map((name) => [name, valueOf(name)]));
  if (!current.id) return call("POST", "prompts", changes);
  return call("PUT", address(current), { ...changes, location: current.location });
}

/** The form is still while the server works. After a failure it keeps what was typed. */
async function perform(request, outcome) {
  form.inert = true;
  try {
    current = await request();
    const { name } = current;
    edited.clear();
    await showPrompts();
    say(`${outcome} ${name}.`);
  } catch (error) {
    say(error.message, true);
  } finally {
    form.inert = false;
  }
}

form.addEventListener("input", (event) => {
  edited.add(event.target.name);
  byId("save-prompt").disabled = false;
  say("Unsaved changes.");
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  perform(save, "Saved");
});
byId("delete-prompt").addEventListener("click", () => {
  if (!confirm(`Delete ${current.name}?`)) return;
  perform(() => call("DELETE", `${address(current)}?location=${current.location}`), "Deleted");
});
byId("new-prompt").addEventListener("click", () => leaveFor(BLANK));
addEventListener("beforeunload", (event) => edited.size && event.preventDefault());
