/** The moments of a match, as `hosts/pages/replay.py` packs them. */
import type { Answers, Scene, Seat, Snapshot } from "../protocol";
import { unpack } from "./page";

/** What depends on who is looking. */
type Seen = Scene & Pick<Snapshot, "prompt" | "events">;

/** The table after a deal or a decision. */
export interface Moment extends Seen, Pick<Answers, "rules" | "standings"> {
  round: number;
  /** By seat, what it saw differently, apart from the hands. */
  eyes: Record<number, Partial<Seen>>;
}

type Difference = Partial<Omit<Moment, "seats">> & { seats: Partial<Seat>[] };

export async function readMoments(packed: string): Promise<[Moment, ...Moment[]]> {
  const [first, ...changes] = await unpack<[Moment, ...Difference[]]>(packed);
  let moment = first;
  const later = changes.map((change) => {
    const seats = moment.seats.map((seat, n) => ({ ...seat, ...change.seats[n] }));
    moment = { ...moment, ...change, seats };
    return moment;
  });
  return [first, ...later];
}

/** A moment through one seat's eyes or, for null, with all that the file holds. */
export function seenBy(moment: Moment, eyes: number | null): Moment {
  if (eyes === null) return moment;
  const seats = moment.seats.map((seat, n) =>
    n === eyes ? seat : { ...seat, hand: seat.hand.map(() => "back") },
  );
  return { ...moment, ...moment.eyes[eyes], seats };
}

/** The index among the match's moves of the one that led to a moment. A deal has none. */
export const moveOf = ({ events, at }: Moment): number | null =>
  events[0]?.kind === "deal" ? null : at - 1;
