/**
 * Writes the key bindings of package.json. With --check, fails if they are out of date.
 *
 * Where Ctrl+K alone asks, VS Code starts no chord, and an extension cannot start one for it. So each second key is
 * bound on its own, under the context keys that src/card/chord.ts explains.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { CHORDS } from "./chords.mjs";

const IN_TEXT = "editorTextFocus && !commentEditorFocused";
const PROSE = "editorHasSelection && editorLangId =~ /^(markdown|mdx|plaintext|restructuredtext|asciidoc|org|latex|tex)$/";
const MARKDOWN = "editorLangId =~ /^(markdown|prompt|instructions|chatagent|skill)$/";
const ASKS_ALONE = `${IN_TEXT} && (config.inview.ctrlK == everywhere || config.inview.ctrlK == prose && ${PROSE})`;
const IN_CHORD = `inview.inChord && inview.chord != over && ${IN_TEXT}`;
const FRESH = `inview.inChord && inview.chord == fresh && ${IN_TEXT}`;
const UNFINISHED = `inview.chord != held && ${IN_CHORD}`;
const NO_WIDGET = "!suggestWidgetVisible && !findWidgetVisible && !parameterHintsVisible";
const ON_PATH = "inview.pathOn && editorTextFocus && !isInDiffEditor";

// By their place on the keyboard, since each layout puts other characters there.
const SIGNS = "Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash IntlBackslash";
const TYPING = [..."abcdefghijklmnopqrstuvwxyz0123456789", ...SIGNS.split(" ").map((code) => `[${code}]`), "space"];
const NUMPAD = [..."0123456789", "_add", "_subtract", "_multiply", "_divide", "_decimal"].map((key) => `numpad${key}`);
const EDITING = ["enter", "tab", "backspace", "delete"];
const CHANGING = [
  ...[...TYPING, ...EDITING].flatMap((key) => [key, `shift+${key}`]),
  ...NUMPAD,
  ...[..."vxyz/[]", "enter", "backspace", "delete"].map((key) => `ctrl+${key}`),
];

const bound = (key, when, command, args) => {
  return { key, mac: key.includes("ctrl") ? key.replace("ctrl", "cmd") : undefined, when, command, args };
};

// The window sets these itself: the next key may come before the extension has heard of this one.
const BEGIN = { command: "_setContext", args: ["inview.inChord", true] };
const stage = (name) => ({ command: "_setContext", args: ["inview.chord", name] });
const steps = (key, when, ...commands) => bound(key, when, "runCommands", { commands });
const holding = (key, when, command) => steps(key, when, stage("held"), command);
const ending = (key, when, ...commands) => steps(key, when, stage("over"), ...commands);

const bindings = [
  bound("ctrl+k a", IN_TEXT, "inview.ask"),
  bound("ctrl+k q", IN_TEXT, "inview.askQuestion"),
  // A later binding wins, and a user's or another extension's chord should, so this one stands early.
  steps("ctrl+k", ASKS_ALONE, BEGIN, stage("fresh"), "inview.chord.begin"),
  bound("enter", "commentEditorFocused && commentController == inview && !suggestWidgetVisible", "editor.action.submitComment"),
  bound("escape", `inview.cardOpen && (editorTextFocus || commentEditorFocused || !inputFocus && !listFocus) && ${NO_WIDGET}`, "inview.card.close"),
  bound("f7", ON_PATH, "inview.path.next"),
  bound("shift+f7", ON_PATH, "inview.path.previous"),

  ...CHANGING.map((key) => holding(key, IN_CHORD, "inview.chord.ignore")),
  ...CHORDS.map(([key, command, when]) => ending(key, when ? `${FRESH} && ${when}` : FRESH, command, "inview.chord.cancel")),
  ending("v", `${UNFINISHED} && ${MARKDOWN}`, "markdown.showPreviewToSide", "inview.chord.cancel"),
  holding("q", UNFINISHED, "inview.chord.question"),
  ending("a", UNFINISHED, "inview.chord.end"),
  ending("escape", `${IN_CHORD} && ${NO_WIDGET}`, "inview.chord.cancel"),
];

const file = new URL("../package.json", import.meta.url);
const before = readFileSync(file, "utf8");
const lines = bindings.map((binding) => `      ${JSON.stringify(binding)}`).join(",\n");
const after = before.replace(/(?<=^ {4}"keybindings": \[\n).*?(?=\n {4}\])/ms, () => lines);
if (!process.argv.includes("--check")) writeFileSync(file, after);
else if (after !== before) throw new Error("The key bindings in package.json are out of date. Run `npm run keys`.");
