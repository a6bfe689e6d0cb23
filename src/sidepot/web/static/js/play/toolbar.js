// The top bar's switches and the settings panel.
import { prefer, preferences } from "./preferences.js";

const $ = (id) => document.getElementById(id);

export function wireToolbar(onChange) {
  function draw() {
    $("mute").ariaPressed = preferences.muted;
    $("units").ariaPressed = preferences.inBlinds;
    for (const name of ["speed", "muted", "coach"]) {
      const choice = $("settings").elements[name];
      if (choice) choice.value = preferences[name];
    }
  }
  function change(changes) {
    prefer(changes);
    draw();
    onChange();
  }
  $("mute").onclick = () => change({ muted: !preferences.muted });
  $("units").onclick = () => change({ inBlinds: !preferences.inBlinds });
  $("settings").onchange = ({ target: { name, value } }) => change({ [name]: name === "speed" ? value : value === "true" });
  $("show-log").onclick = () => ($("show-log").ariaExpanded = $("log").classList.toggle("open"));
  draw();
}
