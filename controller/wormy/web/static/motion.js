// Flights and confetti. None of it happens for someone who has asked for less motion.

import * as art from "./art.js";
import { $, html, middleOf } from "./dom.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const FLIGHT_MS = 420;

let before = new Map();
let now = new Map();

export const isCalm = () => calm.matches;

// Drawing notes where each worm is. One that has gone from here and turned up there, flew.
export const noteWorm = (spot, element, body, tail) => now.set(spot, { element, body, tail });

export function flyWorms({ skip }) {
  const onlyIn = (these, those) => [...these].filter(([spot]) => !those.has(spot)).map(([, worm]) => worm);
  const left = onlyIn(before, now).filter(({ element }) => element.isConnected);
  const came = skip || isCalm() ? [] : onlyIn(now, before);
  [before, now] = [now, new Map()];
  for (const worm of came) {
    const index = left.findIndex(({ body }) => body === worm.body);
    if (index >= 0) fly(left.splice(index, 1)[0].element, worm);
  }
}

function fly(source, { element, body, tail }) {
  const [from, to] = [middleOf(source), middleOf(element)];
  if (!from.size || !to.size) return;
  const flyer = carried(art.wholeWorm(tail || body, body));
  const at = (x, y, scale) => ({ translate: `${x}px ${y}px`, scale });
  const top = at((from.x + to.x) / 2, (from.y + to.y) / 2 - from.size, 1.3);
  const path = [at(from.x, from.y, 0.8), top, at(to.x, to.y, 0.8)];
  flyer.animate(path, { duration: FLIGHT_MS, easing: "ease-in-out" }).onfinish = () => flyer.remove();
  element.querySelector(".tenant svg, .lying > *")?.animate({ opacity: [0, 0] }, FLIGHT_MS);
}

// A drawing that floats above the whole page.
export function carried(drawing) {
  const flyer = html("span", { class: "flyer" }, drawing);
  $("#air").append(flyer);
  return flyer;
}

export function glide(element, from, to) {
  const translate = [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"];
  if (!isCalm()) element.animate({ translate, zIndex: [200, 200] }, { duration: 650, easing: "ease-in-out" });
}

// A gentle no.
export function shakeHead(elements) {
  const rotate = ["0deg", "-9deg", "9deg", "-6deg", "0deg"];
  for (const element of isCalm() ? [] : elements) (element.querySelector(".tenant") ?? element).animate({ rotate }, 400);
}

export function confetti() {
  for (let n = 0; n < (isCalm() ? 0 : 60); n++) {
    const color = art.COLORS[n % 4];
    const bit = carried(art.shape(color, color));
    const x = 100 * Math.random();
    const fall = {
      translate: [`${x}vw -10vh`, `${x + 20 * Math.random() - 10}vw 110vh`],
      rotate: ["0deg", `${900 * Math.random() - 450}deg`],
    };
    bit.style.scale = 0.2 + 0.25 * Math.random();
    const timing = { duration: 2200 + 1800 * Math.random(), delay: 1200 * Math.random(), fill: "both" };
    bit.animate(fall, timing).onfinish = () => bit.remove();
  }
}
