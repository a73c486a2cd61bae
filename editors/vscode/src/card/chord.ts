/**
 * What follows a Ctrl+K that has opened a card by itself. The next key may be the rest of a chord, and is never typed.
 *
 * The bindings of keys/generate.mjs apply while `inview.inChord` is true, by the stage in `inview.chord`:
 * - "fresh": all of VS Code's chords work, and other keys that would edit are ignored.
 * - "late": of the chords only A, Q and V work, so that Ctrl+C copies again.
 * - "held": a second key has come, and keys that would edit are still ignored.
 * - "over": the chord is complete or cancelled, and every key does what it usually does.
 */
import { commands, Disposable, window } from "vscode";
import { registerCommands } from "../commands";
import type { InlineCard } from "./inline";

// As long as VS Code waits for the second key of a chord.
const FRESH_MS = 5000;
const IGNORED = "inview: that key was not typed, since it followed Ctrl+K. Press Esc to edit.";

const setContext = (key: string, value: unknown) => void commands.executeCommand("setContext", `inview.${key}`, value);

export function chordCommands(card: InlineCard): Disposable {
  let hasBegun = false;
  let timer: NodeJS.Timeout | undefined;
  let message: Disposable | undefined;
  const settle = () => {
    clearTimeout(timer);
    message?.dispose();
  };
  const end = () => {
    if (!hasBegun) return; // Otherwise this could undo a Ctrl+K that is still on its way here.
    hasBegun = false;
    settle();
    setContext("inChord", false);
  };
  return Disposable.from(
    card.onDidClose(end),
    window.onDidChangeActiveTextEditor(end),
    window.onDidChangeTextEditorSelection(({ textEditor }) => textEditor === window.activeTextEditor && end()),
    registerCommands({
      "chord.begin": () => {
        hasBegun = true;
        settle();
        setContext("inChord", true); // Again, since the end of the last chord may have crossed it.
        timer = setTimeout(() => setContext("chord", "late"), FRESH_MS);
        return card.open();
      },
      "chord.end": end,
      "chord.cancel": () => card.close(),
      "chord.question": async () => {
        settle();
        await commands.executeCommand("inview.askQuestion");
        end();
      },
      "chord.ignore": () => {
        settle();
        // The rest of a word would replace a selection, just as its first letter would.
        if (window.activeTextEditor?.selection.isEmpty) end();
        message = window.setStatusBarMessage(IGNORED, FRESH_MS);
      },
    }),
  );
}
