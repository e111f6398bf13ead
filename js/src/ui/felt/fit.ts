/** Measures the felt, so that any number of seats and cards finds room on it. */
import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

/** Ways to save room, mildest first. `styles/squeeze.css` says what each does. */
const SQUEEZES = ["indices", "backs", "tags", "small", "details", "scroll"];

export function useSize(element: RefObject<HTMLElement | null>) {
  const [width, setWidth] = useState(800);
  const [height, setHeight] = useState(520);
  useLayoutEffect(() => {
    function measure() {
      // A cell that is scrolled out of view may have no size, and keeps its last one.
      setWidth((last) => element.current?.clientWidth || last);
      setHeight((last) => element.current?.clientHeight || last);
    }
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    if (element.current) observer.observe(element.current);
    measure();
    return () => observer.disconnect();
  }, []);
  return { width, height };
}

/** Squeezes the seats no more than it takes to fit, whenever something in `contents` changes. */
export function useSqueeze(arena: RefObject<HTMLElement | null>, contents: unknown) {
  useLayoutEffect(() => {
    const element = arena.current;
    const middle = element?.querySelector<HTMLElement>(".middle");
    if (!element || !middle) return;
    element.dataset.squeeze = "";
    for (const squeeze of SQUEEZES) {
      // Not scrollHeight, which counts the cards that are in flight.
      if (middle.offsetTop + middle.offsetHeight <= element.clientHeight + 1) break;
      element.dataset.squeeze += ` ${squeeze}`;
    }
    // Seats that scroll can be reached by the keyboard too.
    if (element.dataset.squeeze.endsWith("scroll")) element.tabIndex = 0;
    else element.removeAttribute("tabindex");
  }, [JSON.stringify(contents)]);
}
