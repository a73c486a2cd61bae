/** Reads a card for the inline card and the side panel, which both draw its blocks. */
import type { Card } from "../server/wire";

export type Block = Card["blocks"][number];

/** A server that is older than this extension sends no blocks, so its plain text is shown. */
export function blocksOf(card: Card): Block[] {
  return card.blocks ?? card.text.split("\n").map((text) => ({ kind: "statement", pieces: [{ kind: "text", text }] }));
}

/** A question as a label, which cannot show code. */
export function titleOf(question = "About this"): string {
  return question.replaceAll("`", "");
}

export function listLabel({ locations }: Block & { kind: "places" }): string {
  return `Open ${locations.length.toLocaleString("en")} in the list of references`;
}

export function citationIndex(card: Card, sid: string): number {
  return card.citations.findIndex((anchor) => anchor.sid === sid);
}
