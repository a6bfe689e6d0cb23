// The solver's API, from a page whose #solve element names one solve. A reply is `{value}` or `{trouble, status}`.
export const byId = (id) => document.getElementById(id);
export const page = byId("solve");

/** A POST where there is a body. */
export async function call(url, body) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const sending = body && { method: "POST", headers: { "Content-Type": "application/json", "X-CSRFToken": token }, body: JSON.stringify(body) };
  try {
    const response = await fetch(url, sending);
    const value = await response.json();
    return response.ok ? { value } : { trouble: `${capital(value.detail)}.`, status: response.status };
  } catch {
    return { trouble: "Can’t reach the server. Is sidepot still running?" };
  }
}

export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const say = (id, text) => Object.assign(byId(id), { textContent: text ?? "", hidden: !text });
