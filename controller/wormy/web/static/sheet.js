// The grown-up's sheet: the players, a new game, and the last word.
// Each <section> of it stands alone, and `carryOut` is how any of them asks the table for something.

import * as art from "./art.js";
import { $, all, html, write } from "./dom.js";
import { keepWritten, label, refusal } from "./labels.js";
import { request, touch } from "./link.js";
import { isRobot, isUnderWay, mayTouch, nameOf, rules, seatsBuilt, world } from "./scene.js";

const MIXED = ["orange", "blue", "purple"];
const COVERS = {
  "same-color": [["blue", "blue", "blue"]],
  "same-color-fast": [["green", "green", "green"], "bolt"],
  "different-colors": [MIXED],
  "different-colors-advanced": [MIXED, "give"],
};
const HUSH_MS = 1000;

const dialog = $("#setup");
const form = $("#game-form");
const field = (name) => form.elements[name];
const isSameColor = (game) => rules(game).deal === "one-color";
const seatsOf = (...who) => world.about.seats.filter((seat) => who.includes(field(`who${seat}`).value));
const playing = () => seatsOf("person", "robot");
const typedNames = () => [1, 2, 3, 4].map((seat) => field(`name${seat}`)?.value ?? "");
const hush = () => mayTouch() && $("dialog:modal") && touch("hush");

let failure = ""; // why the last request came to nothing
let isWaiting = false;

const choice = (name, value, ...contents) =>
  html("label", { class: "choice" }, html("input", { type: "radio", name, value }), html("span", {}, ...contents));

export function makeSheet({ games, seats, spaces, virtual }) {
  for (const game of games) {
    const [cards, sign] = COVERS[game] ?? [];
    const parts = cards ? cards.map(art.card) : [art.wheel(spaces), art.plain("arrow")];
    const cover = html("span", { class: "cover", "aria-hidden": true }, ...parts, sign && art.icon(sign));
    $("#games").append(choice("game", game, cover, html("b", {}, () => label(`game-${game}`)), html("small", {}, () => label(`rule-${game}`))));
  }
  $("#players").append(...seats.map((seat) => playerRow(seat, virtual)));
  keepWritten(() => {
    failure = "";
    write($("#save"), label(virtual ? "save" : "save-names"));
    if (world.state) listStarters();
  });
  form.oninput = (event) => {
    failure = "";
    if (event.target !== field("first")) listStarters();
    drawSheet();
  };
  // Enter in a name comes here too, so this must end no game.
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (await carryOut({ do: "rename", names: typedNames() })) seatRobots();
  };
  for (const button of all("[data-do]", dialog)) {
    const verb = button.dataset.do;
    button.onclick = async () => (verb !== "abandon" || (await isSure("ask-end"))) && carryOut({ do: verb });
  }
  $("#start").onclick = start;
  $("#open-setup").onclick = $("#choose").onclick = ({ currentTarget }) => {
    if (!failure) fillIn();
    dialog.showModal();
    if (currentTarget.id === "choose") {
      $("#games :checked").focus();
      $("#start").scrollIntoView();
    }
    hush();
  };
  $("#play").onclick = () => isUnderWay() || playAgain();
  $("#tidy").onclick = () => (isUnderWay() || world.state.winner ? playAgain() : touch("tidy"));
  setInterval(hush, HUSH_MS);
}

function playerRow(seat, virtual) {
  const tint = art.colorOf(seat);
  const called = (key, color = tint) => () => label(key, { color: label(color) });
  const name = { name: `name${seat}`, placeholder: called("name"), autocomplete: "off", "aria-label": called("name-of") };
  const cards = art.COLORS.map((each) => html("option", { value: each }, called("color-cards", each)));
  const skip = html("button", { type: "button", class: "pill", name: `skip${seat}` });
  skip.onclick = () => carryOut({ do: world.state.skipped.includes(seat) ? "come-back" : "skip", seat });
  return html(
    "div",
    { class: `player-row ${tint}` },
    html("span", { class: "badge" }, art.shape(tint)),
    html("input", name),
    skip,
    html("select", { name: `color${seat}`, "aria-label": called("cards-of") }, ...cards),
    html(
      "span",
      { class: "who-plays", role: "radiogroup", "aria-label": called("who-plays-seat") },
      choice(`who${seat}`, "person", art.icon("person"), called("person")),
      virtual && choice(`who${seat}`, "robot", art.icon("robot"), called("robot")),
      choice(`who${seat}`, "out", called("nobody")),
    ),
  );
}

