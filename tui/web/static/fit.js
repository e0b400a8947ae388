// Choosing the size of the cells, and so the columns and rows, for the window.

/** A window with a side of fewer CSS pixels than this is taken for a phone's. */
const PHONE_PIXELS = { width: 600, height: 480 };
const UPRIGHT_COLUMNS = 40;
const USUAL = { columns: 80, rows: 24 };
/** What the header, the footer and the panel take: under a board, and beside it. */
const AROUND_UPRIGHT_BOARD = { columns: 0, rows: 10 };
const AROUND_TURNED_BOARD = { columns: 32, rows: 2 };
/** A large window has the rows for 19x19 with large stones, if its cells are then this wide. */
const LARGE = { rows: 42, narrowest: 9, widest: 15 };
/** A hall draws no more than these, and the screen would not be in the middle. */
const MOST_COLUMNS = 200;
/** From this many device pixels to a CSS pixel, it does not show that a canvas is stretched. */
const FINE_DENSITY = 2;

/**
 * Return the grid for a window of this size in CSS pixels, as `Renderer.resize` takes it.
 * `boardColumns` is the width of the board that is to fill a phone's screen, or 0.
 */
export function gridFor({ width, height }, boardColumns) {
  const isUpright = width < PHONE_PIXELS.width && width < height;
  const isTurned = !isUpright && height < PHONE_PIXELS.height;
  const withBoard = (columns, around) => ({
    columns: columns + around.columns,
    rows: Math.ceil(columns / 2) + around.rows,
  });
  let least = USUAL;
  if (isUpright) least = withBoard(boardColumns || UPRIGHT_COLUMNS, AROUND_UPRIGHT_BOARD);
  else if (isTurned && boardColumns) least = withBoard(boardColumns, AROUND_TURNED_BOARD);

  let cellWidth = Math.min(width / least.columns, height / (2 * least.rows));
  if (!isUpright && !isTurned) {
    const liked = Math.min(Math.max(height / (2 * LARGE.rows), LARGE.narrowest), LARGE.widest);
    cellWidth = Math.min(cellWidth, liked);
  }
  // Cells of whole pixels join without seams. On a phone they are then stretched to fill the width.
  const cellPixels = Math.max(1, wholeTimes(cellWidth * devicePixelRatio, 1));
  const isStretched = isUpright && devicePixelRatio >= FINE_DENSITY;
  const density = isStretched ? cellPixels / cellWidth : devicePixelRatio;
  const columns = Math.min(wholeTimes(width * density, cellPixels), MOST_COLUMNS);
  return { columns, rows: wholeTimes(height * density, 2 * cellPixels), cellPixels, density };
}

/** Return how often `part` goes into `whole`, without losing one to an error of rounding. */
function wholeTimes(whole, part) {
  return Math.floor(whole / part + 1e-6);
}

/**
 * Keep the terminal fitted to `box`. Return a function that takes the columns of the board, and
 * returns whether that has changed the columns or the rows.
 */
export function keepFitted(renderer, box, isTyping) {
  let room = { width: 0, height: 0 };
  let boardColumns = 0;

  function fit() {
    const { width, height } = box.getBoundingClientRect();
    // Some browsers make the window lower for their keyboard. The screen is then moved, not shrunk.
    const isUnderKeyboard = isTyping() && width === room.width && height < room.height;
    if (!isUnderKeyboard) room = { width, height };
    return renderer.resize(gridFor(room, boardColumns));
  }

  fit();
  addEventListener("resize", fit);
  return (columns) => {
    if (columns === boardColumns) return false;
    boardColumns = columns;
    return fit();
  };
}
