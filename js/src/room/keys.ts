/** The token in the link and, for a guest, the one for the seat that they took. */
export class Keys {
  #link = location.hash.slice(1);
  #key = `president-room/${this.#link}`;
  // Not in the address, which people pass on.
  #seat = attempt(() => sessionStorage.getItem(this.#key));

  get token(): string {
    return this.#seat ?? this.#link;
  }

  /** The seat that this browser took in another tab, as when the code is scanned again. */
  get earlierSeat(): string | null {
    return attempt(() => localStorage.getItem(this.#key));
  }

  keepSeat(token: string) {
    this.#seat = token;
    attempt(() => sessionStorage.setItem(this.#key, token));
    attempt(() => localStorage.setItem(this.#key, token));
  }

  /** Goes back to the link's own token. Says whether that is a change. */
  dropSeat(): boolean {
    if (!this.#seat) return false;
    if (this.earlierSeat === this.#seat) attempt(() => localStorage.removeItem(this.#key));
    attempt(() => sessionStorage.removeItem(this.#key));
    this.#seat = null;
    return true;
  }
}

/** A browser may forbid storage. The seat then lasts as long as the page. */
function attempt<Value>(work: () => Value): Value | null {
  try {
    return work();
  } catch {
    return null;
  }
}