// As the table stands, but with enough players: on a virtual table, a robot keeps one company.
function fillIn() {
  const { about, state } = world;
  const fewest = state.status === "lobby" ? 2 : 1;
  const seats = [...new Set([...state.seats, ...seatsBuilt()])].slice(0, Math.max(fewest, state.seats.length));
  field("game").value = state.game;
  if (about.games.length === 1) field("game").checked = true;
  for (const seat of about.seats) {
    const isCompany = about.virtual && !state.seats.includes(seat) && seat !== seats[0] && !isRobot(seats[0]);
    const who = isRobot(seat) || isCompany ? "robot" : "person";
    const row = isSameColor(state.game) && state.cards[state.seats.indexOf(seat)];
    field(`who${seat}`).value = seats.includes(seat) ? who : "out";
    field(`name${seat}`).value = state.names[seat - 1];
    field(`color${seat}`).value = row?.[0] ?? art.colorOf(seat);
  }
  listStarters(state.first);
  drawSheet();
}

function listStarters(first = Number(field("first").value)) {
  const option = (seat) => new Option(field(`name${seat}`).value || nameOf(seat), seat, false, seat === first);
  field("first").replaceChildren(...playing().map(option));
}

// What can be asked for follows the table, even while the sheet is open. What was typed stays.
export function drawSheet() {
  const { about, state, table, isOnline } = world;
  const [game, seats] = [field("game").value || state.game, playing()];
  const trouble = !isOnline ? label("offline") : table.power === false ? label("power-off") : "";
  const isDeaf = !!trouble || state.status === "paused";
  const isLastOne = state.seats.length - state.skipped.length < 2;
  $("[data-do=abandon]").disabled = !!trouble || !isUnderWay();
  $("[data-do=undo]").disabled = isDeaf;
  $("[data-do=accept]").disabled = isDeaf || !(isUnderWay() || (!state.winner && state.prompt?.holes.length));
  for (const seat of about.seats) {
    const [skip, isAway] = [field(`skip${seat}`), state.skipped.includes(seat)];
    write(skip, label(isAway ? "come-back" : "skip"));
    skip.hidden = !isUnderWay() || !state.seats.includes(seat);
    skip.disabled = isDeaf || (isLastOne && !isAway);
    field(`color${seat}`).hidden = !isSameColor(game) || !seats.includes(seat);
  }
  $("#dealing").hidden = about.virtual || rules(game).deal !== "shuffled";
  const colors = new Set(seats.map((seat) => field(`color${seat}`).value));
  let problem = seats.length < rules(game).fewest_players ? label("needs-players") : "";
  if (isSameColor(game) && colors.size < seats.length) problem = label("needs-colors");
  write($("#setup-problem"), trouble || failure || problem);
  $("#start").disabled = !!(trouble || problem);
  $("#save").disabled = $("#play").disabled = $("#tidy").disabled = !!trouble;
}

// The sheet closes only once the table has taken the request.
async function carryOut(message) {
  if (isWaiting) return false;
  isWaiting = true;
  const { done, ...why } = await request(message);
  isWaiting = false;
  failure = done ? "" : why.error ? refusal(why) : label("no-answer");
  if (done) dialog.close();
  drawSheet();
  return done;
}

function isSure(question) {
  const sure = $("#sure");
  $("#question").dataset.label = question;
  write($("#question"), label(question));
  sure.returnValue = "no";
  sure.showModal();
  return new Promise((answer) => (sure.onclose = () => answer(sure.returnValue === "yes")));
}

function seatRobots() {
  if (world.about.virtual) touch("robots", seatsOf("robot").join(",") || "none");
}

function playAgain() {
  fillIn();
  start();
}

async function start() {
  if (isUnderWay() && !(await isSure("ask-restart"))) return;
  const [game, seats] = [field("game").value, playing()];
  const rows = seats.map((seat) => Array(5).fill(field(`color${seat}`).value));
  const cards = isSameColor(game) ? rows : field("deal").checked ? "deal" : null;
  if (!(await carryOut({ do: "choose", game, seats, first: Number(field("first").value), names: typedNames(), cards }))) return;
  if (world.about.virtual) touch("tidy");
  seatRobots();
}
