/** The commands that open and steer the card. */
import { commands, type CommentReply, type Disposable, window } from "vscode";
import { registerCommands } from "../commands";
import type { InlineCard } from "./inline";
import { listPlaces } from "./references";

const focusEditor = () => commands.executeCommand("workbench.action.focusActiveEditorGroup");

export function cardCommands(card: InlineCard): Disposable {
  return registerCommands({
    ask: () => card.open(),
    askQuestion: async () => {
      const question = await window.showInputBox({ title: "inview", placeHolder: "Ask about the text in view" });
      if (question !== undefined) await card.open(question.trim() || undefined);
    },
    "card.close": async () => {
      card.close();
      await focusEditor();
    },
    "card.reply": ({ text }: CommentReply) => {
      // Not awaited: the editor keeps the typed text in the box until the command returns.
      if (text.trim()) void card.ask(text.trim());
    },
    "card.reveal": (index: number) => card.reveal(index),
    "card.list": () => {
      const last = card.turns.at(-1);
      card.close(); // The list opens in the same place.
      return listPlaces(last?.card);
    },
    // The clicked link goes with the old card, and would take the focus with it.
    "card.followUp": (index: number) => Promise.all([focusEditor(), card.followUp(index)]),
    "card.act": (index: number) => Promise.all([focusEditor(), card.act(index)]),
  });
}
