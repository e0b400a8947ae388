// Downloads and uploads. `page` is the id by which the server knows this page.

const dialog = document.querySelector("#upload");
const message = dialog.querySelector("p");
const fileField = dialog.querySelector("input");
const chooseButton = dialog.querySelector("[value=choose]");
/** Stops the file that is being sent. */
let sending = new AbortController();

chooseButton.onclick = () => fileField.click();
dialog.querySelector("[value=close]").onclick = () => dialog.close();
dialog.onclose = () => sending.abort();
dialog.ondragover = (event) => event.preventDefault();

export function download(page, key) {
  const link = document.createElement("a");
  link.href = `download?${new URLSearchParams({ page, key })}`;
  link.download = "";
  link.click();
}

/** Ask for a file, and send it. A browser opens its own chooser only at a click on the page. */
export function askForUpload(page, mostBytes) {
  const megabytes = Number((mostBytes / 2 ** 20).toPrecision(3));
  const say = (text) => (message.textContent = text.replace("{megabytes}", megabytes));

  async function send(file) {
    fileField.value = "";
    if (!file || chooseButton.disabled) return;
    if (file.size > mostBytes) {
      say(dialog.dataset.tooLarge);
      return;
    }
    const query = new URLSearchParams({ page, name: file.name });
    sending = new AbortController();
    const request = { method: "POST", body: file, signal: sending.signal };
    say(dialog.dataset.sending);
    chooseButton.disabled = true;
    const response = await fetch(`upload?${query}`, request).catch(() => {});
    chooseButton.disabled = false;
    if (response?.ok) dialog.close();
    else say(dialog.dataset.failed);
  }

  fileField.onchange = () => send(fileField.files[0]);
  dialog.ondrop = (event) => {
    event.preventDefault();
    send(event.dataTransfer.files[0]);
  };
  say(dialog.dataset.limit);
  dialog.showModal();
}
