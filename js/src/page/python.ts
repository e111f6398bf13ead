import { type Host, Subscribers } from "../host";
import type { Intent, Reply, Snapshot } from "../protocol";
import type { Call, Caller, Outcome, PageRequest, Report, Status } from "./messages";
import type { PageStorage } from "./storage";
import type { Connect } from "./workers";

const LOADING = "Still loading. The table goes on as soon as Python is ready.";

/** A table whose controller runs in a worker. Calls wait their turn, behind the loading too. */
export class PythonTable extends Subscribers implements Host {
  stage: "waiting" | "loading" | "ready" | "failed" = "waiting";
  /** How much of the runtime has arrived, from 0 to 1. */
  share = 0;
  /** Null until the table is open. */
  status: Status | null = null;
  #failure: string | null = null;
  #isWanted = false;
  #channel = new MessageChannel();
  #last: Promise<unknown>;
  #settle: (json: string | null) => void = () => {};

  constructor(
    private connect: Connect,
    private caller: Caller & { runtime: string },
    private shown: Snapshot,
    private storage: PageStorage,
  ) {
    super();
    this.#last = this.#nextReport();
    this.#channel.port1.onmessage = ({ data }) => this.#receive(data);
  }

  get reportsMarks(): boolean {
    return !!this.storage.isPlatform;
  }

  get isRunning(): boolean {
    return this.stage === "ready";
  }

  /** Loads Python, unless that has begun. */
  start = () => {
    if (this.stage !== "waiting") return;
    this.stage = "loading";
    this.connect(this.caller.runtime, this.#channel.port2);
    this.notify();
  };

  /** Calls `listener` now, and after every change. */
  watch(listener: () => void) {
    this.subscribe(listener);
    listener();
  }

  snapshot = () => this.shown;

  notice = () => this.#failure ?? (this.#isWanted && !this.status ? LOADING : null);

  send(request: Intent | PageRequest): Promise<Reply> {
    // Nobody asked for these two: the page sends them by itself.
    if (request.type !== "open" && request.type !== "form" && !this.status) {
      this.#isWanted = true;
      this.start();
      this.notify();
    }
    const reply = this.#last.then(() => this.#call(request));
    this.#last = reply;
    return reply;
  }

  async #call(request: Intent | PageRequest): Promise<Reply> {
    const caller = request.type === "open" ? this.caller : undefined;
    // Storage is read for each call, since another tab may have written to it.
    const call: Call = { caller, request, stored: this.storage.read() };
    if (!this.#failure) this.#channel.port1.postMessage(call);
    const json = this.#failure ? null : await this.#nextReport();
    if (json === null) return { id: "", status: "refused", reason: "Python is not running." };
    const { reply, snapshot, status, changes }: Outcome = JSON.parse(json);
    this.storage.write(changes);
    if (JSON.stringify(snapshot) !== JSON.stringify(this.shown)) this.shown = snapshot;
    this.status = status;
    this.stage = "ready";
    this.notify();
    return reply;
  }

  #nextReport(): Promise<string | null> {
    return new Promise((resolve) => {
      this.#settle = resolve;
    });
  }

  #receive(report: Report) {
    if (report.type === "failure") this.#fail(report.cause);
    else if (report.type === "outcome") this.#settle(report.json);
    else if (report.type === "ready") this.#settle(null);
    else {
      this.share = report.share;
      this.notify();
    }
  }

  async #fail(cause: string) {
    const { runtime } = this.caller;
    const failure = this.status
      ? `Python has stopped. Try again to reload the page. (${cause})`
      : `The game needs Python, which could not be loaded from ${runtime}. ${await adviceFor(runtime)} (${cause})`;
    this.#failure ??= failure;
    this.stage = "failed";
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
    fetch(`${runtime}pyodide-lock.json`, { mode, signal: AbortSignal.timeout(5000) }).catch(
      () => null,
    );
  const [readable, reached] = await Promise.all([ask("cors"), ask("no-cors")]);
  if (readable?.status === 404) return "Its server has no Pyodide at that address.";
  if (readable || !reached) return "Check the connection, then try again.";
  return (
    "Its server answers, but does not let this page read it. It must have Pyodide at that " +
    "address, and send the CORS header Access-Control-Allow-Origin: *."
  );
}
