/** What a playable table and Python's worker say to each other. `hosts/pages/visit.py` answers. */
import type { Intent, Reply, Snapshot } from "../protocol";

/** The worker's first message. */
export interface Setup {
  /** The address of a Pyodide folder. */
  runtime: string;
  /** A zip of president_widget. */
  archive: Uint8Array;
}

/** Which table is calling: its id in the storage, and its `TableData` as JSON. */
export interface Caller {
  id: string;
  table: string;
}

/** What the page's own controls ask for, beside the table's intents. */
export type PageRequest =
  | { type: "open"; lesson: string; preview: Snapshot }
  | { type: "open_lesson"; lesson: string }
  | { type: "continue" }
  /** Forgets all the lesson progress of this site. */
  | { type: "reset" }
  /** The reply's `data` is the text of a saved match. */
  | { type: "download" };

/** Texts by key. */
export type Stored = Record<string, string>;
/** Null removes an entry. */
export type Changes = Record<string, string | null>;

export interface Call {
  /** Only with "open". */
  caller?: Caller;
  request: Intent | PageRequest;
  /** All that the site has stored, or null where storage is denied. */
  stored: Stored | null;
}

export interface Status {
  /** The name of the lesson on the table, and of those that are done. */
  lesson: string;
  finished: string[];
  /** The unfinished match that "continue" opens: "Classic · Round 2 of 5". */
  resume: string | null;
  /** False if what is stored cannot be read. */
  saving: boolean;
}

export interface Outcome {
  reply: Reply;
  snapshot: Snapshot;
  status: Status;
  changes: Changes;
}

/** From the worker. After "ready" it gives one "outcome" or "failure" for each call. */
export type Report =
  | { type: "progress"; share: number }
  | { type: "ready" }
  | { type: "outcome"; json: string }
  | { type: "failure"; cause: string };

/** One worker serves all the tables of a page, and knows each by a number. Null closes it. */
export type ToWorker = { table: number; call: Call | null };
/** A report that names no table is for them all. */
export type FromWorker = Report & { table?: number };
