// The new-game form: presets, who may sit at the chosen game, and a stack for each seat taken.
const $ = (id) => document.getElementById(id);
const form = $("new-game");
const { games, presets, stacks, order } = JSON.parse($("offer").textContent);
const cards = order.map((name) => form.querySelector(`[data-bot="${CSS.escape(name)}"]`)); // as the server seats them
const counter = (card) => card.querySelector("input");
const seatsOf = (card) => (card.hidden ? 0 : Math.max(0, Math.floor(counter(card).value)));
const taken = () => cards.reduce((sum, card) => sum + seatsOf(card), 0);
const game = () => games[form.elements.game.value] ?? Object.values(games)[0];
const seated = () => cards.filter((card) => seatsOf(card));
const room = () => Math.min(game().most, ...seated().map((card) => card.dataset.most));
const duels = (card) => card.dataset.most === "1"; // it plays only heads-up
/** One who plays only heads-up takes the place of everyone else, and anyone else takes its place. */
const displaces = (card) => !seatsOf(card) && (duels(card) || seated().some(duels));

// Stacks that were set for one seat, by field name. The rest follow "Everyone".
const own = new Map(Object.entries(stacks));

let previous = game();

/** Without blinds there is an ante, and the big blind is only the smallest bet. */
function showStakesOfGame() {
  const { small_blind: small, big_blind: big, ante, faces } = form.elements;
  const { blinds, even_blinds: even } = game();
  small.closest(".amount").hidden = small.disabled = !blinds || even;
  big.labels[0].textContent = even ? "Each blind" : blinds ? "Big blind" : "Smallest bet";
  $(`${big.id}_helptext`).hidden = !blinds || even;
  ante.min = blinds ? 0 : 1;
  ante.placeholder = blinds ? "" : "Half the smallest bet";
  faces.value ||= game().faces ? "on" : "off";
  if (!blinds && previous.blinds && !Number(ante.value)) ante.value = Math.max(1, Math.floor(big.value / 2));
}

/** What the new game usually has differently replaces what was chosen for the last one. */
function takeUpGame() {
  const { usual, blinds, faces } = game();
  if (`${usual}` !== `${previous.usual}`) seatUsual();
  if (faces !== previous.faces) form.elements.faces.value = faces ? "on" : "off";
  if (blinds && !previous.blinds) form.elements.ante.value = 0;
}

function seatUsual() {
  for (const card of cards) counter(card).value = game().usual.filter((name) => name === card.dataset.bot).length;
}

function showPlayersOfGame() {
  for (const card of cards) card.hidden = counter(card).disabled = !game().bots.includes(card.dataset.bot);
  $("absent").hidden = !cards.some((card) => card.hidden);
  form.elements.max_raises.placeholder = game().usual_max_raises ?? "No cap";
}

/** After a change of game: unseat from the largest group until all fit, and never leave the table empty. */
function fitTable() {
  if (!taken()) seatUsual();
  for (const card of cards) counter(card).value = Math.min(game().most, counter(card).value);
  while (taken() > game().most) counter(cards.reduce((a, b) => (seatsOf(a) > seatsOf(b) ? a : b))).value--;
}

function seatRow(name, title, portrait) {
  const row = $("seat").content.firstElementChild.cloneNode(true);
  row.querySelector("img").src = portrait;
  row.querySelector("span").append(title);
  Object.assign(row.querySelector("input"), { name, value: own.get(name) ?? form.elements.stack.value });
  return row;
}

/** One of each in turn, as the server seats them. */
function drawSeats() {
  const rows = [seatRow("stack-you", "You", document.documentElement.dataset.icon)];
  for (let turn = 1; turn <= game().most; turn++) {
    for (const card of cards.filter((card) => seatsOf(card) >= turn)) {
      const title = card.querySelector("h3").textContent + (turn > 1 ? ` ${turn}` : "");
      rows.push(seatRow(`stack-${card.dataset.bot}-${turn}`, title, card.querySelector("img").src));
    }
  }
  $("seats").replaceChildren(...rows);
}

function drawCount() {
  const [total, most] = [taken(), room()];
  const fits = total >= 1 && total <= most;
  $("count").textContent = fits
    ? `You and ${total} ${total === 1 ? "opponent" : "opponents"}${total < most ? "" : most === 1 ? ": heads-up" : ": a full table"}`
    : most === 1 && total ? `${seated().find(duels)?.querySelector("h3").textContent ?? "This game"} plays only heads-up: seat one opponent.` : `Pick 1 to ${most} opponents.`;
  $("start").disabled = !fits;
  $("unseat").disabled = !total;
  for (const card of cards) {
    card.querySelector("[data-step='1']").disabled = total >= most && !displaces(card);
    card.querySelector("[data-step='-1']").disabled = !seatsOf(card);
    card.classList.toggle("picked", seatsOf(card) > 0);
  }
}

/** A family unfolds when its seats change, so that nobody is seated out of sight. */
function drawFamilies() {
  for (const family of form.querySelectorAll(".family")) {
    const members = cards.filter((card) => family.contains(card));
    const count = members.reduce((sum, card) => sum + seatsOf(card), 0);
    const [badge, words] = [family.querySelector(".badge"), `${count} seated`];
    if (count && badge.textContent !== words) family.open = true;
    Object.assign(badge, { textContent: words, hidden: !count });
    family.hidden = members.every((card) => card.hidden);
  }
}

function drawTerms() {
  $("rising").hidden = form.elements.rise_every.disabled = form.elements.ending.value !== "last-chip";
  for (const note of form.querySelectorAll("[data-ending]")) note.hidden = note.dataset.ending !== form.elements.ending.value;
  for (const button of form.querySelectorAll("[data-preset]")) {
    const terms = Object.entries(presets[button.dataset.preset]);
    button.ariaPressed = !own.size && terms.every(([name, value]) => form.elements[name].value === `${value ?? ""}`);
  }
}

function draw() {
  showStakesOfGame();
  previous = game();
  showPlayersOfGame();
  drawSeats();
  drawCount();
  drawFamilies();
  drawTerms();
}

form.addEventListener("input", ({ target }) => {
  if ($("seats").contains(target)) {
    own.set(target.name, target.value);
    return drawTerms();
  }
  if (target.name === "stack") own.clear();
  if (target.name === "game") {
    showPlayersOfGame();
    takeUpGame();
    fitTable();
  }
  draw();
});

form.addEventListener("click", ({ target }) => {
  const { step, preset, unseat } = target.closest("button")?.dataset ?? {};
  if (step) {
    const tile = target.closest(".tile");
    if (step === "1" && displaces(tile)) for (const card of cards) counter(card).value = 0;
    counter(tile).stepUp(Number(step));
  } else if (unseat) for (const card of cards) counter(card).value = 0;
  else if (preset) {
    form.elements.game.value = presets[preset].game;
    takeUpGame();
    for (const [name, value] of Object.entries(presets[preset])) form.elements[name].value = value ?? "";
    own.clear();
  } else return;
  draw();
});

// Not at once: coming back to the page, the browser first puts back what was typed.
addEventListener("pageshow", draw);
draw();
