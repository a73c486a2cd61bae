// Notices changes that are made elsewhere: on disk, in an editor, or by a command.

import { call } from "./api.js";

const POLL_MS = 1000;
// A file that is written to all the time must not keep the page from ever following.
const MOST_POLLS_WAITED = 10;

/**
 * Calls `onChange` with the names of what changed, and `onPoll` with each poll's error or null.
 * Returns a function that starts afresh. Await it before loading a view, so that no change falls between the two.
 */
export function follow(onChange, onPoll, isSignedIn) {
  // For each part that has changed, the polls that it has waited.
  const outdated = new Map();
  let previous;

  async function poll() {
    const now = await call("GET", "context/revisions");
    const changing = Object.keys(now).filter((part) => now[part] !== previous[part]);
    previous = now;
    for (const part of changing) outdated.set(part, (outdated.get(part) ?? 0) + 1);
    // What is still changing waits, or a pack would be made for every few keys typed in the editor.
    const isDue = (part) => !changing.includes(part) || outdated.get(part) >= MOST_POLLS_WAITED;
    const due = [...outdated.keys()].filter(isDue);
    if (due.length) await onChange(new Set(due));
    for (const part of due) outdated.delete(part);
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
