// Every form that posts is sent once, however often its button is pressed.
// Not a module: it must be listening before the page can be clicked.
{
  // A download, or a stopped load, leaves the page in place, and no event says so.
  const PATIENCE_MS = 10000;
  const posts = (form) => form?.getAttribute("method") === "post";
  let sentAt = -Infinity;

  // On the window, so that a form's own script has had its say.
  addEventListener("submit", (event) => {
    if (event.defaultPrevented || !posts(event.target)) return;
    if (event.timeStamp - sentAt < PATIENCE_MS) event.preventDefault();
    else sentAt = event.timeStamp;
  });

  // The second half of a double click, or a held Enter, may land on the next page or in a dialog that the first opened.
  addEventListener("click", (event) => {
    const button = event.target.closest("button, input");
    if (event.detail > 1 && button?.type === "submit" && posts(button.form)) event.preventDefault();
  });
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && posts(event.target.form)) event.preventDefault();
  });

  addEventListener("pageshow", () => {
    sentAt = -Infinity;
    // A refused form is the answer to a POST. This makes Back and Reload fetch the form, and not send it again.
    if (document.querySelector("form[method=post]:not([action])")) history.replaceState(history.state, "");
  });
}
