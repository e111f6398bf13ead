import { defs, faces, frame, paints, suitMark } from "./generated";

/** The shapes that cards refer to. Put this once in each shadow root that shows cards. */
export const artDefs: string = `<svg width="0" height="0" style="position:absolute" aria-hidden="true">${defs}</svg>`;

/** An `<svg>` that fills its box, for "7H", "JK", "RJ", "back", or Dalmuti's "12" or "JESTER". */
export function cardSvg(card: string): string {
  const suit = card.slice(-1);
  const [once, ends] = faces[card] ?? faces[card.slice(0, -1) + suitMark] ?? ["", ""];
  const markup = frame
    .replace("{paint}", paints[card] ?? paints[suit] ?? "")
    .replace("{once}", once)
    .replaceAll("{ends}", ends)
    .replaceAll(suitMark, suit);
  return `<svg viewBox="0 0 100 140" aria-hidden="true">${markup}</svg>`;
}
