/** What a playable page and its worker say to each other. `hosts/pages/visit.py` answers. */
import type { Intent, Reply, Snapshot } from "../protocol";

/** The first message to the worker. */
export interface Start {
  /** The address of a Pyodide folder. */
  runtime: string;
  /** A zip of president_widget. */
  archive: Uint8Array;
  id: string;
  plan: string;
}

/** The page's own wishes, beside the table's intents. */
export type Wish =
  | { type: "open"; lesson: string; preview: Snapshot }
  | { type: "open_lesson"; lesson: string }
  | { type: "continue" }
  /** Forgets all the lesson progress of this site. */
  | { type: "reset" }
  /** The reply's `data` is the text of a saved match, or of lesson progress. */
  | { type: "download" };

export interface Call {
  request: Intent | Wish;
  /** All that the site has stored, or null where storage is denied. */
  stored: Record<string, string> | null;
}

export interface Changes {
  /** Null removes an entry. */
  put: Record<string, string | null>;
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

export interface Answer extends Changes {
  reply: Reply;
  snapshot: Snapshot;
  status: Status;
}

/** From the worker. After "ready" it gives one "answer" or "failure" for each call. */
export type Report =
  | { type: "progress"; share: number }
  | { type: "ready" }
  | { type: "answer"; json: string }
  | { type: "failure"; cause: string };
