/** Loads Pyodide and president_widget, then hands each call to Python. */
import type { FromWorker, Setup, ToWorker } from "./messages";

/** A proxy of the class in `hosts/pages/visit.py`. */
interface Visit {
  answer(call: string): string;
  destroy(): void;
}

/** The size of the two large files, once unpacked. Servers that compress do not tell it. */
const RUNTIME_BYTES = 12_100_000;

const report = (message: FromWorker) => postMessage(message);
const fail = (error: unknown, table?: number) =>
  report({ type: "failure", table, cause: `${error}`.trim().split("\n").at(-1) ?? "" });

/** Pyodide tells of no progress, and waits for ever if its WebAssembly does not arrive or start. */
function watchLoading() {
  const { fetch } = globalThis;
  const { instantiateStreaming } = WebAssembly;
  let bytes = 0;
  const counter = () =>
    new TransformStream<Uint8Array>({
      transform(chunk, stream) {
        bytes += chunk.length;
        report({ type: "progress", share: Math.min(bytes / RUNTIME_BYTES, 1) });
        stream.enqueue(chunk);
      },
    });
  async function counted(address: RequestInfo | URL) {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${response.url} gave status ${response.status}`);
    // Not every host knows this type, and browsers insist on it.
    const headers = { "Content-Type": "application/wasm" };
    return new Response(response.body?.pipeThrough(counter()), { headers });
  }
  function failing(error: unknown): never {
    fail(error);
    throw error;
  }
  globalThis.fetch = (address) => counted(address).catch(failing);
  WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch(failing);
}

async function start({ runtime, archive }: Setup) {
  watchLoading();
  // A SCORM package carries the scripts under another ending. `hosts/pages/scorm.py` says why.
  const ending = (globalThis as { pyodideEnding?: string }).pyodideEnding;
  const { loadPyodide } = await import(`${runtime}pyodide${ending ?? ".mjs"}`);
  const createPyodideModule = ending && (await import(`${runtime}pyodide.asm${ending}`)).default;
  const pyodide = await loadPyodide({ indexURL: runtime, createPyodideModule });
  pyodide.unpackArchive(archive, "zip");
  const { Visit } = pyodide.pyimport("president_widget.hosts.pages.visit");
  const visits = new Map<number, Visit>();

  function answer({ table, call }: ToWorker) {
    if (!call) {
      visits.get(table)?.destroy();
      visits.delete(table);
      return;
    }
    const { caller, ...message } = call;
    if (caller) visits.set(table, Visit(caller.id, caller.table));
    const json = (visits.get(table) as Visit).answer(JSON.stringify(message));
    report({ type: "outcome", json, table });
  }

  self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
    try {
      answer(data);
    } catch (error) {
      // An exception in Python stops only its own table.
      fail(error, error instanceof pyodide.ffi.PythonError ? data.table : undefined);
    }
  };
  report({ type: "ready" });
}

self.onmessage = ({ data }: MessageEvent<Setup>) => start(data).catch(fail);
