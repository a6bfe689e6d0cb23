// Refuses an oversized file in the page. The server would cut a huge one off before it could explain.
const form = document.getElementById("upload");
const refusal = document.getElementById("upload-refusal");

function fits() {
  document.querySelector(".messages")?.remove(); // what the server said of an earlier file
  const files = [...form.querySelector('[type="file"]').files];
  const size = files.reduce((sum, file) => sum + file.size, 0);
  const tooLarge = size > Number(form.dataset.most) || files.length > Number(form.dataset.mostFiles ?? 1);
  refusal.textContent = tooLarge ? form.dataset.tooLarge : "";
  refusal.hidden = !tooLarge;
  return !tooLarge;
}

form.addEventListener("change", fits);
form.addEventListener("submit", (event) => fits() || event.preventDefault());
