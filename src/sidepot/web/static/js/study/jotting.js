// Saves a note as it is typed.
const PAUSE_MS = 600;
const RETRY_MS = 3000;

export function wireJotting(form, status) {
  let kept = form.elements.note.value;
  let sending = false;
  let timer;

  function later(wait) {
    clearTimeout(timer);
    timer = setTimeout(save, wait);
  }

  // One request at a time, so that an older text can't overtake a newer one.
  async function save(leaving = false) {
    const text = form.elements.note.value;
    if (text === kept || (sending && !leaving)) return;
    sending = true;
    const reply = await fetch(form.action, { method: "POST", body: new FormData(form), keepalive: true, redirect: "error" }).catch(() => null);
    sending = false;
    if (reply?.ok) {
      kept = text;
      if (form.elements.note.value === text) status.textContent = "Saved";
      else later(0);
    } else if (reply?.status === 422) {
      status.textContent = `Not saved: ${(await reply.json()).detail}`;
    } else {
      status.textContent = "Not saved yet. Trying again…";
      later(RETRY_MS);
    }
  }

  form.oninput = () => {
    status.textContent = "Saving…";
    if (form.elements.note.value === kept && !sending) status.textContent = "Saved";
    later(PAUSE_MS);
  };
  form.onchange = () => save();
  addEventListener("pagehide", () => save(true));
}
