// Starts `arcc lsp` for Arcturus and ZIL files.

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

exports.activate = async () => {
  const settings = workspace.getConfiguration("arcc");
  /** @type {string[]} */
  const folders = settings.get("libraryFolders", []);
  client = new LanguageClient(
    "arcc",
    {
      command: settings.get("path", "arcc"),
      args: ["lsp", ...folders.map((folder) => `--lib=${folder}`)],
    },
    {
      documentSelector: [{ language: "arcturus" }, { language: "zil" }].flatMap((each) =>
        ["file", "untitled"].map((scheme) => ({ ...each, scheme })),
      ),
      synchronize: {
        fileEvents: workspace.createFileSystemWatcher("**/*.{storyarc,granule,prelude,zil}"),
      },
    },
  );
  await client.start();
};

exports.deactivate = () => client?.stop();
