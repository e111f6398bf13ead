import { type Host, Subscribers } from "../host";
import type { Intent, Reply, Snapshot } from "../protocol";
import type { Answer, Call, Report, Start, Status, Wish } from "./messages";
import { carried, scriptAddress } from "./page";
import type { SiteStorage } from "./storage";

const LOADING = "Still loading. The table goes on as soon as Python is ready.";

/** False on disk and in a sandbox. */
const hasOrigin = window.origin.startsWith("http");

/**
 * A blob shares the page's origin, so it reads the site's own runtime from any server.
 * A page without an origin may start a module worker only from data, which needs CORS.
 */
const workerAddress = () =>
  hasOrigin
    ? scriptAddress("worker")
    : `data:text/javascript,${encodeURIComponent(carried("worker"))}`;

/** The line to the controller in the worker. Calls wait their turn, behind the loading too. */
export class Python extends Subscribers implements Host {
  /** How much of the runtime has arrived, from 0 to 1. */
  share = 0;
  /** Null until the table is open. */
  status: Status | null = null;
  failure: string | null = null;
  #isWanted = false;
  #worker: Worker;
  #last: Promise<unknown>;
  #settle: (json: string | null) => void = () => {};

  constructor(
    private start: Start,
    private shown: Snapshot,
    private storage: SiteStorage,
  ) {
    super();
    this.#last = this.#nextReport();
    this.#worker = new Worker(workerAddress(), { type: "module" });
    this.#worker.onmessage = ({ data }: MessageEvent<Report>) => this.#receive(data);
    this.#worker.onerror = ({ message }) => this.#fail(message ?? "Its worker was not allowed");
    this.#worker.postMessage(start);
  }

  snapshot = () => this.shown;

  notice = () => this.failure ?? (this.#isWanted && !this.status ? LOADING : null);

  send(request: Intent | Wish): Promise<Reply> {
    if (request.type !== "open" && request.type !== "form" && !this.status) {
      this.#isWanted = true;
      this.notify();
    }
    const reply = this.#last.then(() => this.#call(request));
    this.#last = reply;
    return reply;
  }

  async #call(request: Intent | Wish): Promise<Reply> {
    // Storage is read for each call, since another tab may have written to it.
    const call: Call = { request, stored: this.storage.read() };
    this.#worker.postMessage(call);
    const json = this.failure ? null : await this.#nextReport();
    if (json === null) return { id: "", status: "refused", reason: "Python is not running." };
    const answer: Answer = JSON.parse(json);
    this.storage.write(answer);
    const isNew = JSON.stringify(answer.snapshot) !== JSON.stringify(this.shown);
    if (isNew) this.shown = answer.snapshot;
    this.status = answer.status;
    this.notify();
    return answer.reply;
  }

  #nextReport(): Promise<string | null> {
    return new Promise((resolve) => {
      this.#settle = resolve;
    });
  }

  #receive(report: Report) {
    if (report.type === "failure") this.#fail(report.cause);
    else if (report.type === "answer") this.#settle(report.json);
    else if (report.type === "ready") this.#settle(null);
    else {
      this.share = report.share;
      this.notify();
    }
  }

  async #fail(cause: string) {
    this.#worker.terminate();
    const { runtime } = this.start;
    const failure = this.status
      ? `Python has stopped. Try again to reload the page. (${cause})`
      : `The game needs Python, which could not be loaded from ${runtime}. ${await adviceFor(runtime)} (${cause})`;
    this.failure ??= failure;
    this.#settle(null);
    this.notify();
  }
}

/** Why a runtime did not load. A script is told no reason, so this asks the server again. */
async function adviceFor(runtime: string): Promise<string> {
  if (typeof WebAssembly !== "object") {
    return "This browser has no WebAssembly. Lockdown or strict security modes switch it off.";
  }
  if (runtime.startsWith("file:")) {
    return "Browsers do not load it from disk, so open this page through a web server.";
  }
  const ask = (mode: RequestMode) =>
    fetch(`${runtime}pyodide.mjs`, { mode, signal: AbortSignal.timeout(5000) }).catch(() => null);
  const [readable, reached] = await Promise.all([ask("cors"), ask("no-cors")]);
  if (readable?.status === 404) return "Its server has no Pyodide at that address.";
  if (readable || !reached) return "Check the connection, then try again.";
  return (
    "Its server answers, but does not let this page read it. It must have Pyodide at that " +
    "address, and send the CORS header Access-Control-Allow-Origin: *."
  );
}
