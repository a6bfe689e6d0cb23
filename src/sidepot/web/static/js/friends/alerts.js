// Calling a player whose turn has come while they look elsewhere: a sound, the tab's title, and a notice if they allow one.
import { sound } from "../play/sounds.js";

const title = document.title;
const ask = document.getElementById("allow-notices");
let notice = null;
let calledFor = null;

// Browsers give notices only on HTTPS and at localhost.
const canAsk = () => isSecureContext && window.Notification?.permission === "default";
ask.hidden = !canAsk();
ask.onclick = async () => {
  await Notification.requestPermission();
  ask.hidden = !canAsk();
};
addEventListener("focus", () => notice?.close());

export function callToTurn({ legal, turn, display }) {
  document.title = legal ? `▶ Your turn · ${title}` : title;
  if (!legal) return notice?.close();
  if (calledFor === turn.since) return;
  calledFor = turn.since;
  if (!document.hidden && document.hasFocus()) return;
  sound("alert");
  if (window.Notification?.permission !== "granted") return;
  try {
    notice = new Notification("Your turn", { body: display.scene.game_name, tag: location.pathname });
    notice.onclick = () => window.focus();
  } catch {
    // Android gives notices to service workers only.
  }
}
