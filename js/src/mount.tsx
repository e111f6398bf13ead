import { render, type VNode } from "preact";
import { artDefs } from "./art";
import { keepFocus } from "./focus";
import type { Host } from "./host";
import styles from "./styles/index.css";
import { followTheme } from "./theme";
import { App } from "./ui/app";

/**
 * Draws a table at the end of `element`, and returns how to take it away again.
 * A page may set its height with the CSS property `--president-height`.
 */
export function mount(element: HTMLElement, host: Host): () => void {
  return mountInShadow(element, "president-table", styles, <App host={host} />);
}

/** Draws `content` where the page's styles and keys do not reach it. */
export function mountInShadow(
  element: HTMLElement,
  name: string,
  sheet: string,
  content: VNode,
): () => void {
  const shell = element.appendChild(document.createElement("div"));
  shell.className = name;
  suppressShortcuts(shell);
  const shadow = shell.attachShadow({ mode: "open" });
  shadow.innerHTML = `<style>${sheet}</style>${artDefs}`;
  const frame = shadow.appendChild(document.createElement("div"));
  // A frame may be as high as what is in it, so only the top window's height says what fits.
  frame.className = window === top ? "frame windowed" : "frame";
  frame.addEventListener("wheel", keepWheel, { passive: true });
  const stops = [followTheme(frame), keepFocus(frame)];
  render(content, frame);
  return () => {
    for (const stop of stops) stop();
    render(null, frame);
    shell.remove();
  };
}

/** JupyterLab then ignores every key but Save, which would otherwise save the browser's page. */
function suppressShortcuts(shell: HTMLElement) {
  const suppress = () => shell.setAttribute("data-lm-suppress-shortcuts", "true");
  suppress();
  shell.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key !== "s" || !(ctrlKey || metaKey)) return;
    shell.removeAttribute("data-lm-suppress-shortcuts");
    setTimeout(suppress);
  });
}

/** VS Code cannot see a panel scroll inside a shadow root, and would scroll the notebook too. */
function keepWheel(event: WheelEvent) {
  const panel = (event.target as Element).closest(".scroll");
  if (panel && panel.scrollHeight > panel.clientHeight) event.stopPropagation();
}
