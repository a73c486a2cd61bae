/** Simplified English: the rewrite in a card under its passage. */
import { type Disposable, Range, type TextEditor } from "vscode";
import type { Canvas, InlineCard } from "../card/inline";
import { registerCommands } from "../commands";
import { describe } from "../messages";
import type { Connection } from "../server/connection";
import { editorRange, focusOf, requiredEditor, wireRange } from "../server/view";
import type { Level, Rewrite } from "../server/wire";

const PARAGRAPH_OR_ITEM = /\n\s*\n|\n(?=\s*(?:[-*+]|\d+\.) )/;
const NO_REWRITE = 'There is no rewrite to apply. Run "inview: Toggle Simplified English" first.';

interface Shown {
  editor: TextEditor;
  canvas: Canvas;
  passage: Range;
  rewriteId?: string;
  applying?: boolean;
}

export function simplifyCommands(connection: Connection, inline: InlineCard): Disposable {
  let lastLevel: Level = "B1";
  let last: Shown | undefined;
  const open = () => (last?.canvas.token.isCancellationRequested ? undefined : last);

  /** The rewrite that is shown, if the cursor is on its passage and has selected no other text. */
  function atCursor({ document, selection }: TextEditor): Shown | undefined {
    const shown = open();
    if (shown?.editor.document !== document) return undefined;
    const { passage } = shown;
    const onIt = passage.start.line <= selection.start.line && selection.start.line <= passage.end.line;
    const selected = document.getText(selection).trim();
    return onIt && (!selected || selected === document.getText(passage).trim()) ? shown : undefined;
  }

  async function show(level: Level, editor = requiredEditor(), given = atCursor(editor)?.passage): Promise<void> {
    lastLevel = level;
    const passage = given ?? new Range(editor.selection.start, editor.selection.end);
    const canvas = inline.openSheet(editor, `Simplified English (${level})`, passage);
    const shown: Shown = (last = { editor, canvas, passage });
    canvas.draw({ paragraphs: [{ text: "Simplifying..." }] });
    try {
      const params = { ...focusOf(editor), selection: wireRange(passage), level };
      const result = await connection.request<Rewrite>("context/simplify", params, { token: canvas.token });
      shown.passage = editorRange(result.range);
      shown.rewriteId = result.rewriteId;
      const other = level === "B1" ? "B2" : "B1";
      const actions = [
        { label: "Replace the text", run: apply },
        { label: `Show at ${other}`, run: () => show(other, editor, shown.passage) },
      ];
      const paragraphs = result.rewrite.split(PARAGRAPH_OR_ITEM).map((text) => ({ text }));
      canvas.draw({ paragraphs, actions, status: `worded by ${result.generator}` }, shown.passage);
    } catch (error) {
      canvas.draw({ paragraphs: [{ text: describe(error) }] });
    }
  }

  /** The edit closes the card. A double click gets here twice. */
  async function apply(): Promise<void> {
    const shown = open();
    if (!shown?.rewriteId) throw new Error(NO_REWRITE);
    if (shown.applying) return;
    shown.applying = true;
    try {
      await connection.request("context/simplify/apply", { rewriteId: shown.rewriteId });
    } finally {
      shown.applying = false;
    }
  }

  return registerCommands({
    simplify: () => (atCursor(requiredEditor()) ? inline.close() : show(lastLevel)),
    "simplify.B1": () => show("B1"),
    "simplify.B2": () => show("B2"),
    "simplify.apply": apply,
  });
}
