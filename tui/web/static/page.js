// The page's main loop: be admitted, connect to an app, and connect again when that breaks.

import { useBell } from "./bell.js";
import { useClipboard } from "./clipboard.js";
import { Connection, lastingPageId } from "./connection.js";
import { beAdmitted, showCard } from "./entrance.js";
import { askForUpload, download } from "./files.js";
import { keepFitted } from "./fit.js";
import { Keyboard } from "./keyboard.js";
import { Renderer } from "./renderer.js";
import { openTerminal } from "./terminal.js";
import { isTouchScreen, useTouch } from "./touch.js";

const RETRY_SECONDS = { first: 0.25, longest: 5 };
const CLEAR_SCREEN = "\x1b[2J";
const pageId = lastingPageId();
const screen = document.querySelector("#screen");
const reconnecting = document.querySelector("#reconnecting");
const terminal = await openTerminal();
const keyboard = new Keyboard(terminal);
const fitToBoard = keepFitted(new Renderer(terminal), screen, () => keyboard.isOpen);
let connection = null;

/** What follows the `#` of the address: an invitation's code, or the place that the app is at. */
const fragment = () => location.hash.slice(1);
const isCode = (text) => /^join-[!-~]*$/i.test(text);

function setFragment(text) {
  history.replaceState(null, "", text ? `#${text}` : location.pathname);
}

function showState({ background, columns, is_typing, place }) {
  document.documentElement.style.background = background;
  document.querySelector("meta[name=theme-color]").content = background;
  if (background !== terminal.options.theme.background) terminal.options.theme = { background };
  if (place !== fragment()) setFragment(place);
  keyboard.show(is_typing);
  // The frame that has just come was made for the old grid. The app draws another.
  if (fitToBoard(columns)) terminal.write(CLEAR_SCREEN);
}

/** Run one app. Return the server's last word, or null if the connection has broken. */
function connect(onFirstFrame) {
  const size = () => ({ width: terminal.cols, height: terminal.rows });
  let isFirstState = true;
  connection = new Connection(
    { page: pageId, place: fragment(), touch: Number(isTouchScreen), ...size() },
    {
      open: () => connection.send("resize", size()),
      output: (bytes) => terminal.write(bytes),
      state(state) {
        if (isFirstState) onFirstFrame();
        isFirstState = false;
        showState(state);
      },
      deliver_file_start: (key) => download(pageId, key),
      ask_for_upload: (mostBytes) => askForUpload(pageId, mostBytes),
    },
  );
  return connection.ended;
}

async function run() {
  let retrySeconds = RETRY_SECONDS.first;
  const hideReconnecting = () => (reconnecting.hidden = true);
  for (;;) {
    let lastWord = null;
    try {
      await beAdmitted(isCode(fragment()) ? fragment() : "", hideReconnecting);
      if (isCode(fragment())) setFragment("");
      terminal.focus();
      lastWord = await connect(() => {
        hideReconnecting();
        retrySeconds = RETRY_SECONDS.first;
      });
    } catch (error) {
      console.info("The server cannot be reached.", error);
    }
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    keyboard.show(false);
    if (lastWord && !lastWord.should_return) {
      hideReconnecting();
      await showCard(lastWord.text || document.body.dataset.hasLeft);
    } else {
      reconnecting.hidden = false;
      await new Promise((resolve) => setTimeout(resolve, retrySeconds * 1000));
      retrySeconds = Math.min(2 * retrySeconds, RETRY_SECONDS.longest);
    }
  }
}

useClipboard(terminal);
useBell(terminal);
useTouch(terminal, screen, () => connection, (row) => keyboard.noteTap(row));
terminal.onData((text) => connection?.sendInput(text));
terminal.onResize(({ cols, rows }) => connection?.send("resize", { width: cols, height: rows }));
terminal.onTitleChange((title) => (document.title = title));
document.addEventListener("visibilitychange", () => connection?.check());
addEventListener("online", () => connection?.check());
addEventListener("pagehide", () => connection?.close());
addEventListener("hashchange", () => location.reload());
/** For tests, which read the screen's text here. */
window.terminal = terminal;
run();
