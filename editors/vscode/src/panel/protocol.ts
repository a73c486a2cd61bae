/** What the extension and the side panel's page tell each other. */
import type { Card } from "../server/wire";

export interface Entry {
  question: string;
  card?: Card;
  /** The card's block of code, as HTML from the editor's highlighter. */
  coloured?: string;
  status?: string;
}

export type FromPage =
  | { kind: "ready" | "leave" }
  | { kind: "list"; entry: number }
  | { kind: "ask"; question: string }
  | { kind: "point" | "reveal"; entry: number; citation: number };
