// The board's discs, lines and marks. tui/widgets/board/figures.py says how they come as text.

const FIRST_CODE = 0xf0000;
const FIRST_NUMBER_CODE = 0x10f000;
/** How far down a cell the baseline is, for digits to stand in its middle. */
const BASELINE = 0.79;

// Each figure is drawn about the middle of its point. `size` is the point's side, in pixels.

/** Return the figure of an intersection. At an edge of the board, `column` or `row` is -1 or 1. */
function lines(column, row) {
  return (context, size) => {
    const half = size / 2;
    const width = Math.max(1, Math.round(Math.sqrt(size) / 4));
    const near = -Math.floor(width / 2); // In whole pixels, so that a line is sharp.
    const span = (edge) => [edge < 0 ? near : -half, edge > 0 ? near + width : half];
    const [[left, right], [top, bottom]] = [span(column), span(row)];
    context.fillRect(left, near, right - left, width);
    context.fillRect(near, top, width, bottom - top);
  };
}

function dot(radius) {
  return (context, size) => {
    context.arc(0, 0, radius * size, 0, 2 * Math.PI);
    context.fill();
  };
}

/** Return the figure of a disc, lit from above. `width` is less than 1 while it turns over. */
function disc(radius, width = 1) {
  return (context, size) => {
    const r = radius * size;
    context.ellipse(0, 0, r * width, r, 0, 0, 2 * Math.PI);
    context.fill();
    const light = context.createRadialGradient(-0.35 * r, -0.4 * r, 0, -0.2 * r, -0.2 * r, 1.3 * r);
    light.addColorStop(0, "#ffffff38");
    light.addColorStop(0.55, "#80808010");
    light.addColorStop(1, "#00000038");
    context.fillStyle = light;
    context.fill();
  };
}

function tile(context, size) {
  context.roundRect(-0.46 * size, -0.46 * size, 0.92 * size, 0.92 * size, 0.2 * size);
  context.fill();
}

function ring(radius, width) {
  return (context, size) => {
    context.lineWidth = Math.max(1, width * size);
    context.arc(0, 0, radius * size, 0, 2 * Math.PI);
    context.stroke();
  };
}

function cross(reach, width) {
  return (context, size) => {
    context.lineWidth = width * size;
    context.lineCap = "round";
    for (const side of [-1, 1]) {
      context.moveTo(side * reach * size, -reach * size);
      context.lineTo(-side * reach * size, reach * size);
    }
    context.stroke();
  };
}

/** Return the outline of a regular polygon that rests on one of its sides. */
function polygon(corners, radius, width) {
  return (context, size) => {
    context.lineWidth = width * size;
    context.lineJoin = "round";
    for (let corner = 0; corner < corners; corner++) {
      const angle = ((2 * corner + 1) * Math.PI) / corners;
      context.lineTo(radius * size * Math.sin(angle), radius * size * Math.cos(angle));
    }
    context.closePath();
    context.stroke();
  };
}

function number(text) {
  return (context, size) => {
    context.font = `bold ${(text.length < 3 ? 0.56 : 0.42) * size}px "Roboto Mono"`;
    context.textAlign = "center";
    context.fillText(text, 0, context.measureText(text).actualBoundingBoxAscent / 2);
  };
}

function star(context, size) {
  for (let corner = 0; corner < 10; corner++) {
    const [reach, angle] = [(corner % 2 ? 0.11 : 0.26) * size, (corner * Math.PI) / 5];
    context.lineTo(reach * Math.sin(angle), -reach * Math.cos(angle));
  }
  context.fill();
}

function cursor(context, size) {
  const width = Math.round(Math.sqrt(size) / 1.6);
  const [edge, arm] = [(size - width) / 2, 0.16 * size];
  context.lineWidth = width;
  for (const x of [-1, 1]) {
    for (const y of [-1, 1]) {
      context.moveTo(x * arm, y * edge);
      context.lineTo(x * edge, y * edge);
      context.lineTo(x * edge, y * arm);
    }
  }
  context.stroke();
}

