// The terminal emulator, xterm.js, as textual-serve's script has it.

const makeClient = window.onload;
window.onload = null;

/** Resolves when a terminal can be opened. Without our font, the browser takes another. */
export const fontHasLoaded = document.fonts.load('1em "Roboto Mono"').catch(() => {});

/**
 * Return a terminal that is shown in the page's `.textual-terminal`, and is connected to nothing.
 *
 * Private to textual-serve: its script makes a client when the page has loaded, and shows it to
 * nobody. That client cannot connect again or change its font. So we run that step ourselves, and
 * take the client as it sets its field `webglAddon`.
 */
export function openTerminal() {
  // xterm.js would size its canvas by this, which is wrong where a browser emulates a phone.
  delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
  let client;
  Object.defineProperty(Object.prototype, "webglAddon", {
    configurable: true,
    set() {
      client = this;
      client.connect = client.fit = () => {};
      // The canvas renderer replaces WebGL's at once, and not every browser has WebGL.
      Object.defineProperty(client, "webglAddon", { value: { activate() {}, dispose() {} } });
      // Nothing that a guest has typed may become a link.
      Object.defineProperty(client, "weblinksAddon", { get: () => client.webglAddon, set() {} });
    },
  });
  makeClient();
  delete Object.prototype.webglAddon;
  client.socket = { send() {} };
  return client.terminal;
}
