// Saves a note as it is typed. Where another tab has changed it too, the room keeps both texts.
const PAUSE_MS = 600;
const RETRY_MS = 3000;

export function wireJotting(form, status) {
  const { note, was } = form.elements;
  const warning = form.querySelector("[role=alert]");
  let kept = note.value;
  let sending = false;
  let timer;

  function later(wait) {
    clearTimeout(timer);
    timer = setTimeout(save, wait);
  }

  function show(text, saved) {
    warning.textContent = saved.warning;
    warning.hidden = !saved.warning;
    const typedOn = note.value !== text;
    // With more typed meanwhile, the box lacks the other tab's text. The next save must be joined to it again.
    if (saved.warning && typedOn) return later(0);
    was.value = saved.note;
    kept = saved.warning ? (note.value = saved.note) : text;
    if (typedOn) later(0);
    else status.textContent = "Saved";
  }

  // One request at a time, so that an older text can't overtake a newer one.
  async function save(leaving = false) {
    const text = note.value;
    if (text === kept || (sending && !leaving)) return;
    sending = true;
    const reply = await fetch(form.action, { method: "POST", body: new FormData(form), keepalive: true, redirect: "error" }).catch(() => null);
    const saved = reply?.ok && (await reply.json().catch(() => null));
    sending = false;
    if (saved) {
      show(text, saved);
    } else if (reply?.status === 422) {
      status.textContent = `Not saved: ${(await reply.json()).detail}`;
    } else if (reply?.status === 404) {
      status.textContent = "Not saved: this hand has left your notepad";
    } else {
      status.textContent = "Not saved yet. Trying again…";
      later(RETRY_MS);
    }
  }

  form.oninput = () => {
    status.textContent = "Saving…";
    if (note.value === kept && !sending) status.textContent = "Saved";
    later(PAUSE_MS);
  };
  form.onchange = () => save();
  addEventListener("pagehide", () => save(true));
}
