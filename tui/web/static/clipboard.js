// Copying and pasting.

const SET_CLIPBOARD = 52; // The number of the terminal's command, OSC 52.
const dialog = document.querySelector("#copy");

dialog.querySelector("button").onclick = () => dialog.close();

export function useClipboard(terminal) {
  terminal.parser.registerOscHandler(SET_CLIPBOARD, (argument) => {
    const bytes = Uint8Array.from(atob(argument.split(";")[1]), (byte) => byte.charCodeAt(0));
    copy(new TextDecoder().decode(bytes));
    return true;
  });
  // In a terminal these two are keys, and ctrl+c quits. Here they are left to the browser.
  terminal.attachCustomKeyEventHandler((key) => !(key.ctrlKey && ["c", "v"].includes(key.key)));
}

/** Copy a text. Without TLS a browser does not allow that, so the user is shown it to copy. */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const field = dialog.querySelector("textarea");
    field.value = text;
    dialog.showModal();
    field.select();
  }
}
