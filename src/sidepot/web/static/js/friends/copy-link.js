// The button that copies an invitation's link.
addEventListener("click", async ({ target }) => {
  if (target.id !== "copy-link") return;
  const link = document.getElementById("link");
  link.select();
  // On plain HTTP there is no `navigator.clipboard`.
  await (navigator.clipboard?.writeText(link.value) ?? document.execCommand("copy"));
  target.textContent = "Copied";
});
