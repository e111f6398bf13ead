import { type Host, Subscribers } from "../host";
import type { Intent, Reply, Snapshot } from "../protocol";
import { type Moment, seenBy } from "./moments";

/** Seconds per shown event. */
export const PACE = 0.7;

/** A match that can be watched, but not played. */
export class Recording extends Subscribers implements Host {
  readonly watching = true;
  index = 0;
  #snapshot: Snapshot;
  #revision = 0;
  #epoch = 0;
  #eventsSent = 0;

  constructor(
    readonly moments: [Moment, ...Moment[]],
    public eyes: number | null,
    /** The seat at the bottom while all hands show. */
    readonly home = 0,
  ) {
    super();
    this.#snapshot = this.#picture(false);
  }

  get moment(): Moment {
    return seenBy(this.moments[this.index] ?? this.moments[0], this.eyes);
  }

  get isAtEnd(): boolean {
    return this.index === this.moments.length - 1;
  }

  /** Shows the next moment happening. */
  step() {
    if (this.isAtEnd) return;
    // Whatever the last step has yet to show is skipped, so that the cards keep up with the clicks.
    if (this.#snapshot.events.length > 1) this.#show(false);
    this.index += 1;
    this.#show(true);
  }

  jump(index: number) {
    this.index = Math.min(Math.max(index, 0), this.moments.length - 1);
    this.#show(false);
  }

  lookThrough(eyes: number | null) {
    this.eyes = eyes;
    this.#show(false);
  }

  snapshot = () => this.#snapshot;

  notice = () => null;

  async send(intent: Intent): Promise<Reply> {
    const { id } = intent;
    if (intent.type === "rules") return { id, status: "ok", data: this.moment.rules };
    if (intent.type === "standings") {
      const earlier = this.moments.findLast(({ round }) => round < (intent.before ?? 0));
      const reached = this.moments.find(({ rounds_ended }) => rounds_ended === intent.rounds_ended);
      return { id, status: "ok", data: (earlier ?? reached ?? this.moment).standings };
    }
    return { id, status: "refused", reason: "This is a replay." };
  }

  #show(moves: boolean) {
    this.#snapshot = this.#picture(moves);
    this.notify();
  }

  #picture(moves: boolean): Snapshot {
    const { moment, eyes } = this;
    return {
      ...moment,
      revision: ++this.#revision,
      epoch: moves ? this.#epoch : ++this.#epoch,
      events: moves ? moment.events.map((event) => ({ ...event, id: this.#eventsSent++ })) : [],
      viewer: eyes ?? this.home,
      reveal: eyes === null,
      length: this.moments.at(-1)?.at ?? 0,
      pace: PACE,
      autoplay: false,
      auto_pass: false,
      can: [],
      setup: null,
      choice: null,
      cover: null,
      cut_in: null,
      error: null,
      lesson: null,
    };
  }
}
