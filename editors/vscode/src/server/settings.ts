/** The user's settings, in the shapes that the server and its launch need. */
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { workspace } from "vscode";

export function serverCommand(): { path: string; args: string[] } {
  const settings = workspace.getConfiguration("inview.server");
  const given = settings.get<string>("path");
  // `inview init vscode` makes its own place the default, which is not there on another machine or after a move.
  const isGone = given === settings.inspect("path")?.defaultValue && !existsSync(given ?? "");
  const path = ((!isGone && given) || "inview").replace(/^~(?=[/\\])/, homedir);
  return { path, args: settings.get("args", ["lsp"]) };
}

/** Only what was set, so that the editor's defaults do not hide config.yaml. */
export function serverSettings(): object {
  const settings = workspace.getConfiguration("inview");
  const model = settings.get<string | null>("model");
  const models = settings.get<object>("models") ?? {};
  const others = settings.get<object>("settings");
  return { ...others, ...(model && { model }), ...(Object.keys(models).length && { models }) };
}
