// The card that a visitor sees before they come in, and after they have left.

const card = document.querySelector("#entrance");
const message = card.querySelector("p");
const nameField = card.querySelector("input");
const button = card.querySelector("button");

/**
 * Ask the server until it admits this browser, and ask the visitor whatever it wants to know.
 * `code` is an invitation's, or empty. This throws if the server cannot be reached.
 */
export async function beAdmitted(code, onQuestion) {
  let form = { code, name: "", is_confirmed: false };
  for (;;) {
    const { state, text } = await askServer(form);
    if (state === "admitted") {
      card.hidden = true;
      return;
    }
    onQuestion();
    await showCard(text, { hasButton: state !== "refused", asksName: state === "must_give_name" });
    form = { code, name: nameField.value, is_confirmed: true };
  }
}

/** Show a text, and wait until the visitor presses the button. */
export function showCard(text, { hasButton = true, asksName = false } = {}) {
  message.textContent = text;
  button.hidden = !hasButton;
  nameField.hidden = nameField.disabled = !asksName;
  card.hidden = false;
  (asksName ? nameField : button).focus();
  return new Promise((resolve) => {
    card.onsubmit = (event) => {
      event.preventDefault();
      resolve();
    };
  });
}

async function askServer(form) {
  const response = await fetch("admission", {
    method: "POST",
    body: JSON.stringify(form),
    signal: AbortSignal.timeout?.(10_000),
  });
  if (response.status === 404) return { state: "refused", text: document.body.dataset.isStale };
  if (response.status === 403) return { state: "refused", text: await response.text() };
  return response.json();
}
