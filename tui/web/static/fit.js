// Choosing the size of the font, and so the columns and rows, for the window.

const LARGEST_FONT = 18;
/** A character's width and height, for a font of size 1. */
const CHARACTER = { width: 0.6, height: 1.32 };
/** In a window that is narrower than this, the board is as wide as the window. */
const NARROW_PIXELS = 600;
const NARROW = { columns: 36, rows: 26 };
const WIDE = { columns: 80, rows: 24 };

/** Fit the terminal into `box`. `columns` are those that the app wants of a narrow window, or 0. */
export function fit(terminal, box, columns) {
  const { clientWidth: width, clientHeight: height } = box;
  const isNarrow = width < NARROW_PIXELS && width < height;
  const least = isNarrow ? { ...NARROW, columns: columns || NARROW.columns } : WIDE;
  terminal.options.fontSize = Math.min(
    width / (least.columns * CHARACTER.width),
    height / (least.rows * CHARACTER.height),
    isNarrow ? Infinity : LARGEST_FONT,
  );
  const cell = cellSize(terminal);
  terminal.resize(Math.floor(width / cell.width), Math.floor(height / cell.height));
}

/** Return the size of a cell in CSS pixels. */
export function cellSize(terminal) {
  const { width, height } = terminal.element.querySelector(".xterm-screen").getBoundingClientRect();
  return { width: width / terminal.cols, height: height / terminal.rows };
}
