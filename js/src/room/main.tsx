/** A room's one bundle: the page that its server sends, and the host's panel in a notebook. */
import { newId } from "../browser";
import { connect, type Model } from "../kernel";
import { mountInShadow } from "../mount";
import type { Intent } from "../protocol";
import { Room } from "./app";
import { Feed, type News, type Wire } from "./feed";
import { Keys } from "./keys";
import styles from "./room.css";
import { openSocket } from "./socket";

function showPage(element: HTMLElement) {
  const [feed, keys] = [new Feed(), new Keys()];
  const wire = openSocket(feed, keys);
  // Another link to the same room differs only in its fragment, and loads no page by itself.
  addEventListener("hashchange", () => location.reload());
  mountInShadow(element, "president-room", styles, <Room feed={feed} wire={wire} keys={keys} />);
}

function render({ model, el }: { model: Model; el: HTMLElement }) {
  const [feed, kernel] = [new Feed(), connect(model)];
  const wire: Wire = { send: (message) => kernel.send(message as Intent), notice: kernel.notice };
  function receive(message: object) {
    if ("closed" in message) {
      feed.end(message.closed as string);
      kernel.close();
    } else feed.receive(message as News);
  }
  model.on("msg:custom", receive);
  kernel.subscribe(feed.notify);
  wire.send({ type: "hello", id: newId() });
  const unmount = mountInShadow(el, "president-room", styles, <Room feed={feed} wire={wire} />);
  return () => {
    unmount();
    kernel.close();
    model.off("msg:custom", receive);
  };
}

const page = document.getElementById("president-room");
if (page) showPage(page);

export default { render };
