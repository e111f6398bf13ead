import { withStorage } from "../browser";
import type { Join } from "../protocol";

/** What this tab knows of its place in the room. It outlasts a reload. */
export class SeatMemory {
  #link = location.hash.slice(1);
  #key = `president-room/${this.#link}`;
  // Not in the address, which people pass on.
  #seat = withStorage(() => sessionStorage.getItem(this.#key));
  #wish: Join | null = this.#recall("wish");
  #table: number = this.#recall("table") ?? 0;

  /** The token of the seat that a guest took, or else the one in the link. */
  get token(): string {
    return this.#seat ?? this.#link;
  }

  /** The seat that this browser took in another tab, as when the code is scanned again. */
  get earlierSeat(): string | null {
    return withStorage(() => localStorage.getItem(this.#key));
  }

  /** A join that has yet to give a seat. It is sent again whenever the line comes back. */
  get wish(): Join | null {
    return this.#wish;
  }

  set wish(wish: Join | null) {
    this.#wish = wish;
    this.#remember("wish", wish);
  }

  /** The table that a watcher or the host looks at. */
  get table(): number {
    return this.#table;
  }

  set table(table: number) {
    this.#table = table;
    this.#remember("table", table);
  }

  keepSeat(token: string) {
    this.#seat = token;
    this.wish = null;
    withStorage(() => sessionStorage.setItem(this.#key, token));
    withStorage(() => localStorage.setItem(this.#key, token));
  }

  /** Goes back to being a guest with the link alone. Says whether that is a change. */
  startOver(): boolean {
    const isChange = !!(this.#seat || this.#wish);
    if (this.earlierSeat === this.#seat) withStorage(() => localStorage.removeItem(this.#key));
    withStorage(() => sessionStorage.removeItem(this.#key));
    this.#seat = this.wish = null;
    return isChange;
  }

  #recall(name: string) {
    return withStorage(() => JSON.parse(sessionStorage.getItem(`${this.#key}/${name}`) ?? "null"));
  }

  #remember(name: string, value: unknown) {
    withStorage(() => sessionStorage.setItem(`${this.#key}/${name}`, JSON.stringify(value)));
  }
}

/** It has 128 bits, as the room's own do. */
export function newToken(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const text = btoa(String.fromCharCode(...bytes));
  return text.slice(0, 22).replaceAll("+", "-").replaceAll("/", "_");
}
