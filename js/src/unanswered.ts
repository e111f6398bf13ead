/**
 * A play shows at once, but Python saves it only after the bots have replied. Where Python runs in
 * the page, a reload ends it before then. So the tab keeps a move until it is answered, and makes
 * it again when its position is next on a table.
 */
import { withStorage } from "./browser";
import type { Host } from "./host";
import type { Intent, Snapshot } from "./protocol";

/** The frames of a page share its storage, and each has its own name. */
const KEY = `president_widget/unanswered${window.name}`;

interface Kept {
  position: string;
  move: Intent;
}

let fromLastPage = withStorage((): Kept | null =>
  JSON.parse(sessionStorage.getItem(KEY) ?? "null"),
);

function keep(kept: Kept | null) {
  fromLastPage = null;
  withStorage(() => sessionStorage.setItem(KEY, JSON.stringify(kept)));
}

function positionOf({ heading, at, viewer, seats, choice }: Snapshot): string {
  return JSON.stringify([heading, at, seats[viewer]?.hand, choice]);
}

/** The same host, with moves that outlive a reload. */
export function keepingMoves(host: Host): Host {
  async function send(intent: Intent) {
    // The kept move may have been saved after all, and whoever goes back wants to choose anew.
    if (intent.type === "undo" || intent.type === "seek") keep(null);
    if (intent.type !== "play" && intent.type !== "pass") return host.send(intent);
    keep({ position: positionOf(host.snapshot()), move: intent });
    return host.send(intent).finally(() => keep(null));
  }

  function makeAgain() {
    const now = host.snapshot();
    if (fromLastPage?.position === positionOf(now) && !now.setup) {
      send({ ...fromLastPage.move, revision: now.revision });
    }
  }

  const { snapshot, notice, subscribe } = host;
  subscribe(makeAgain);
  makeAgain();
  return { snapshot, notice, subscribe, send };
}
