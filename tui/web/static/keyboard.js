// A phone's keyboard. While a text field of the app has the focus, a bar stands over the keyboard.
//
// The bar has a field of the browser's own, since only in that can a finger paste, and only a tap
// on that is sure to open the keyboard. What is typed there goes on to the app at once.

import { isTouchScreen } from "./touch.js";

/** Under the app's field, so many rows stay in sight. A dialog has its buttons there. */
const ROWS_UNDER_FIELD = 3;
const ESCAPE = "\x1b";
const bar = document.querySelector("#typing");
const field = bar.querySelector("input");
/** The field stays empty, so after the first letter it says where the text goes. */
const PLACEHOLDERS = { first: field.placeholder, afterTyping: field.dataset.afterTyping };

export class Keyboard {
  #terminal;

  constructor(terminal) {
    this.#terminal = terminal;
    if (!isTouchScreen) return;
    terminal.textarea.inputMode = "none"; // It still takes the keys of a real keyboard.
    field.oninput = ({ isComposing }) => isComposing || this.#sendTyped();
    field.addEventListener("compositionend", () => this.#sendTyped());
    field.onkeydown = (event) => this.#passOnKey(event);
    field.onpaste = (event) => {
      event.preventDefault(); // The field would drop the line breaks.
      terminal.paste(event.clipboardData.getData("text/plain"));
      field.placeholder = PLACEHOLDERS.afterTyping;
    };
    bar.querySelector("button").onclick = () => {
      this.#sendTyped();
      terminal.input(ESCAPE);
    };
    for (const kind of ["resize", "scroll"]) {
      visualViewport.addEventListener(kind, () => this.#keepFieldInSight());
    }
    terminal.onWriteParsed(() => this.isOpen && this.#keepFieldInSight());
  }

  get isOpen() {
    return !bar.hidden;
  }

  /** Follow the app, which says whether one of its text fields has the focus. */
  show(isTyping) {
    if (!isTouchScreen || isTyping === this.isOpen) return;
    bar.hidden = !isTyping;
    field.value = "";
    field.placeholder = PLACEHOLDERS.first;
    this.#keepFieldInSight();
    if (isTyping) field.focus({ preventScroll: true });
    else this.#terminal.focus();
  }

  /**
   * Prepare for a tap on the screen. A word that is still being composed goes to the app first.
   * A tap on the app's field opens the keyboard, which iOS allows only during a tap.
   */
  noteTap(row) {
    if (!this.isOpen) return;
    this.#sendTyped();
    if (row !== this.#terminal.buffer.active.cursorY) return;
    field.blur();
    field.focus({ preventScroll: true });
  }

  #sendTyped() {
    const text = field.value;
    field.value = "";
    if (!text) return;
    this.#terminal.input(text);
    field.placeholder = PLACEHOLDERS.afterTyping;
  }

  /** Give Enter, Backspace, the arrows and the like to the terminal. */
  #passOnKey(event) {
    const isCommand = /^(Enter|Backspace|Delete|Escape|Tab|Home|End|Arrow.*)$/.test(event.key);
    if (!isCommand || event.isComposing) return;
    event.preventDefault();
    this.#terminal.textarea.dispatchEvent(new KeyboardEvent("keydown", event));
  }

  /** Put the bar on the keyboard, and move the screen up until the app's field is above both. */
  #keepFieldInSight() {
    const { element, buffer, rows } = this.#terminal;
    const { offsetTop, height } = visualViewport;
    const room = height - bar.offsetHeight;
    const rowsInSight = Math.min(buffer.active.cursorY + 1 + ROWS_UNDER_FIELD, rows);
    const shift = offsetTop + Math.min(0, room - (rowsInSight * element.offsetHeight) / rows);
    bar.style.top = `${offsetTop + room}px`;
    element.style.top = this.isOpen ? `${Math.round(shift)}px` : "";
  }
}
