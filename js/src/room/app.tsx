import { useLayoutEffect, useReducer, useState } from "preact/hooks";
import { newId } from "../browser";
import type { RoomRequest } from "../protocol";
import { classes } from "../words";
import type { Ask, Feed, Wire } from "./feed";
import type { Keys } from "./keys";
import { HostPanel } from "./screens/host";
import { AskingToJoin, Join, Waiting } from "./screens/lobby";
import { Felt, Heading, Question } from "./screens/parts";
import { Projector } from "./screens/projector";

interface Props {
  feed: Feed;
  wire: Wire;
  /** Only a page of its own has them. */
  keys?: Keys;
}

export function Room({ feed, wire, keys }: Props) {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const [refusal, setRefusal] = useState<string | null>(null);
  const [isLeaving, setLeaving] = useState(false);
  useLayoutEffect(() => feed.subscribe(redraw), [feed]);
  const [unanswered] = useState(() => new Set<string>());
  const { overview, state, ended } = feed;
  const isMyTurn = !ended && !!state?.choice;
  useLayoutEffect(() => {
    if (keys) document.title = isMyTurn ? "Your turn · President" : "President";
  }, [isMyTurn]);

  const ask: Ask = async <Data,>(request: RoomRequest) => {
    // The second tap of a double tap asks for nothing new.
    const text = JSON.stringify(request);
    if (unanswered.has(text)) return undefined;
    unanswered.add(text);
    setRefusal(null);
    feed.say(null);
    const reply = await wire.send({ ...request, id: newId() });
    unanswered.delete(text);
    if (reply.status === "refused") setRefusal(reply.reason);
    return reply.status === "ok" ? (reply.data as Data) : undefined;
  };

  const felt = state && (
    <Felt
      key={overview?.table}
      feed={feed}
      wire={wire}
      first={state}
      leave={() => setLeaving(true)}
    />
  );
  const isPlaying = !ended && overview?.role === "player" && felt;
  const notice = overview && !ended && !isPlaying && wire.notice();

  function screen() {
    if (ended || !overview) {
      return (
        <div class="card-page">
          <Heading title="President" />
          <p role="status">{ended ?? wire.notice() ?? "Opening the room…"}</p>
        </div>
      );
    }
    const props = { overview, ask, refusal };
    if (overview.host) return <HostPanel {...props} host={overview.host} felt={felt} />;
    if (overview.role === "watcher") return <Projector {...props} felt={felt} />;
    if (overview.asking) return <AskingToJoin {...props} guest={overview.asking} />;
    if (overview.role === "guest") return <Join {...props} keys={keys} note={feed.note} />;
    return felt || <Waiting {...props} />;
  }

  return (
    <section
      class={classes("room", keys ? "page" : "panel", isPlaying && "playing")}
      aria-label="President room"
      tabIndex={-1}
    >
      <div role="alert">{notice && <p class="notice">{notice}</p>}</div>
      {screen()}
      <div role="alert">{isPlaying && feed.note && <p class="notice toast">{feed.note}</p>}</div>
      {isLeaving && isPlaying && (
        <Question
          title="Leave the table?"
          action="Leave"
          confirm={() => ask({ type: "leave" })}
          close={() => setLeaving(false)}
        >
          <p>A bot takes your seat, and you keep your points. Only the host can let you back in.</p>
        </Question>
      )}
    </section>
  );
}
