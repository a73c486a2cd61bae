/** The term card. */
import type { Disposable } from "vscode";
import type { InlineCard } from "../card/inline";
import type { Action, Sheet } from "../card/markdown";
import type { Sources } from "../card/sources";
import { registerCommands } from "../commands";
import { describe, notify } from "../messages";
import type { Connection } from "../server/connection";
import { focusOf, requiredEditor } from "../server/view";
import type { ReviewItem, TermCard } from "../server/wire";

const NO_MEANING = "No meaning is known. Add one to .ai/glossary.yaml, or set up a model.";

function paragraphsOf(card: TermCard, waiting: boolean): Sheet["paragraphs"] {
  const { term, ipa, meaning, translation, source, sentence, definition, origins, notes } = card;
  const field = (label: string, value?: string, origin?: string) =>
    value ? [{ text: `${label}: ${value}`, aside: origin && `(${origin})` }] : [];
  return [
    { strong: term, text: ipa },
    ...field("Meaning", meaning, origins.meaning),
    ...field("Translation", translation, origins.translation),
    ...(definition?.sid === source.sid ? [] : field("Source", sentence ?? source.text, origins.sentence)),
    ...(notes.length || meaning || waiting ? notes : [NO_MEANING]).map((aside) => ({ aside })),
  ];
}

export function termCommands(connection: Connection, inline: InlineCard, sources: Sources): Disposable {
  async function term(): Promise<void> {
    const editor = requiredEditor();
    const focus = focusOf(editor);
    const canvas = inline.openSheet(editor, "Term");
    let added = false;
    let redraw = () => {};
    const add = async () => {
      await connection.request("context/review/add", focus);
      added = true;
      redraw();
    };
    const show = (card: TermCard, waiting: boolean) => {
      const { definition } = card;
      redraw = () => {
        const actions: Action[] = added ? [] : [{ label: "Add to the review queue", run: add }];
        if (definition) actions.push({ label: "Go to the definition", run: () => sources.reveal(definition) });
        const paragraphs = [...paragraphsOf(card, waiting), { aside: added ? "In the review queue." : undefined }];
        canvas.draw({ paragraphs, actions, status: waiting ? "asking the model..." : undefined });
      };
      redraw();
    };
    try {
      const onPartial = (card: TermCard) => show(card, true);
      show(await connection.request("context/termCard", focus, { token: canvas.token, onPartial }), false);
    } catch (error) {
      canvas.draw({ paragraphs: [{ text: describe(error) }] });
    }
  }

  return registerCommands({
    term,
    "review.add": async () => {
      const item = await connection.request<ReviewItem>("context/review/add", focusOf(requiredEditor()));
      void notify("info", `"${item.term}" is in the review queue.`);
    },
  });
}
