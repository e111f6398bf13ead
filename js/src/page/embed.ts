/**
 * Turns the embedded tables of a notebook or a chapter into frames, which share one Python.
 * `hosts/notebook/page_code.py` wraps this in a function of `TAG` and `CODE`.
 *
 * It is a custom element, so a table comes alive whether it reaches the page before this script
 * or after it, as on a site that swaps chapters without loading a new page.
 */
import { make } from "./page";
import { type PythonCode, SharedPython } from "./workers";

declare const TAG: string;
declare const CODE: PythonCode & { scripts: string };

const pythons = new Map<string, SharedPython>();

function pythonAt(runtime: string): SharedPython {
  const known = pythons.get(runtime);
  const python = known && !known.hasFailed ? known : new SharedPython(runtime, CODE);
  pythons.set(runtime, python);
  return python;
}

/** Every theme names itself differently, but a dark one has light text. */
function themeAround(element: Element): string {
  const pen = make("canvas").getContext("2d") as CanvasRenderingContext2D;
  pen.fillStyle = getComputedStyle(element).color;
  pen.fillRect(0, 0, 1, 1);
  return (pen.getImageData(0, 0, 1, 1).data[1] ?? 0) > 127 ? "dark" : "light";
}

class EmbeddedTable extends HTMLElement {
  #frame?: HTMLIFrameElement;
  #closeTable?: () => void;
  #nearby = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && this.#draw(),
    { rootMargin: "100%" },
  );
  #themeWatcher = new MutationObserver(() => this.#followTheme());

  connectedCallback() {
    // A transition tells of a theme's new colour. JupyterLab cancels it, but marks the body.
    this.#themeWatcher.observe(document.body, { attributes: true });
    this.style.cssText = `display:block;height:${this.dataset.height};transition:color 1ms`;
    this.ontransitionend = this.#followTheme;
    this.#placePicture("position:absolute;inset:0;margin:0;overflow:hidden;text-align:center");
    addEventListener("message", this.#onMessage);
    this.#nearby.observe(this);
  }

  disconnectedCallback() {
    removeEventListener("message", this.#onMessage);
    this.#nearby.disconnect();
    this.#themeWatcher.disconnect();
    this.#closeTable?.();
    this.#frame?.remove();
    this.#frame = this.#closeTable = undefined;
  }

  #draw() {
    this.#nearby.disconnect();
    const { title = "", page } = this.dataset;
    const srcdoc = `${page}<p hidden id="embedded">${themeAround(this)}</p>${CODE.scripts}`;
    const frame = make("iframe", { title, name: this.#freeName(), srcdoc });
    frame.style.cssText = "display:block;width:100%;max-width:none;height:100%;border:0";
    frame.onload = () => {
      this.#placePicture("display:none");
      this.#followTheme();
    };
    this.#frame = frame;
    this.#followTheme();
    this.replaceChildren(frame);
  }

  /** The chapter's path, and a number among the chapter's copies of this very table. */
  #freeName(): string {
    const path = new URL(document.baseURI).pathname.replace(/(index)?(\.html)?$/, "");
    const name = (n: number) => `${encodeURIComponent(path.replace(/\/$/, ""))}:${n}`;
    const twins = [...document.querySelectorAll(`${TAG}[data-id="${this.dataset.id}"]`)];
    const taken = twins.map((twin) => twin.querySelector("iframe")?.name);
    let number = twins.indexOf(this);
    while (taken.includes(name(number))) number += 1;
    return name(number);
  }

  #placePicture(style: string) {
    this.nextElementSibling?.setAttribute("style", style);
  }

  #followTheme = () => {
    if (!this.#frame) return;
    const theme = themeAround(this);
    // A frame is see-through only if this agrees with its own.
    this.#frame.style.setProperty("color-scheme", theme);
    this.#frame.contentWindow?.postMessage({ presidentTheme: theme }, "*");
  };

  #onMessage = ({ source, data, ports: [port] }: MessageEvent) => {
    if (!port || !source || source !== this.#frame?.contentWindow) return;
    // After "Try again", the frame asks anew.
    this.#closeTable?.();
    this.#closeTable = pythonAt(data.presidentRuntime).serve(port);
  };
}

if (!customElements.get(TAG)) customElements.define(TAG, EmbeddedTable);
