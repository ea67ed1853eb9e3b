// Starts `cardc lsp` for TOML files. The server passes over those that are in no game.

const { execFile } = require("node:child_process");
const { homedir } = require("node:os");
const { join } = require("node:path");
const { commands, window, workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @param {string} command @returns {Promise<boolean>} */
function runs(command) {
  return new Promise((resolve) => execFile(command, ["--version"], (error) => resolve(!error)));
}

/** An editor that is not started from a shell may lack the folders of pipx and cargo on its PATH. */
async function program() {
  const given = workspace.getConfiguration("cardc").get("path", "cardc");
  const usual = [".local", ".cargo"].map((folder) => join(homedir(), folder, "bin", "cardc"));
  const places = given === "cardc" ? [given, ...usual] : [given];
  const found = await Promise.all(places.map(runs));
  return places.find((_, at) => found[at]);
}

async function askForProgram() {
  const message = "cardc cannot be found. Install it or set its path, then reload the window.";
  if (await window.showErrorMessage(message, "Set its path")) {
    await commands.executeCommand("workbench.action.openSettings", "cardc.path");
  }
}

/** @param {import("vscode").ExtensionContext} context */
exports.activate = async (context) => {
  const command = await program();
  if (!command) {
    void askForProgram();
    return;
  }
  const fileEvents = workspace.createFileSystemWatcher("**/*.{toml,svg,j2,png,jpg,jpeg,webp}");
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
