// The steppers of the new-game form, and its running count of opponents.
const form = document.getElementById("new-game");
const most = Number(form.dataset.most);
const fields = [...form.querySelectorAll(".stepper input")];
const fieldOf = (button) => button.parentElement.querySelector("input");

function update() {
  const total = fields.reduce((sum, field) => sum + Number(field.value), 0);
  const fits = total >= 1 && total <= most;
  document.getElementById("count").textContent = fits
    ? `You and ${total} ${total === 1 ? "opponent" : "opponents"}${total === most ? ": a full table" : ""}`
    : `Pick 1 to ${most} opponents.`;
  document.getElementById("start").disabled = !fits;
  for (const button of form.querySelectorAll("[data-step]")) {
    const seats = Number(fieldOf(button).value);
    button.disabled = button.dataset.step === "1" ? total >= most : seats <= 0;
    button.closest(".tile").classList.toggle("picked", seats > 0);
  }
}

form.addEventListener("input", update);
form.addEventListener("click", ({ target }) => {
  if (!target.dataset.step) return;
  fieldOf(target).stepUp(Number(target.dataset.step));
  update();
});
update();
