// The solver's API, from a page whose #solve element names one solve. A reply is `{value}` or `{trouble, status}`.
export const byId = (id) => document.getElementById(id);
export const page = byId("solve");

const BUSY_TRIES = 3;

/** A POST where there is a body: a form's fields, or else JSON. It waits for a server that is busy only for a moment. */
export async function call(url, body, tries = BUSY_TRIES) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const content = body instanceof URLSearchParams ? body : new Blob([JSON.stringify(body)], { type: "application/json" });
  const sending = body && { method: "POST", headers: { "X-CSRFToken": token }, body: content };
  try {
    const response = await fetch(url, sending);
    if (response.headers.get("Retry-After") === "1" && tries) {
      await new Promise((resume) => setTimeout(resume, 1000));
      return await call(url, body, tries - 1);
    }
    const value = await response.json();
    return response.ok ? { value } : { trouble: `${capital(value.detail)}.`, status: response.status };
  } catch {
    return { trouble: "Can’t reach the server. Is sidepot still running?" };
  }
}

export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const say = (id, text) => Object.assign(byId(id), { textContent: text ?? "", hidden: !text });
