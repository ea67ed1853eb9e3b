// Starts `cardc lsp` for TOML files. The server passes over those that are in no game.

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @param {import("vscode").ExtensionContext} context */
exports.activate = async (context) => {
  const command = workspace.getConfiguration("cardc").get("path", "cardc");
  const fileEvents = workspace.createFileSystemWatcher("**/*.{toml,svg,png,jpg,jpeg,webp}");
  const client = new LanguageClient(
    "cardc",
    { command, args: ["lsp"] },
    {
      documentSelector: [{ scheme: "file", pattern: "**/*.toml" }],
      initializationOptions: { pictures: true },
      synchronize: { fileEvents },
    },
  );
  context.subscriptions.push(fileEvents, client);
  await client.start();
};
