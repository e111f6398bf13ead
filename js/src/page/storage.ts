import type { Changes } from "./messages";

const PREFIX = "president_widget/";

/** The site's local storage. What it refuses waits here, and goes with the next write. */
export class SiteStorage {
  /** False while storage is denied, or a change is waiting. */
  works = true;
  #put = new Map<string, string | null>();

  /** All that is stored, with the waiting changes. Null where storage is denied. */
  read(): Record<string, string> | null {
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

  /** Calls `listener` when another tab or frame changes an entry. */
  watch(key: string, listener: () => void) {
    addEventListener("storage", (event) => event.key === PREFIX + key && listener());
  }

  write({ put }: Changes) {
    for (const [key, text] of Object.entries(put)) this.#put.set(key, text);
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
