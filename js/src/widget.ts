import { connect, type Model } from "./kernel";
import { mount } from "./mount";
import { keepingMoves } from "./unanswered";

// Exported pages draw the table from this same bundle.
export { mount };

export default {
  render({ model, el }: { model: Model; el: HTMLElement }) {
    const host = connect(model);
    const unmount = mount(el, keepingMoves(host));
    return () => {
      unmount();
      host.close();
    };
  },
};
