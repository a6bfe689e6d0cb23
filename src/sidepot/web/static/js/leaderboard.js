// Says whether the board is live. htmx does the polling, and keeps trying while the server is away.
const pulse = document.getElementById("pulse");

function show(live) {
  const words = live ? "Live" : "Offline: trying again…";
  if (pulse.textContent !== words) pulse.textContent = words;
  pulse.classList.toggle("lost", !live);
  pulse.hidden = false;
}

show(true);
document.addEventListener("htmx:afterRequest", ({ detail }) => show(Boolean(detail.successful)));
