// Refuses an oversized file in the page. The server would cut a huge one off before it could explain.
const form = document.getElementById("upload");
const refusal = document.getElementById("upload-refusal");

function fits() {
  document.querySelector(".messages")?.remove(); // what the server said of an earlier file
  const tooLarge = form.elements.file.files[0]?.size > Number(form.dataset.most);
  refusal.textContent = tooLarge ? form.dataset.tooLarge : "";
  refusal.hidden = !tooLarge;
  return !tooLarge;
}

form.addEventListener("change", fits);
form.addEventListener("submit", (event) => fits() || event.preventDefault());
