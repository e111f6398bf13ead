/** Starts Python's worker, and connects tables to it. */
import type { FromWorker, Report, Setup, ToWorker } from "./messages";
import { fromBase64, scriptAddress, textOf } from "./page";

/** What `Page.python` holds: the worker's script, and a zip of president_widget in base64. */
export type PythonCode = Record<"worker" | "package", string>;

/** Has a worker with this runtime answer the calls that come through `port`. */
export type Connect = (runtime: string, port: MessagePort) => void;

/** For a page of its own. */
export const pageWorker: Connect = (runtime, port) =>
  new SharedPython(runtime, { worker: textOf("worker"), package: textOf("package") }).serve(port);

/** For a frame that `embed.ts` made. */
export const parentsWorker: Connect = (runtime, port) =>
  parent.postMessage({ presidentRuntime: runtime }, "*", [port]);

/** One worker, for any number of tables. */
export class SharedPython {
  #worker: Worker;
  #ports = new Map<number, MessagePort>();
  #count = 0;
  /** How the loading stands, for a table that comes later. */
  #latest: Report = { type: "progress", share: 0 };

  constructor(runtime: string, code: PythonCode) {
    // A blob shares the page's origin, so it reads the site's own runtime from any server. On disk
    // and in a sandbox there is no origin, and a module worker starts only from data, with CORS.
    const address = window.origin.startsWith("http")
      ? scriptAddress(code.worker)
      : `data:text/javascript,${encodeURIComponent(code.worker)}`;
    this.#worker = new Worker(address, { type: "module" });
    this.#worker.onmessage = ({ data }) => this.#pass(data);
    this.#worker.onerror = ({ message }) =>
      this.#pass({ type: "failure", cause: message ?? "Its worker was not allowed" });
    this.#worker.postMessage({ runtime, archive: fromBase64(code.package) } satisfies Setup);
  }

  get hasFailed(): boolean {
    return this.#latest.type === "failure";
  }

  /** Returns how to close the table. */
  serve(port: MessagePort): () => void {
    const table = this.#count++;
    const send = (call: ToWorker["call"]) => this.#worker.postMessage({ table, call });
    this.#ports.set(table, port);
    port.onmessage = ({ data }) => send(data);
    port.postMessage(this.#latest);
    return () => {
      this.#ports.delete(table);
      port.close();
      if (this.#latest.type === "ready") send(null);
    };
  }

  #pass(report: FromWorker) {
    if (report.table !== undefined) return this.#ports.get(report.table)?.postMessage(report);
    if (this.hasFailed) return;
    this.#latest = report;
    if (this.hasFailed) this.#worker.terminate();
    for (const port of this.#ports.values()) port.postMessage(report);
  }
}
