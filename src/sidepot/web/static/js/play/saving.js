// Saving this moment of the game under a name.
import "../dialogs.js";
import { GONE } from "./dealer.js";

const $ = (id) => document.getElementById(id);
const PATIENCE_MS = 15000;
const SHOWN_MS = 4000;

/** `suggest()` gives a name for a game that has none yet. */
export function wireSaving(suggest) {
  const form = $("save-form");
  const name = $("save-name");
  let lastName, timer, busy;

  function refuse(text) {
    $("save-refusal").hidden = !text;
    $("save-refusal").textContent = text;
  }

  async function post(overwrite) {
    const body = new FormData(form);
    if (overwrite) body.set("overwrite", "yes");
    try {
      const response = await fetch(form.action, { method: "POST", body, signal: AbortSignal.timeout(PATIENCE_MS) });
      if ([200, 409, 422].includes(response.status)) return { status: response.status, ...(await response.json()) };
      if (response.status === 404) return { detail: GONE };
      return { detail: "That didn’t go through. Please reload the page and try again." };
    } catch {
      return { detail: "Can’t reach the server. Your game is safe; please try again." };
    }
  }

  async function save(overwrite) {
    if (busy) return;
    busy = true;
    const { status, detail } = await post(overwrite);
    busy = false;
    refuse(status === 200 || status === 409 ? "" : detail);
    if (status === 409) {
      $("overwrite-question").textContent = detail;
      $("ask-overwrite").showModal();
    } else if (status === 200) {
      lastName = name.value;
      $("ask-save").close();
      Object.assign($("saved"), { hidden: false, textContent: detail });
      clearTimeout(timer);
      timer = setTimeout(() => ($("saved").hidden = true), SHOWN_MS);
    }
  }

  $("save").onclick = () => {
    refuse("");
    name.value = lastName ?? suggest();
    $("ask-save").showModal();
    name.select();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    save(false);
  };
  $("overwrite").onclick = () => save(true);
}
