// Saves a prompt without overwriting what was changed elsewhere.

import { call, Conflict } from "../api.js";
import { Problem } from "../wording.js";

/** Both sides changed the same `fields`. `stored` is the prompt as it is now, or null if it was deleted. */
export class Clash extends Problem {
  constructor(stored, fields) {
    super("Nothing was saved.");
    Object.assign(this, { stored, fields });
  }
}

export const address = ({ id }) => `prompts/${encodeURIComponent(id)}`;

const differ = (one, other) => JSON.stringify(one) !== JSON.stringify(other);

/** `opened` is the prompt as it was when the editing began. */
export async function save(opened, changes) {
  if (!opened.id) return call("POST", "prompts", changes);
  try {
    return await call("PUT", address(opened), { ...changes, location: opened.location, ifRevision: opened.revision });
  } catch (error) {
    const stored = (await call("GET", "prompts")).find((prompt) => prompt.id === opened.id);
    // If it hid another of the same id, that one is in force again.
    const isGone = !stored || (stored.location !== opened.location && !(error instanceof Conflict));
    if (isGone && opened.location !== "builtin") throw new Clash(null, []);
    if (!(error instanceof Conflict) || stored.error || stored.revision === opened.revision) throw error;
    const clashes = (name) => differ(stored[name], opened[name]) && differ(stored[name], changes[name]);
    const fields = Object.keys(changes).filter(clashes);
    if (fields.length) throw new Clash(stored, fields);
    return save(stored, changes);
  }
}
