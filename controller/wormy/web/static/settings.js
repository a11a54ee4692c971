// The settings on the grown-up's sheet. Each goes to the table as soon as it is changed.

import * as art from "./art.js";
import { $, all, html, show, write } from "./dom.js";
import { label, refusal } from "./labels.js";
import { request } from "./link.js";
import { world } from "./scene.js";

const form = $("#settings");
const field = (name) => form.elements[name];
const unsent = new Set(); // fields that hold what was typed, and not yet what the table has
const problems = new Map(); // by field, since one may be answered after the next was refused

export function makeSettings({ seats, games, rules }) {
  $("#extra-seconds").append(...seats.map(extraSeconds));
  $("#lengths").hidden = games.every((game) => rules[game].apparatus === "spinner");
  form.onsubmit = (event) => event.preventDefault();
  form.oninput = ({ target }) => {
    unsent.add(target);
    drawSettings();
  };
  form.onchange = ({ target }) => change(target);
  addEventListener("pagehide", () => unsent.forEach(change)); // A field that was never left.
  $("#setup").addEventListener("close", () => {
    unsent.clear();
    problems.clear();
    drawSettings();
  });
}

function extraSeconds(seat) {
  const tint = art.colorOf(seat);
  const called = () => label("extra-seconds-of", { color: label(tint) });
  const input = html("input", { name: `extra${seat}`, inputmode: "decimal", autocomplete: "off", "aria-label": called });
  return html("label", { class: tint }, html("span", { class: "badge" }, art.shape(tint)), input);
}

// Each language by its own name, so that it can be found from any other.
function nameOfLanguage(code) {
  try {
    const name = new Intl.DisplayNames([code], { type: "language" }).of(code);
    return name[0].toUpperCase() + name.slice(1);
  } catch {
    return code;
  }
}

export function drawSettings() {
  const { settings, isOnline } = world;
  show(field("language"), settings.languages, () => settings.languages.map((code) => new Option(nameOfLanguage(code), code)));
  for (const control of all("input, select", form)) {
    control.disabled = !isOnline;
    if (!unsent.has(control)) control.value = settings[control.name] ?? settings.extra_seconds[control.name.at(-1) - 1];
  }
  write($("#settings-problem"), [...new Set(problems.values())].join(" ").trim());
  write($("#loudness"), `${field("volume").value}%`);
}

// Nothing typed is 0, and what is not a number within the key's limits is null.
function numberIn(control, key) {
  const [low, high] = world.about.limits[key];
  const number = Number(control.value.normalize("NFKC").replace(",", "."));
  return low <= number && number <= high ? number : null;
}

// Another seat's time may still be on its way to the table, so each is taken from its field.
const everySeatsExtra = () =>
  world.settings.extra_seconds.map((old, index) => {
    const control = field(`extra${index + 1}`);
    return (control && numberIn(control, "extra_seconds")) ?? old;
  });

async function change(control) {
  const typed = control.value;
  const key = control.name in world.settings ? control.name : "extra_seconds";
  const value = key === "language" ? typed : numberIn(control, key);
  if (value === null) {
    const [low, high] = world.about.limits[key];
    return tell(control, label("needs-number", { setting: label(key.replace("_", "-")), low, high }));
  }
  const answer = await request({ do: "set", [key]: key === "extra_seconds" ? everySeatsExtra() : value });
  if (unsent.has(control) && control.value !== typed) return; // It has been changed again.
  if (answer.done || control.type !== "text") unsent.delete(control);
  tell(control, answer.done ? "" : answer.error ? refusal(answer) : label("no-answer"));
}

function tell(control, problem) {
  problems.set(control, problem);
  drawSettings();
  if (problem) $("#settings-problem").scrollIntoView({ block: "nearest" });
}
