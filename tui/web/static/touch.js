// Fingers. A tap is sent to the app as a click, and a swipe as turns of the mouse wheel.

/** A finger that has moved further than this many CSS pixels is swiping, and will not tap. */
const TAP_SLACK = 12;
/** The buttons' numbers in a terminal's mouse reports. */
const BUTTON = { left: 0, wheelUp: 64, wheelDown: 65 };

/** Whether a finger is the main way to point, as on a phone or a tablet. */
export const isTouchScreen = matchMedia("(pointer: coarse)").matches;

/**
 * Follow the fingers on `box`. `connection` returns the present connection, if there is one.
 * `onTap` gets the row of each tap.
 */
export function useTouch(terminal, box, connection, onTap) {
  const screen = terminal.element.querySelector(".xterm-screen");
  /** Where the one finger came down, and how many rows it has scrolled. Null for two fingers. */
  let gesture = null;
  let wasLastTouched = false;

  function cellAt({ clientX, clientY }) {
    const { left, top, width, height } = screen.getBoundingClientRect();
    const index = (share, count) => Math.min(Math.max(Math.floor(share * count), 0), count - 1);
    return {
      column: index((clientX - left) / width, terminal.cols),
      row: index((clientY - top) / height, terminal.rows),
    };
  }

  const report = (button, { column, row }) => `\x1b[<${button};${column + 1};${row + 1}`;

  function follow({ clientX, clientY }) {
    const [across, down] = [clientX - gesture.clientX, clientY - gesture.clientY];
    gesture.isSwipe ||= Math.hypot(across, down) > TAP_SLACK;
    const rows = Math.trunc(down / (screen.clientHeight / terminal.rows));
    if (!gesture.isSwipe || rows === gesture.rows) return;
    const button = rows > gesture.rows ? BUTTON.wheelUp : BUTTON.wheelDown;
    const turn = `${report(button, gesture.cell)}M`;
    connection()?.sendInput(turn.repeat(Math.abs(rows - gesture.rows)));
    gesture.rows = rows;
  }

  function tap(cell) {
    wasLastTouched = true;
    connection()?.send("touch", screen.getBoundingClientRect().width / terminal.cols);
    const click = report(BUTTON.left, cell);
    connection()?.sendInput(`${click}M${click}m`);
    onTap(cell.row);
  }

  box.addEventListener("touchstart", ({ touches }) => {
    const { clientX, clientY } = touches[0];
    const start = { clientX, clientY, cell: cellAt(touches[0]), rows: 0, isSwipe: false };
    gesture = touches.length === 1 ? start : null;
  });
  box.addEventListener("touchmove", ({ touches }) => gesture && follow(touches[0]));
  box.addEventListener("touchcancel", () => (gesture = null));
  box.addEventListener("touchend", (event) => {
    // The browser would add a mouse's click, which opens the keyboard, and zoom at a second tap.
    if (event.cancelable) event.preventDefault();
    if (gesture) follow(event.changedTouches[0]);
    if (gesture && !gesture.isSwipe) tap(gesture.cell);
    gesture = null;
  });
  box.addEventListener("contextmenu", (event) => gesture && event.preventDefault());
  box.addEventListener("pointerdown", ({ pointerType }) => {
    if (pointerType !== "mouse" || !wasLastTouched) return;
    wasLastTouched = false;
    connection()?.send("touch", 0);
  });
}
