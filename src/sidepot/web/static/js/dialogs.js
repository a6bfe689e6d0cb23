// A button with `data-opens="ID"` opens that dialog, and one with `data-closes` closes its own.
addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-opens]");
  if (opener) {
    const dialog = document.getElementById(opener.dataset.opens);
    dialog.showModal();
    dialog.querySelector("input:not([type=hidden])")?.select();
  }
  target.closest("[data-closes]")?.closest("dialog").close();
});
