// Taps, drags and flicks. The page says what was touched, and the simulator's hand does the rest.

import * as art from "./art.js";
import { $, all, middleOf } from "./dom.js";
import { touch } from "./link.js";
import { carried } from "./motion.js";

const DRAG_PIXELS = 30; // a small finger slides as it taps
const DOUBLE_TAP_MS = 600;
const FASTEST_FLICK = 1700;

let carriedUntil = 0;

// A worm that a finger has just carried should not be seen to fly there as well.
export const isCarrying = () => performance.now() < carriedUntil;

const seatAt = (element) => Number(element?.closest(".seat")?.dataset.seat);

export function wireHands() {
  for (const hole of all(".hole")) feel(hole, dragFrom, () => hole.matches(".filled"));
  for (const heap of all("#pile button")) feel(heap, () => carryWorm(heap.dataset.worm, art.wholeWorm(heap.dataset.worm)));
  for (const face of all(".face")) feel(face, () => carryApple(seatAt(face)));
  for (const button of all(".mat, #lever, #reader")) feel(button, () => null, () => true);
  for (const button of all("[data-button]")) wireButton(button);
  feel($("#spinner"), flick);
  guardAgainstDoubleTaps();
}

// `drag` may return {move, drop}. Where `actsAtOnce`, the tap does not wait for the finger to rise.
function feel(element, drag, actsAtOnce = () => false) {
  const tap = () => touch(element.dataset.touch);
  let start, carry, hasTapped;
  element.onpointerdown = (event) => {
    if (element.disabled || event.button || carry) return;
    start = event;
    element.setPointerCapture(event.pointerId);
    if ((hasTapped = actsAtOnce())) tap();
  };
  element.onpointermove = (event) => {
    if (event.pointerId !== start?.pointerId) return;
    if (Math.hypot(event.x - start.x, event.y - start.y) > DRAG_PIXELS) carry ??= drag(start, element);
    carry?.move(event);
  };
  // Browsers make no click for a second finger, and the fast game has many.
  element.onpointerup = element.onpointercancel = (event) => {
    if (event.pointerId !== start?.pointerId) return;
    if (carry) carry.drop(event, document.elementFromPoint(event.x, event.y));
    else if (!hasTapped && event.type === "pointerup") tap();
    start = carry = null;
  };
  element.ontouchend = (event) => {
    if (event.cancelable) event.preventDefault(); // The browser need not play a mouse as well.
  };
  element.onclick = (event) => event.detail || event.pointerType || tap(); // from a key
}

// When a tap makes something else appear under the finger, its twin is not meant for that.
function guardAgainstDoubleTaps() {
  const buttonAt = ({ x, y }) => document.elementFromPoint(x, y)?.closest("button, label");
  let first, isStray;
  const swallow = (event) => {
    if (!isStray || (event.type === "click" && !event.detail)) return;
    event.stopPropagation();
    event.preventDefault();
  };
  const judge = (event) => {
    const { x, y, timeStamp } = event;
    const isTwin = first && timeStamp - first.timeStamp < DOUBLE_TAP_MS && Math.hypot(x - first.x, y - first.y) < DRAG_PIXELS;
    isStray = isTwin && buttonAt(first) !== first.button;
    if (!isStray) first = { x, y, timeStamp, button: buttonAt(event) };
    swallow(event);
  };
  addEventListener("pointerdown", judge, { capture: true });
  addEventListener("click", swallow, { capture: true });
}

function dragFrom(_, hole) {
  const drawn = $(".whole-worm", hole)?.cloneNode(true) ?? art.wholeWorm(hole.dataset.color || null);
  return carryWorm(hole.dataset.hole, drawn);
}

function carry(drawing, land) {
  const flyer = carried(drawing);
  carriedUntil = Infinity;
  return {
    move: ({ x, y }) => (flyer.style.translate = `${x}px ${y}px`),
    drop(event, target) {
      flyer.remove();
      carriedUntil = performance.now() + 250;
      if (target && event.type === "pointerup") land(target);
    },
  };
}

// A worm goes by the hole that it came from, or in the basket by its color.
function carryWorm(worm, drawing) {
  return carry(drawing, (target) => {
    const hole = target.closest(".hole:not(.filled)");
    if (hole) touch("put", hole.dataset.hole, worm);
    else if (seatAt(target)) touch("keep", worm, seatAt(target));
  });
}

const carryApple = (seat) => carry(art.plain("apple"), (target) => seatAt(target) && touch("swap", seat, seatAt(target)));

function flick(start) {
  let recent = start;
  const trail = [];
  return {
    move(event) {
      trail.push(event);
      while (trail.length > 1 && event.timeStamp - trail[0].timeStamp > 150) recent = trail.shift();
    },
    drop(end) {
      const hub = middleOf($("#spinner"));
      const [dx, dy] = [end.x - recent.x, end.y - recent.y];
      const turning = (recent.x - hub.x) * dy - (recent.y - hub.y) * dx;
      const widthsPerSecond = (1000 * Math.hypot(dx, dy)) / hub.size / (end.timeStamp - recent.timeStamp || 1);
      // The chance in it keeps a practised finger from choosing the space.
      const speed = Math.min(FASTEST_FLICK, 320 + 300 * widthsPerSecond) + 100 * Math.random();
      touch("flick", Math.round(turning < 0 ? -speed : speed));
    },
  };
}

// These are held as well as pressed, and two may be down at once.
function wireButton(button) {
  const set = (isDown) => {
    if (button.disabled || button.classList.contains("down") === isDown) return;
    button.classList.toggle("down", isDown);
    touch(isDown ? "down" : "up", button.dataset.button);
  };
  const onKey = (isDown) => (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    set(isDown);
  };
  button.onpointerdown = (event) => event.button || set(true);
  button.onpointerup = button.onpointerleave = button.onpointercancel = button.onblur = () => set(false);
  button.onkeydown = onKey(true);
  button.onkeyup = onKey(false);
  button.oncontextmenu = (event) => event.preventDefault();
  button.onclick = (event) => event.detail || event.pointerType || touch(button.dataset.touch);
}
