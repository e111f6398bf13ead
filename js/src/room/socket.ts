/** A line to the room that mends itself: after a sleep, another network or the server's restart. */
import { newId } from "../browser";
import type { Join, Reply } from "../protocol";
import type { Connection, Inbox, Message, News } from "./inbox";
import { newToken, type SeatMemory } from "./seat-memory";

/** As in `hosts/room/devices.py`. After the codes from `CLOSED` on, trying again is no use. */
const CLOSED = 4000;
const NO_SUCH_LINK = 4001;

const PULSE_MS = 8000;
const SILENCE_MS = 4000;
const OPENING_MS = 10_000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
const LOST = "No connection to the room. Trying again…";

export function openSocket(inbox: Inbox, memory: SeatMemory): Connection {
  const waiting = new Map<string, { type: string; resolve(reply: Reply): void }>();
  let socket: WebSocket | null = null;
  let isLive = false;
  let failures = 0;
  let watchdog: number | undefined;
  let retry: number | undefined;

  function open() {
    clearTimeout(retry);
    // The page's own address, so that any prefix of a proxy's is kept.
    const opened = new WebSocket(location.origin.replace("http", "ws") + location.pathname);
    socket = opened;
    watchdog = setTimeout(drop, OPENING_MS);
    opened.onopen = () =>
      opened.send(JSON.stringify({ type: "hello", token: memory.token, table: memory.table }));
    opened.onmessage = ({ data }) => receive(JSON.parse(data));
    opened.onclose = ({ code, reason }) => {
      const mayStartOver = code === NO_SUCH_LINK && memory.startOver();
      if (code >= CLOSED && !mayStartOver) inbox.end(reason);
      drop();
      if (!mayStartOver) return;
      failures = 0;
      inbox.startOver(reason);
      open();
    };
  }

  function calm() {
    clearTimeout(watchdog);
    watchdog = undefined;
  }

  function receive({ reply, ...news }: News & { reply?: Reply }) {
    const isFirst = !isLive;
    calm();
    isLive = true;
    failures = 0;
    if (reply) {
      waiting.get(reply.id)?.resolve(reply);
      waiting.delete(reply.id);
      return;
    }
    if (news.room) memory.table = news.room.table;
    if (news.room?.role === "player" && memory.wish?.token) memory.keepSeat(memory.wish.token);
    if (isFirst && memory.wish) {
      join({ ...memory.wish, id: newId() }).then(
        (answer) => answer.status === "refused" && inbox.say(answer.reason),
      );
    }
    inbox.receive(news);
  }

  /** The seat's token is made here, so that a join whose reply is lost can be sent again. */
  async function join(message: Join & { id: string }): Promise<Reply> {
    const wish = { ...message, token: memory.wish?.token ?? newToken() };
    memory.wish = wish;
    if (!isLive) return { id: message.id, status: "stale" };
    const reply = await post(wish);
    if (reply.status === "refused" && memory.wish === wish) memory.wish = null;
    return reply;
  }

  /** A dead connection can take minutes to close, so nothing waits for that. */
  function drop() {
    calm();
    if (socket) {
      socket.onmessage = socket.onclose = null;
      socket.close();
    }
    socket = null;
    isLive = false;
    for (const [id, { resolve }] of waiting) resolve({ id, status: "stale" });
    waiting.clear();
    inbox.interrupt();
    const delay = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
    if (!inbox.ended) retry = setTimeout(open, delay);
    inbox.notify();
  }

  function checkPulse() {
    if (!socket && !inbox.ended) open();
    // The room answers nothing else while it draws a replay.
    const isBusy = [...waiting.values()].some(({ type }) => type === "replay");
    if (!isLive || watchdog || isBusy) return;
    watchdog = setTimeout(drop, SILENCE_MS);
    socket?.send(JSON.stringify({ type: "ping", id: newId() }));
  }

  function send(message: Message): Promise<Reply> {
    if (message.type === "join") return join(message);
    if (message.type === "leave" && isLive) memory.wish = null;
    return post(message);
  }

  function post(message: Message): Promise<Reply> {
    const { id, type } = message;
    if (!isLive) return Promise.resolve({ id, status: "refused", reason: LOST });
    socket?.send(JSON.stringify(message));
    setTimeout(() => waiting.has(id) && checkPulse(), SILENCE_MS / 4);
    return new Promise((resolve) => waiting.set(id, { type, resolve }));
  }

  open();
  setInterval(checkPulse, PULSE_MS);
  addEventListener("online", checkPulse);
  document.addEventListener("visibilitychange", checkPulse);
  return { send, notice: () => (failures ? LOST : null) };
}
