import { type Host, Subscribers } from "../host";
import type { Intent, Overview, Reply, RoomRequest, Snapshot } from "../protocol";

export type Message = Intent | (RoomRequest & { id: string });

/** How a device reaches its room: by a socket, or through a notebook's kernel. */
export interface Connection {
  send(message: Message): Promise<Reply>;
  /** What keeps the room from answering, or null. */
  notice(): string | null;
}

export interface News {
  room?: Overview;
  state?: Snapshot;
  /** Something that happened to this player, such as that their time ran out. */
  note?: string;
}

const NOTE_MS = 10_000;

/** All that a room has told this device. */
export class Inbox extends Subscribers {
  overview: Overview | null = null;
  state: Snapshot | null = null;
  /** Why nothing more will come. */
  ended: string | null = null;
  /** What the room has to say to this person. */
  note: string | null = null;
  #noteEnds: number | undefined;
  #epoch = 0;
  #roomsEpoch: number | null = null;

  receive({ room, state, note }: News) {
    if (note) {
      this.say(note);
      this.#noteEnds = setTimeout(() => this.say(null), NOTE_MS);
    }
    if (room) {
      if (room.table !== this.overview?.table || room.seat !== this.overview.seat) {
        this.state = null;
        this.interrupt();
      }
      this.overview = room;
    }
    if (state) {
      // A device that comes back wants the present position, and not the moves that it missed.
      const events = this.#roomsEpoch === null && state.at > 0 ? [] : state.events;
      if (state.epoch !== this.#roomsEpoch) this.#epoch++;
      this.#roomsEpoch = state.epoch;
      this.state = { ...state, events, epoch: this.#epoch };
    }
    this.notify();
  }

  /** The next snapshot does not follow from the last. After a restart, its numbers start again. */
  interrupt() {
    this.#roomsEpoch = null;
  }

  say(note: string | null) {
    clearTimeout(this.#noteEnds);
    this.note = note;
    this.notify();
  }

  /** The seat is gone, and the room is about to greet this device as a guest. */
  startOver(reason: string) {
    this.overview = this.state = null;
    this.say(reason);
  }

  end(reason: string) {
    this.ended = reason;
    this.notify();
  }
}

/** Sends a request to the room. It gives the reply's data, or shows why there is none. */
export type Ask = <Data>(request: RoomRequest) => Promise<Data | undefined>;

/** The room as a table sees it, from its `first` snapshot on. */
export function hostOf(
  inbox: Inbox,
  connection: Connection,
  first: Snapshot,
  leave: () => void,
): Host {
  const isPlayer = inbox.overview?.role === "player";
  let last = first;
  return {
    watching: !isPlayer,
    leave: isPlayer ? leave : undefined,
    snapshot() {
      last = inbox.state ?? last;
      return last;
    },
    // Anybody but a player has the notice above the table.
    notice: () => (isPlayer ? connection.notice() : null),
    subscribe: inbox.subscribe,
    send: connection.send,
  };
}
