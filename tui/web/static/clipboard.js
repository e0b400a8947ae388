// Copying and pasting.

const SET_CLIPBOARD = 52; // The number of the terminal's command, OSC 52.
const dialog = document.querySelector("#copy");
const field = dialog.querySelector("textarea");

dialog.querySelector("[value=copy]").onclick = copyFromField;
dialog.querySelector("[value=close]").onclick = () => dialog.close();

export function useClipboard(terminal) {
  terminal.parser.registerOscHandler(SET_CLIPBOARD, (argument) => {
    const bytes = Uint8Array.from(atob(argument.split(";")[1]), (byte) => byte.charCodeAt(0));
    copy(new TextDecoder().decode(bytes));
    return true;
  });
  // In a terminal these two are keys, and ctrl+c quits. Here they are left to the browser.
  terminal.attachCustomKeyEventHandler(
    (key) => !(key.ctrlKey && ["c", "v"].includes(key.key.toLowerCase())),
  );
}

/** Copy a text. Without TLS, or without its user's permission, a browser refuses the usual way. */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    field.value = text;
    dialog.showModal();
    copyFromField();
  }
}

/** Copy in the older way, which works only soon after a click or a key. Else the dialog stays. */
function copyFromField() {
  field.select();
  if (document.execCommand("copy")) dialog.close();
}