function starPoint(context, size) {
  lines(0, 0)(context, size);
  dot(0.11)(context, size);
}

const FIGURES = [
  ...[-1, 0, 1].flatMap((row) => [-1, 0, 1].map((column) => lines(column, row))),
  starPoint,
  ...[disc(0.45), disc(0.45, 0.65), disc(0.45, 0.25), disc(0.3), ring(0.41, 0.06)],
  ...[cross(0.27, 0.11), ring(0.3, 0.11), tile],
  ...[dot(0.14), dot(0.07), star],
  ...[ring(0.23, 0.08), cross(0.18, 0.08), polygon(4, 0.29, 0.08), polygon(3, 0.28, 0.08)],
  cursor,
];

const isFigure = (character) => character.getCode() >= FIRST_CODE;
const isShifted = (character) => character.isStrikethrough() || character.isBlink();
const colourOf = (character) => `#${character.getFgColor().toString(16).padStart(6, "0")}`;

/** Return whether a character is drawn by `drawRow`, and so is not for xterm.js to draw. */
export const isOurs = (character) => isFigure(character) || isShifted(character);

/** Draw our part of one row of the screen. `cell` is a cell's size in the canvas's pixels. */
export function drawRow(context, buffer, row, cell) {
  const [line, lineAbove] = [buffer.getLine(row), row > 0 && buffer.getLine(row - 1)];
  if (!line) return;
  drawFigures(context, line, row, cell);
  drawShiftedText(context, line, row, line, row, cell);
  if (lineAbove) drawShiftedText(context, lineAbove, row - 1, line, row, cell);
}

/** Draw the characters of `source` that stand half a cell off, as far as they reach into `line`. */
function drawShiftedText(context, source, sourceRow, line, row, cell) {
  const character = source.getCell(0);
  for (let column = 0; column < source.length; column++) {
    if (!isShifted(source.getCell(column, character))) continue;
    if (line.getCell(column)?.getBgColor() !== character.getBgColor()) continue;
    const x = column + character.getWidth() / 2 + (character.isStrikethrough() ? 0.5 : 0);
    const y = sourceRow + BASELINE + (character.isBlink() ? 0.5 : 0);
    context.save();
    context.beginPath();
    context.rect(0, row * cell.height, context.canvas.width, cell.height);
    context.clip();
    context.fillStyle = colourOf(character);
    context.textAlign = "center";
    context.fillText(character.getChars(), x * cell.width, Math.round(y * cell.height));
    context.restore();
  }
}

/** Return a character's figure, its place in the point, and the point's rows. */
function readFigure(code) {
  if (code >= FIRST_NUMBER_CODE) {
    return { draw: number(`${code - FIRST_NUMBER_CODE}`), x: 1, y: 0, rows: 1 };
  }
  const bits = code - FIRST_CODE;
  return { draw: FIGURES[bits >> 12], x: (bits >> 10) & 3, y: (bits >> 5) & 31, rows: bits & 31 };
}

function drawFigures(context, line, row, cell) {
  const character = line.getCell(0);
  for (let column = 0; column < line.length; column++) {
    if (!isFigure(line.getCell(column, character))) continue;
    const { draw, x, y, rows } = readFigure(character.getCode());
    const [first, size] = [column - x, rows * cell.height];
    context.save();
    context.beginPath();
    // What has another background lies over the figure: a label, or the edge of a dialog.
    for (let other = first; other < first + 2 * rows; other++) {
      if (line.getCell(other)?.getBgColor() === character.getBgColor()) {
        context.rect(other * cell.width, row * cell.height, cell.width, cell.height);
      }
    }
    context.clip();
    context.translate(first * cell.width + size / 2, (row - y) * cell.height + size / 2);
    context.fillStyle = context.strokeStyle = colourOf(character);
    context.beginPath();
    draw?.(context, size);
    context.restore();
  }
}
