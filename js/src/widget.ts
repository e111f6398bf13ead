import { connect, type Model } from "./kernel";
import { mount } from "./mount";
import { keepingMoves } from "./unanswered";

// Exported pages draw the table from this same bundle.
export { mount };

/** A table fills the height that `layout=` gives it, and shares the width of an HBox. */
const LAYOUT = `
  :is([style^=height], [style*=" height"]) > .president-table { --president-height: 100%; height: 100% }
  .widget-hbox > :has(> .president-table) { width: 100% }`;

export default {
  render({ model, el }: { model: Model; el: HTMLElement }) {
    el.appendChild(document.createElement("style")).textContent = LAYOUT;
    const host = connect(model);
    const unmount = mount(el, keepingMoves(host));
    return () => {
      unmount();
      host.close();
    };
  },
};
