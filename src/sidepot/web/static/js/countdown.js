// Counts down to the next refill, from the server's figure: this machine's clock may be set wrong.
const clock = document.querySelector("[data-seconds]");

if (clock) {
  const end = Date.now() + clock.dataset.seconds * 1000;
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  const timer = setInterval(() => {
    const left = Math.max(Math.ceil((end - Date.now()) / 1000), 0);
    clock.textContent = `${Math.floor(left / 3600)}:${two((left / 60) % 60)}:${two(left % 60)}`;
    if (left) return;
    clearInterval(timer);
    location.reload();
  }, 250);
}
