// Notices changes that are made elsewhere: on disk, in an editor, or by a command.

import { call } from "./api.js";

const POLL_MS = 1000;

/**
 * Calls `onChange` with the names of what changed, and `onPoll` with each poll's error or null.
 * Returns a function that starts afresh. Await it before loading a view, so that no change falls between the two.
 */
export function follow(onChange, onPoll, isSignedIn) {
  const outdated = new Set();
  let previous;

  async function poll() {
    const now = await call("GET", "context/revisions");
    const changing = Object.keys(now).filter((part) => now[part] !== previous[part]);
    previous = now;
    // What is still changing waits, or a pack would be made for every few keys typed in the editor.
    const settled = [...outdated].filter((part) => !changing.includes(part));
    for (const part of changing) outdated.add(part);
    if (settled.length) await onChange(new Set(settled));
    for (const part of settled) outdated.delete(part);
  }

  async function loop() {
    if (previous && isSignedIn() && !document.hidden) await poll().then(() => onPoll(null), onPoll);
    setTimeout(loop, POLL_MS);
  }

  loop();
  return async () => {
    outdated.clear();
    // A failure shows at the next poll, and must not keep the view from loading.
    previous = await call("GET", "context/revisions").catch(() => ({}));
  };
}
