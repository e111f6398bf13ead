/** Strokes on a grid of 24. */
export const ICONS = {
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  hint: "M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  rules: "M12 7C10 5 7 4.5 3 5v13c4-.5 7 0 9 2 2-2 5-2.5 9-2V5c-4-.5-7 0-9 2v13",
  standings: "M9 20V5h6v15M9 11H3v9h18v-6h-6",
  study: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.5 15.5 21 21",
  history: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13M12 8v4.5l3 2",
  plus: "M12 5v14M5 12h14",
  leave: "M10 4H5v16h5M10 12h11m-4-4 4 4-4 4",
  down: "m5 9 7 7 7-7",
  close: "M6 6l12 12M18 6 6 18",
  left: "m14 6-6 6 6 6",
  right: "m10 6 6 6-6 6",
  check: "m5 13 5 5 9-11",
  goal: "M6 21V4h12l-3 4 3 4H6",
  crown: "M5 18 3 8l5.5 4L12 5l3.5 7L21 8l-2 10z",
  play: "M8 5v14l11-7z",
  pause: "M9 5v14M15 5v14",
  erase: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  anticlockwise: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  sort: "M7 4v16m-4-4 4 4 4-4M14 6h3M14 11h5M14 16h7",
  bell: "M5 17h14l-2-3v-4a5 5 0 0 0-10 0v4zM10 20h4",
  silent: "M5 17h14l-2-3v-4a5 5 0 0 0-10 0v4zM10 20h4M4 4l16 17",
  download: "M12 4v11m-5-4 5 5 5-5M5 20h14",
};

export type IconName = keyof typeof ICONS;
