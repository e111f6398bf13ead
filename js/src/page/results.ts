/** A tournament's page. Python wrote its text; this styles it and opens its replays. */
import { addStyles, icon, make, textOf } from "./page";
import styles from "./results.css";

interface Data {
  /** A replay's page, before and after its data. */
  shell: [string, string];
  /** By the `value` of the button that opens each. */
  replays: { title: string; data: string }[];
}

const { shell, replays }: Data = JSON.parse(textOf("data"));

/** Shows the replay that the present step of the browser's history names, so Back closes it. */
function followHistory() {
  document.querySelector("dialog")?.close();
  const replay = replays[history.state?.replay];
  if (replay) watch(replay.title, replay.data);
}

function watch(title: string, data: string) {
  const step = history.state.replay;
  const onclick = () => dialog.close();
  const close = make("button", { ariaLabel: "Close", title: "Close", onclick }, icon("close"));
  const frame = make("iframe", { title, srcdoc: shell.join(data) });
  const dialog = make("dialog", { ariaLabel: title }, make("h2", {}, title), close, frame);
  dialog.onclose = () => {
    dialog.remove();
    if (history.state?.replay === step) history.back();
  };
  // Keys pressed in the frame do not reach the dialog.
  frame.onload = () => {
    frame.contentWindow?.focus();
    frame.contentWindow?.addEventListener("keydown", ({ key }) => key === "Escape" && onclick());
  };
  document.body.append(dialog);
  dialog.showModal();
}

addStyles(styles);
addEventListener("popstate", followHistory);
followHistory();
for (const button of document.querySelectorAll<HTMLButtonElement>("button[value]")) {
  button.onclick = () => {
    history.pushState({ replay: Number(button.value) }, "");
    followHistory();
  };
}
for (const link of document.querySelectorAll<HTMLAnchorElement>("a[href^='#']")) {
  link.onclick = () => document.querySelector(link.hash)?.setAttribute("open", "");
}
