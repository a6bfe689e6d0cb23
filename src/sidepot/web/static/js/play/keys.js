// When a key is meant for the table.

/** Not while it types into a field, or while a dialog or the settings are open. The coach's sheet leaves the table in play. */
export function isShortcut(event) {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return false;
  if (event.target.matches("[data-typing]")) return false;
  if (event.target.id === "size" && event.key !== "Enter") return false;
  return !document.querySelector("dialog:modal:not(#ask-fold), #settings:popover-open");
}
