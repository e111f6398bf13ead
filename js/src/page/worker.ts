/** Loads Pyodide and president_widget, then hands each call to Python. */
import type { Call, Report, Start } from "./messages";

/** The size of the two large files, once unpacked. Servers that compress do not tell it. */
const RUNTIME_BYTES = 12_100_000;

const report = (message: Report) => postMessage(message);
const fail = (error: unknown) =>
  report({ type: "failure", cause: `${error}`.trim().split("\n").at(-1) ?? "" });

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

async function start({ runtime, archive, id, plan }: Start) {
  watchLoading();
  const { loadPyodide } = await import(`${runtime}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL: runtime });
  pyodide.unpackArchive(archive, "zip");
  const visit = pyodide.pyimport("president_widget.hosts.pages.visit").Visit(id, plan);
  self.onmessage = ({ data }: MessageEvent<Call>) => {
    try {
      report({ type: "answer", json: visit.answer(JSON.stringify(data)) });
    } catch (error) {
      fail(error);
    }
  };
  report({ type: "ready" });
}

self.onmessage = ({ data }: MessageEvent<Start>) => start(data).catch(fail);
