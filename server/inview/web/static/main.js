// Starts the page: the token, the three views, the index's state, and what went wrong.

import { call, hasToken, keepToken, takeTokenFromAddress, Unauthorized, Unreachable } from "./api.js";
import { byId } from "./dom.js";
import { follow } from "./following.js";
import { counted, whole } from "./format.js";
import { showMetrics } from "./metrics/view.js";
import { restoreRequest } from "./pack/request.js";
import { followPack, showPack } from "./pack/view.js";
import { followPrompts, showPrompts } from "./prompts/view.js";
import { Problem } from "./wording.js";

const VIEWS = {
  pack: { show: showPack, follow: followPack },
  prompts: { show: showPrompts, follow: (changed) => changed.has("prompts") && followPrompts() },
  metrics: { show: showMetrics, follow: () => {} },
};
const indexState = byId("index-state");
// Reported once, or it could not be dismissed.
let pollFailure;

const currentView = () => Object.keys(VIEWS).find((name) => location.hash === `#${name}`) ?? "pack";

function reveal(view) {
  byId("sign-in").hidden = view !== null;
  for (const name of Object.keys(VIEWS)) {
    byId(`${name}-view`).hidden = name !== view;
    document.querySelector(`nav [href="#${name}"]`).ariaCurrent = name === view ? "page" : null;
  }
}

async function open() {
  takeTokenFromAddress();
  byId("problem").hidden = true;
  const { name, uri } = await call("GET", "workspace");
  byId("workspace").textContent = name;
  document.title = `${name} · inview`;
  restoreRequest(uri);
  reveal(currentView());
  await followFromNow();
  await showIndex();
  await VIEWS[currentView()].show();
}

function sayOfIndex(state, text) {
  indexState.className = state;
  indexState.textContent = text;
}

async function showIndex() {
  const { state, files, indexed } = await call("GET", "context/status");
  const progress = `Indexing ${whole(indexed)} of ${whole(files)}`;
  sayOfIndex(state, state === "ready" ? `${counted(files, "file")} indexed` : progress);
}

async function onChange(changed) {
  if (changed.has("files")) await showIndex();
  await VIEWS[currentView()].follow(changed);
}

function onPoll(error) {
  if (error instanceof Unreachable) sayOfIndex("lost", "The server does not answer");
  else if (error instanceof Unauthorized || (error && error.message !== pollFailure)) report(error);
  else if (!error && indexState.className === "lost") open();
  else if (!error && indexState.className === "indexing") showIndex();
  pollFailure = error?.message;
}

function report(error) {
  if (error instanceof Unauthorized) {
    byId("wrong-token").hidden = !hasToken();
    sayOfIndex("", "");
    return reveal(null);
  }
  byId("problem-text").textContent = error.message;
  byId("problem").hidden = false;
}

function onUncaught(event) {
  const error = event.reason ?? event.error;
  if (error instanceof Problem) event.preventDefault();
  if (error) report(error);
}

const followFromNow = follow(onChange, onPoll, () => byId("sign-in").hidden);

addEventListener("unhandledrejection", onUncaught);
addEventListener("error", onUncaught);
addEventListener("hashchange", open);
byId("dismiss").addEventListener("click", () => (byId("problem").hidden = true));
byId("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  keepToken(event.target.elements.token.value.trim());
  byId("wrong-token").hidden = true;
  event.target.reset();
  open();
});
open();
