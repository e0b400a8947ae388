// What we change in the canvas renderer of xterm.js. All that is private to xterm.js is used here.

import { drawRow, isOurs } from "./figures.js";

/** The width of a character of Roboto Mono, for a font of size 1. */
const CHARACTER_WIDTH = 0.6;

export class Renderer {
  #terminal;
  #service;
  /** A cell's size in the canvas's pixels, and how many of those make a CSS pixel. */
  #cell = { width: 10, height: 20 };
  #density = 1;

  constructor(terminal) {
    this.#terminal = terminal;
    this.#service = terminal._core._renderService;
    const renderer = this.#service._renderer.value;
    renderer._updateDimensions = () => this.#writeDimensions(renderer.dimensions);
    this.#addFigures(renderer._renderLayers[0]);
    // Otherwise a number on a disc would have a fringe in the colour of the board.
    terminal.options.allowTransparency = true;
  }

  /** A cell's size in CSS pixels. */
  get cellSize() {
    return { width: this.#cell.width / this.#density, height: this.#cell.height / this.#density };
  }

  /**
   * Make the cells so many whole pixels wide, and twice as high, so that a point is square.
   * xterm.js would measure the font, whose lines are taller than that.
   * Return whether the columns or the rows have changed.
   */
  resize({ columns, rows, cellPixels, density }) {
    const terminal = this.#terminal;
    const isSameGrid = columns === terminal.cols && rows === terminal.rows;
    if (isSameGrid && cellPixels === this.#cell.width && density === this.#density) return false;
    this.#cell = { width: cellPixels, height: 2 * cellPixels };
    this.#density = density;
    terminal.resize(columns, rows);
    terminal.options.fontSize = cellPixels / CHARACTER_WIDTH / devicePixelRatio;
    this.#service.handleResize(columns, rows);
    return !isSameGrid;
  }

  #writeDimensions({ device, css }) {
    const { cols, rows } = this.#terminal;
    const times = ({ width, height }) => ({ width: cols * width, height: rows * height });
    device.cell = this.#cell;
    device.char = { ...this.#cell, left: 0, top: 0 };
    device.canvas = times(device.cell);
    css.cell = this.cellSize;
    css.canvas = times(css.cell);
  }

  #addFigures(layer) {
    const drawCharacter = layer._drawChars.bind(layer);
    const drawText = layer._drawForeground.bind(layer);
    const drawRows = layer.handleGridChanged.bind(layer);
    layer._drawChars = (character, column, row) => {
      if (!isOurs(character)) drawCharacter(character, column, row);
    };
    layer._drawForeground = (firstRow, lastRow) => {
      const { buffer, options } = this.#terminal;
      layer._ctx.font = `${options.fontSize * devicePixelRatio}px ${options.fontFamily}`;
      for (let row = firstRow; row <= lastRow; row++) {
        drawRow(layer._ctx, buffer.active, row, this.#cell);
      }
      drawText(firstRow, lastRow);
    };
    // A text that is shifted down reaches into the next row.
    layer.handleGridChanged = (firstRow, lastRow) =>
      drawRows(firstRow, Math.min(lastRow + 1, this.#terminal.rows - 1));
  }
}
