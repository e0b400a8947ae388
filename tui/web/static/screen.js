// The app's screen in the page: the terminal, with all that is attached to it.

import { useBell } from "./bell.js";
import { useClipboard } from "./clipboard.js";
import { gridFor, keepFitted } from "./fit.js";
import { Keyboard } from "./keyboard.js";
import { Renderer } from "./renderer.js";
import { openTerminal } from "./terminal.js";
import { useTouch } from "./touch.js";

const CLEAR_SCREEN = "\x1b[2J";
const box = document.querySelector("#screen");

export class Screen {
  #keyboard;
  #fitToBoard;

  /** The columns and rows that a new screen has. */
  static get firstSize() {
    const { columns, rows } = gridFor(box.getBoundingClientRect(), 0);
    return { width: columns, height: rows };
  }

  /** `connection` returns the present connection. */
  constructor(connection) {
    const terminal = openTerminal();
    this.terminal = terminal;
    this.#keyboard = new Keyboard(terminal);
    this.#fitToBoard = keepFitted(new Renderer(terminal), box, () => this.#keyboard.isOpen);
    useClipboard(terminal);
    useBell(terminal);
    useTouch(terminal, box, connection, (row) => this.#keyboard.noteTap(row));
    terminal.onData((text) => connection().sendInput(text));
    terminal.onResize(() => connection().send("resize", this.size));
    terminal.onTitleChange((title) => (document.title = title));
    window.terminal = terminal; // For tests, which read the screen's text there.
  }

  get size() {
    return { width: this.terminal.cols, height: this.terminal.rows };
  }

  /** Follow a `PageState` of the app. */
  show({ background, columns, is_typing }) {
    const { options } = this.terminal;
    document.documentElement.style.background = background;
    document.querySelector("meta[name=theme-color]").content = background;
    if (background !== options.theme.background) options.theme = { background };
    this.#keyboard.show(is_typing);
    // The frame that has just come was made for the old grid. The app draws another.
    if (this.#fitToBoard(columns)) this.terminal.write(CLEAR_SCREEN);
  }

  closeKeyboard() {
    this.#keyboard.show(false);
  }
}
