import type { Changes, Stored } from "./messages";

const PREFIX = "president_widget/";

/** Where a playable page keeps its play and progress: texts by key, as in the table's store. */
export interface PageStorage {
  /** A course platform's record is one learner's: not to be erased, or mixed with the browser's. */
  isPlatform?: boolean;
  /** False while storage is denied, or a change is waiting. */
  works: boolean;
  /** What the page says while it works, and while it does not. */
  saved: string;
  notSaved: string;
  /** All that is stored, with the waiting changes. Null where storage is denied. */
  read(): Stored | null;
  /** Takes each answer's changes, also when there are none. */
  write(changes: Changes): void;
  /** Calls `listener` when another tab or frame changes an entry. */
  watch(key: string, listener: () => void): void;
}

/** The site's local storage. What it refuses waits here, and goes with the next write. */
export class SiteStorage implements PageStorage {
  works = true;
  saved = "Saved in this browser.";
  notSaved = "Not saved: this page cannot use storage here.";
  #put = new Map<string, string | null>();

  read() {
    try {
      const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
      const stored = Object.fromEntries(
        ours.map(([key, text]) => [key.slice(PREFIX.length), text]),
      );
      for (const [key, text] of this.#put) {
        if (text === null) delete stored[key];
        else stored[key] = text;
      }
      return stored;
    } catch {
      this.works = false;
      return null;
    }
  }

  watch(key: string, listener: () => void) {
    addEventListener("storage", (event) => event.key === PREFIX + key && listener());
  }

  write(changes: Changes) {
    for (const [key, text] of Object.entries(changes)) this.#put.set(key, text);
    try {
      this.#flush(localStorage);
      this.works = true;
    } catch {
      this.works = false;
    }
  }

  /** Removals go first, since they may make the room for the rest. */
  #flush(storage: Storage) {
    for (const [key, text] of this.#put) if (text === null) storage.removeItem(PREFIX + key);
    for (const [key, text] of this.#put) {
      if (text !== null) storage.setItem(PREFIX + key, text);
      this.#put.delete(key);
    }
  }
}
