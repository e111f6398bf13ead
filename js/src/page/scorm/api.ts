/** The run-time API of SCORM 1.2, which a course platform puts in a window around the page. */

interface Api {
  LMSInitialize(nothing: ""): unknown;
  LMSGetValue(element: string): unknown;
  LMSSetValue(element: string, value: string): unknown;
  LMSCommit(nothing: ""): unknown;
  LMSFinish(nothing: ""): unknown;
}

/** Values of the data model, by their names after "cmi.". */
export type Values = Record<string, string>;

/** As the standard says: in this window and those around it, then from the one that opened it. */
export function findApi(): Api | null {
  return apiAround(window) ?? apiAround(window.opener ?? window.top?.opener);
}

function apiAround(frame: Window | null | undefined): Api | null {
  if (!frame) return null;
  // A window of another origin refuses to be read.
  const api = attempt(() => (frame as { API?: Api }).API);
  if (attempt(() => api?.LMSInitialize)) return api as Api;
  return frame.parent === frame ? null : apiAround(frame.parent);
}

/** One session with the platform, from now until `finish`. */
export class Connection {
  /** False if the platform refused the session. Its record is then unknown. */
  readonly isOpen: boolean;
  #began = performance.now();

  constructor(private api: Api) {
    // After a reload, the last page's session may still be open.
    const reply = attempt(() => api.LMSInitialize(""));
    this.isOpen = `${reply}` === "true" || this.get("core.lesson_status") !== "";
  }

  /** Empty if the platform has no value, or does not answer. */
  get(element: string): string {
    return `${attempt(() => this.api.LMSGetValue(`cmi.${element}`)) ?? ""}`;
  }

  /** Sets these values and the session's time, and says whether the platform has stored them. */
  commit(values: Values): boolean {
    const all = { ...values, "core.session_time": timespan(performance.now() - this.#began) };
    const replies = Object.entries(all).map(([element, value]) =>
      attempt(() => this.api.LMSSetValue(`cmi.${element}`, value)),
    );
    replies.push(attempt(() => this.api.LMSCommit("")));
    return replies.every((reply) => `${reply}` === "true");
  }

  finish() {
    this.commit({});
    attempt(() => this.api.LMSFinish(""));
  }
}

/** Moodle's calls throw when the network is down. */
function attempt<Value>(call: () => Value): Value | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}

/** HHHH:MM:SS */
function timespan(milliseconds: number): string {
  const seconds = Math.min(Math.round(milliseconds / 1000), 9999 * 3600);
  const digits = (value: number, count: number) => `${Math.floor(value)}`.padStart(count, "0");
  return [digits(seconds / 3600, 4), digits((seconds / 60) % 60, 2), digits(seconds % 60, 2)].join(
    ":",
  );
}
