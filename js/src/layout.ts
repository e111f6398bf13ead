/** Where seats and the cards of the hand go. */

export interface SeatPosition {
  seat: number;
  side: "left" | "top" | "right" | "bottom";
  /** The way from the pile to the seat, each from -1 to 1. */
  x: number;
  y: number;
}

/** The width of felt from which five seats fit along the top. */
const WIDE = 900;

/** Where each seat is drawn, clockwise from the viewer's at the bottom. */
export function seatPositions(circle: number[], viewer: number, felt: number): SeatPosition[] {
  const seats = circle.length;
  const perSide = seats > 8 && felt < WIDE ? 3 : seats > 6 ? 2 : seats > 2 ? 1 : 0;
  const onTop = seats - 1 - 2 * perSide;
  const spread = (n: number, count: number) => (count > 1 ? (2 * n) / (count - 1) - 1 : 0);
  return Array.from({ length: seats }, (_, n): SeatPosition => {
    const seat = circle[(circle.indexOf(viewer) + n) % seats] ?? 0;
    const top = n - 1 - perSide;
    if (n === 0) return { seat, side: "bottom", x: 0, y: 1 };
    if (top < 0) return { seat, side: "left", x: -1, y: -0.3 * spread(n - 1, perSide) };
    if (top < onTop) return { seat, side: "top", x: 0.22 * onTop * spread(top, onTop), y: -0.7 };
    return { seat, side: "right", x: 1, y: 0.3 * spread(top - onTop, perSide) };
  });
}

/** The part of a card that its neighbours leave in view, and the card's tilt in degrees. */
interface Slot {
  x: number;
  y: number;
  width: number;
  height: number;
  tilt: number;
}

export interface Fan {
  cardWidth: number;
  height: number;
  slots: Slot[];
}

/** Wide enough for a finger, and for WCAG's 24 px. */
const LEAST_STEP = 25;
/** Wide enough for an index, where no card is ever picked. */
const LEAST_STEP_TO_READ = 17;
/** Room above the cards for those that are lifted, in card widths. */
const HEADROOM = 0.3;
/** From one row to the next, in card widths: enough to leave an index in view. */
const ROW_DROP = 0.8;
/** The width of felt below which the style sheets, too, switch to the phone's layout. */
export const NARROW = 620;
/** The height below which a table, as on a phone held sideways, takes `styles/short.css`. */
export const SHORT = 440;
/** What the buttons beside the hand take of a short felt's width. */
const SHORT_MARGINS = 124;

/** Fans `count` cards across a felt, in as many rows as it takes to keep each one tappable. */
export function fanOf(
  count: number,
  felt: number,
  size: "full" | "compact" | "short",
  watching = false,
): Fan {
  const [compact, short] = [size !== "full", size === "short"];
  const least = watching ? LEAST_STEP_TO_READ : LEAST_STEP;
  const narrow = short || felt < NARROW;
  const room = felt - (short && !watching ? SHORT_MARGINS : narrow ? 20 : 64);
  const fitting = (width: number) =>
    Math.max(Math.floor((room - width) / Math.max(least, width * 0.28)) + 1, 1);
  const rowsAt = (width: number) => Math.max(Math.ceil(count / fitting(width)), 1);
  // The largest cards that make one row, or else smaller ones in several.
  const sizes = short ? [54] : narrow ? (compact ? [58] : [80, 68]) : [100, 88, 76];
  const small = short || rowsAt(56) > 3 ? 44 : rowsAt(66) > 2 || (narrow && compact) ? 56 : 66;
  const cardWidth = sizes.find((width) => rowsAt(width) === 1) ?? small;
  const rows = rowsAt(cardWidth);
  const perRow = Math.ceil(count / rows);
  const step = Math.min(
    cardWidth * (rows > 1 ? 0.62 : 0.56),
    (room - cardWidth) / Math.max(perRow - 1, 1),
  );
  // The felt's edge crops the last row, as if the cards were held.
  const showing = short || rows > 1 ? cardWidth : Math.min(cardWidth * (narrow ? 1.2 : 1.35), 120);
  const needed = cardWidth * (HEADROOM + (rows - 1) * ROW_DROP) + showing;
  const height = Math.max(needed, narrow ? (compact ? 0 : 139) : 150);
  const radius =
    rows > 1
      ? Math.max(4000, step * perRow * 12)
      : Math.max(short ? 3000 : narrow ? 900 : 1700, step * perRow * 4.5);

  const slots = Array.from({ length: count }, (_, n): Slot => {
    const row = Math.floor(n / perRow);
    const inRow = Math.min(perRow, count - row * perRow);
    const column = n - row * perRow;
    const offset = (column - (inRow - 1) / 2) * step;
    return {
      x: offset - cardWidth / 2,
      y: height - needed + cardWidth * (HEADROOM + row * ROW_DROP) + offset ** 2 / (2 * radius),
      width: column === inRow - 1 ? cardWidth : step,
      height: row === rows - 1 ? showing * 0.7 : Math.max(cardWidth * 0.46, LEAST_STEP),
      tilt: (offset / radius) * (180 / Math.PI),
    };
  });
  return { cardWidth, height, slots };
}
