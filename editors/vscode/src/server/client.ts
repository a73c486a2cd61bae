/** A language client that mirrors buffers and leaves all drawing to the extension. */
import type { ChildProcessWithoutNullStreams } from "node:child_process";
import type { LogOutputChannel } from "vscode";
import * as lsp from "vscode-languageclient/node";
import { notify } from "../messages";
import { serverSettings } from "./settings";

export const SCHEMES = ["file", "untitled"];

// The server offers these to editors with no plugin. Here they would double the card and claim our command names.
const UNUSED = [
  "workspace/executeCommand",
  "textDocument/codeAction",
  "textDocument/hover",
  "textDocument/definition",
  "textDocument/references",
];

export class Client extends lsp.LanguageClient {
  constructor(child: ChildProcessWithoutNullStreams, log: LogOutputChannel, indexing: (percent?: number) => void) {
    super("inview", () => Promise.resolve({ reader: child.stdout, writer: child.stdin }), {
      documentSelector: SCHEMES.map((scheme) => ({ scheme })),
      initializationOptions: serverSettings,
      outputChannel: log,
      revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: lsp.ErrorAction.Continue, handled: true }),
        closed: () => ({ action: lsp.CloseAction.DoNotRestart, handled: true }),
      },
      middleware: {
        handleWorkDoneProgress: (token, step, next) => {
          indexing(step.kind === "end" ? undefined : (step.percentage ?? 0));
          if (step.kind === "end") next(token, step);
        },
      },
    });
    // These can quote a repository's files, and the default handler would draw links in them.
    this.onNotification(lsp.ShowMessageNotification.type, ({ type, message }) => {
      void notify(type <= lsp.MessageType.Warning ? "warning" : "info", message);
    });
  }

  override registerFeature(feature: lsp.StaticFeature | lsp.DynamicFeature<unknown>): void {
    if (!("registrationType" in feature && UNUSED.includes(feature.registrationType.method))) {
      super.registerFeature(feature);
    }
  }

  /** Logs only: the connection reports a failure once, with the fix. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}
