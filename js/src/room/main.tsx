/** A room's one bundle: the page that its server sends, and the host's panel in a notebook. */
import { newId } from "../browser";
import { connect, type Model } from "../kernel";
import { mountInShadow } from "../mount";
import type { Intent } from "../protocol";
import { Room } from "./app";
import { type Connection, Inbox, type News } from "./inbox";
import styles from "./room.css";
import { SeatMemory } from "./seat-memory";
import { openSocket } from "./socket";

function showPage(element: HTMLElement) {
  const [inbox, memory] = [new Inbox(), new SeatMemory()];
  const connection = openSocket(inbox, memory);
  // Another link to the same room differs only in its fragment, and loads no page by itself.
  addEventListener("hashchange", () => location.reload());
  mountInShadow(
    element,
    "president-room",
    styles,
    <Room inbox={inbox} connection={connection} memory={memory} />,
  );
}

function render({ model, el }: { model: Model; el: HTMLElement }) {
  const [inbox, kernel] = [new Inbox(), connect(model)];
  const connection: Connection = {
    send: (message) => kernel.send(message as Intent),
    notice: kernel.notice,
  };
  function receive(message: object) {
    if ("closed" in message) {
      inbox.end(message.closed as string);
      kernel.close();
    } else inbox.receive(message as News);
  }
  model.on("msg:custom", receive);
  kernel.subscribe(inbox.notify);
  connection.send({ type: "hello", id: newId() });
  const unmount = mountInShadow(
    el,
    "president-room",
    styles,
    <Room inbox={inbox} connection={connection} />,
  );
  return () => {
    unmount();
    kernel.close();
    model.off("msg:custom", receive);
  };
}

const page = document.getElementById("president-room");
if (page) showPage(page);

export default { render };
