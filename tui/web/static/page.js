// The page's main loop: be admitted, connect to an app, and connect again when that breaks.

import { Connection, lastingPageId } from "./connection.js";
import { beAdmitted, showCard } from "./entrance.js";
import { askForUpload, download } from "./files.js";
import { Screen } from "./screen.js";
import { fontHasLoaded } from "./terminal.js";
import { isTouchScreen } from "./touch.js";

const RETRY_SECONDS = { first: 0.25, longest: 5 };
const pageId = lastingPageId();
const loading = document.querySelector("#loading");
const reconnecting = document.querySelector("#reconnecting");
let connection = null;
let screen = null;

/** What follows the `#` of the address: an invitation's code, or the place that the app is at. */
const fragment = () => location.hash.slice(1);
const isCode = (text) => /^join-[!-~]*$/i.test(text);

function setFragment(text) {
  history.replaceState(null, "", text ? `#${text}` : location.pathname);
}

/** Run one app. Return the server's goodbye, or null if the connection has broken. */
function connect(onFirstFrame) {
  const size = screen?.size ?? Screen.firstSize;
  let isFirstState = true;
  connection = new Connection(
    { page: pageId, place: fragment(), touch: Number(isTouchScreen), ...size },
    {
      open: () => connection.send("resize", screen.size),
      output: (bytes) => screen.terminal.write(bytes),
      state(state) {
        if (isFirstState) onFirstFrame();
        isFirstState = false;
        if (state.place !== fragment()) setFragment(state.place);
        screen.show(state);
      },
      deliver_file_start: (key) => download(pageId, key),
      ask_for_upload: (mostBytes) => askForUpload(pageId, mostBytes),
    },
  );
  screen ??= new Screen(() => connection); // That takes a while, in which the app can start.
  screen.terminal.focus();
  return connection.ended;
}

async function run() {
  let retrySeconds = RETRY_SECONDS.first;
  const hideReconnecting = () => (reconnecting.hidden = true);
  for (;;) {
    let goodbye = null;
    try {
      await beAdmitted(isCode(fragment()) ? fragment() : "", hideReconnecting);
      if (isCode(fragment())) setFragment("");
      await fontHasLoaded;
      goodbye = await connect(() => {
        loading.hidden = true;
        hideReconnecting();
        retrySeconds = RETRY_SECONDS.first;
      });
    } catch (error) {
      console.info("The server cannot be reached.", error);
    }
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    screen?.closeKeyboard();
    if (goodbye && !goodbye.should_return) {
      hideReconnecting();
      await showCard(goodbye.text || document.body.dataset.hasLeft);
    } else {
      reconnecting.hidden = false;
      await new Promise((resolve) => setTimeout(resolve, retrySeconds * 1000));
      retrySeconds = Math.min(2 * retrySeconds, RETRY_SECONDS.longest);
    }
  }
}

document.addEventListener("visibilitychange", () => connection?.check());
addEventListener("online", () => connection?.check());
addEventListener("pagehide", () => connection?.close());
addEventListener("hashchange", () => location.reload());
run();
