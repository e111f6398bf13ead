import { saveFile } from "../browser";
import { make, trayButton } from "./page";
import type { PythonTable } from "./python";

/** A button that saves the match, and a way round frames that forbid it. */
export function downloader(python: PythonTable) {
  const text = make("textarea", { readOnly: true, rows: 8, ariaLabel: "The saved match" });
  text.onfocus = () => text.select();
  const download = "president-match.json";
  const dialog = make(
    "dialog",
    { ariaLabel: "Copy the match" },
    make("p", {}, `Copy this text into a file named ${download}. It opens just like the download.`),
    text,
    make("button", { onclick: () => dialog.close() }, "Close"),
  );
  const onclick = () => dialog.showModal();
  // A sandboxed frame drops a download without a word.
  const instead = make("button", { className: "link", hidden: true, onclick }, "No file? Copy it");

  async function save() {
    const reply = await python.send({ type: "download" });
    if (reply.status !== "ok") return;
    text.value = reply.data as string;
    saveFile(download, text.value, "application/json");
    instead.hidden = false;
  }

  const button = trayButton("download", "Download match", save);
  python.watch(() => {
    button.hidden = !python.isRunning || !!python.snapshot().setup;
  });
  return [instead, dialog, button];
}
