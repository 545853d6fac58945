// Starts `sweeplint lsp`. Every feature is the server's.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// Scripts count too: a change to one can need an entry.
const documentSelector = ["**/*.{yaml,yml,sh}", "**/sweeplint.lock"].map((pattern) => ({ scheme: "file", pattern }));

let client;
// Restarts take turns, so that two servers never run at once.
let turn = Promise.resolve();

async function stop() {
  if (client?.isRunning()) await client.dispose().catch(() => {}); // a server that does not answer is killed
  client = undefined;
}

async function start(outputChannel) {
  const settings = vscode.workspace.getConfiguration("sweeplint");
  const command = settings.get("path") || "sweeplint";
  const base = settings.get("base");
  const server = { command, args: base ? ["lsp", `--base=${base}`] : ["lsp"] };
  client = new LanguageClient("sweeplint", "sweeplint", server, { documentSelector, outputChannel });
  try {
    await client.start();
  } catch (cause) {
    vscode.window.showErrorMessage(`Cannot run "${command} lsp". Install sweeplint 0.2.0 or later, or set sweeplint.path. ${cause}`);
  }
}

exports.activate = (context) => {
  const outputChannel = vscode.window.createOutputChannel("sweeplint", { log: true });
  const restart = () => (turn = turn.then(stop).then(() => start(outputChannel)));
  context.subscriptions.push(
    outputChannel,
    vscode.commands.registerCommand("sweeplint.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("sweeplint") && restart()),
  );
  return restart();
};

exports.deactivate = () => turn.then(stop);
