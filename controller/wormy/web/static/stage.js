// The middle of the table: the spinner and the pile, or the popping apple and its lever.

import * as art from "./art.js";
import { $, all, html, mark, svg, write } from "./dom.js";
import { drawHole, makeHole } from "./holes.js";
import { label } from "./labels.js";
import { isCalm, noteWorm } from "./motion.js";
import { isUnderWay, rules, world } from "./scene.js";

// As on the real apple: two rings, clockwise from the front.
const OUTER_HOLES = 14;
const FRONT_DEGREES = 193;
const HURRY_SECONDS = 4;
let arrowDegrees = 0;
let ticker;

export function makeStage({ spaces, pictures }) {
  $("#spinner").append(art.wheel(spaces), art.plain("arrow"));
  for (const color of art.COLORS) {
    $("#pile").append(html("button", { "data-worm": color, "data-touch": `heap ${color}` }, art.wholeWorm(color), html("b")));
  }
  const holes = pictures.map((picture, index) => {
    const [share, radius] =
      index < OUTER_HOLES
        ? [index / OUTER_HOLES, 34]
        : [(index - OUTER_HOLES + 0.5) / (pictures.length - OUTER_HOLES), 18.8];
    const called = () => label("pop-hole", { picture: label(`picture-${picture}`) });
    const hole = makeHole(`pop.${index + 1}`, called, FRONT_DEGREES + 360 * share, radius);
    hole.append(art.picture(picture));
    return hole;
  });
  const dial = svg("svg", { viewBox: "0 0 100 100" }, svg("circle", { cx: 50, cy: 50, r: 41, pathLength: 1 }));
  const timer = html("div", { id: "timer", role: "timer" }, dial, html("b"));
  $("#popper").append(art.plain("apple"), art.plain("apple-face"), timer, ...holes);
}

export function drawStage(worms) {
  if (rules().apparatus === "spinner") drawSpinner();
  else drawPopper(worms);
  drawMovement();
  drawTimer();
}

// What changes many times a second.
export function drawMovement() {
  const { about, state, table } = world;
  const arrow = $("#spinner .is-arrow");
  const isSimulated = about.virtual && about.has_arrow;
  const target = isSimulated ? (table.arrow ?? 0) : 45 * Math.max(0, about.spaces.indexOf(state.space));
  const clockwise = (((target - arrowDegrees) % 360) + 360) % 360;
  if (!state.spinning || (isSimulated && !isCalm())) {
    arrowDegrees += isSimulated && clockwise > 180 ? clockwise - 360 : clockwise;
    arrow.style.transform = `rotate(${arrowDegrees}deg)`;
  }
  mark(arrow, { whirling: state.spinning && !isSimulated });
}

function drawSpinner() {
  const { state, table } = world;
  const isOwed = isUnderWay() && !state.spinning && state.prompt?.key !== "spin" && state.space;
  for (const wedge of all("#spinner [data-space]")) {
    mark(wedge, { landed: isOwed && wedge.dataset.space === state.space });
  }
  for (const heap of all("#pile button")) {
    const color = heap.dataset.worm;
    const count = table.pile?.filter((each) => each === color).length ?? 0;
    write($("b", heap), String(count));
    heap.setAttribute("aria-label", label("heap", { color: label(color), count }));
    heap.setAttribute("aria-pressed", color === table.chosen);
    mark(heap, { empty: !count });
    for (let n = 0; n < count; n++) noteWorm(`${color}:${n}`, heap, color);
  }
}

function drawPopper(worms) {
  const { about, state, table } = world;
  for (const hole of all("#popper .hole")) drawHole(hole, worms);
  mark($("#popper"), { popping: about.virtual ? table.popping : state.popping && !about.has_music });
  mark($("#lever"), { slid: state.popping });
  $("#reader").hidden = !table.reader;
}

function drawTimer() {
  const { state, heardAt } = world;
  const timer = $("#timer");
  clearTimeout(ticker);
  timer.hidden = !state.timer;
  if (!state.timer) return;
  const isRunning = state.popping && world.table.power !== false;
  const left = Math.max(0, state.timer.left - (isRunning ? (performance.now() - heardAt) / 1000 : 0));
  write($("b", timer), String(Math.ceil(left)));
  for (const gauge of [timer, $("#lever")]) gauge.style.setProperty("--left", Math.min(1, Math.ceil(left) / state.timer.of));
  mark(timer, { hurry: left <= HURRY_SECONDS });
  if (isRunning && left) ticker = setTimeout(drawTimer, 1000 * (left % 1) + 20);
}
