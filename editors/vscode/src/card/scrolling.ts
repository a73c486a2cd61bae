/** Keeps the card in sight. The editor does not scroll to a comment thread, even one under its last visible line. */
import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";

const CARD_LINES = 22;
const TOP_LINES = 12;
// What the editor leaves above a line that it scrolls to the top.
const TOP_MARGIN = 5;
const RETRY_MS = 250;
const RETRIES = 80;

export function makeRoom(editor: vscode.TextEditor, spot: vscode.Range): void {
  const { line } = spot.end;
  if (editor.visibleRanges.some(({ start, end }) => start.line <= line && line + CARD_LINES <= end.line)) return;
  // The first lines of a file cannot move down to the centre, so there the text stays where it is.
  const { InCenter, AtTop } = vscode.TextEditorRevealType;
  editor.revealRange(spot, line < TOP_LINES ? InCenter : AtTop);
}

/**
 * An editor that does not scroll past its last line has room there only after the card's layout. That has no event,
 * and takes seconds on a busy machine, so this tries for a while, unless the user goes to another line or scrolls.
 */
export async function makeRoomAfterLayout(
  editor: vscode.TextEditor,
  { range }: vscode.CommentThread,
  token?: vscode.CancellationToken,
): Promise<void> {
  const { document, selection } = editor;
  if (!range || document.lineCount - range.end.line > CARD_LINES) return;
  if (vscode.workspace.getConfiguration("editor", document).get("scrollBeyondLastLine")) return;
  const firstInView = () => editor.visibleRanges[0]?.start.line ?? 0;
  for (let tries = 0; tries < RETRIES; tries++) {
    const before = firstInView();
    await setTimeout(RETRY_MS);
    const hasLeft = firstInView() < before || editor.selection.active.line !== selection.active.line;
    // From the top there is no more room to make, and the user may be scrolling down a long card.
    if (token?.isCancellationRequested || hasLeft || range.end.line - firstInView() <= TOP_MARGIN) return;
    makeRoom(editor, range);
  }
}
