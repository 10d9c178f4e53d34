"use strict";
// Users' text reaches the page through textContent alone.
const game = JSON.parse(document.getElementById("steps").textContent);
const byId = (id) => document.getElementById(id);
const last = game.steps.length - 1;
let shown = 0;

function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = classes;
  made.append(...children);
  return made;
}

function piece(number, isChanged) {
  const { name, side, detail, gauge, is_resting: isResting } = game.pieces[number];
  const made = element("div", `piece side-${side}`, element("b", "", name), element("span", "", detail));
  made.classList.toggle("resting", isResting);
  made.classList.toggle("changed", isChanged);
  if (gauge !== null) {
    const filled = element("div", "");
    filled.style.width = `${100 * gauge}%`;
    made.append(element("div", "gauge", filled));
  }
  return made;
}

function board(step, before) {
  const { rows, columns, halves } = game.board;
  const half = (side) => element("div", `half side-${side}`, `${game.sides[side]}'s half`);
  const made = element("div", "board", half(halves[0]), element("div", ""));
  made.style.gridTemplateColumns = `1em repeat(${columns.length}, minmax(0, 1fr))`;
  made.append(...columns.map((name) => element("div", "label", name)));
  rows.forEach((name, row) => {
    if (row && halves[row] !== halves[row - 1]) made.append(element("div", "line"));
    made.append(element("div", "label", name));
    columns.forEach((_, column) => {
      const place = row * columns.length + column;
      const standing = step.cells[place] ? [piece(step.cells[place], step.cells[place] !== before.cells[place])] : [];
      made.append(element("div", `cell side-${halves[row]}`, ...standing));
    });
  });
  made.append(half(halves[rows.length - 1]));
  return made;
}

function zone([title, side, isSmall, pieces], [, , , piecesBefore]) {
  const label = element("div", "label", pieces.length ? title : `${title}: empty`);
  const things = pieces.map((number) => piece(number, !piecesBefore.includes(number)));
  return element("div", `zone side-${side}${isSmall ? " small" : ""}`, label, ...things);
}

function show(wanted) {
  shown = Math.max(0, Math.min(last, wanted));
  const step = game.steps[shown];
  const before = game.steps[Math.max(0, shown - 1)];
  byId("slider").value = shown;
  byId("place").textContent = `${step.turn ? `Turn ${step.turn}` : "Set-up"}, step ${shown + 1} of ${last + 1}`;
  byId("events").replaceChildren(...step.events.map(([side, words]) => element("li", `side-${side}`, words)));
  byId("scene").replaceChildren(
    ...(game.board ? [board(step, before)] : []),
    ...step.zones.map((each, place) => zone(each, before.zones[place])),
    ...(step.text ? [element("pre", "", step.text)] : []),
  );
  for (const id of ["previous", "previous-turn"]) byId(id).disabled = shown === 0;
  for (const id of ["next", "next-turn"]) byId(id).disabled = shown === last;
}

function startOfTurn(turn) {
  const found = game.steps.findIndex((step) => step.turn >= turn);
  return found < 0 ? last : found;
}

byId("slider").max = last;
byId("slider").addEventListener("input", (event) => show(Number(event.target.value)));
byId("previous").addEventListener("click", () => show(shown - 1));
byId("next").addEventListener("click", () => show(shown + 1));
byId("previous-turn").addEventListener("click", () => show(startOfTurn(game.steps[shown - 1].turn)));
byId("next-turn").addEventListener("click", () => show(startOfTurn(game.steps[shown].turn + 1)));
document.addEventListener("keydown", (event) => {
  const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (move && !event.altKey && !event.metaKey && event.target !== byId("slider")) show(shown + move);
});
byId("stepper").hidden = false;
show(0);

function sortBy(header) {
  const body = header.closest("table").tBodies[0];
  const isDown = header.ariaSort !== "descending";
  for (const other of header.parentNode.cells) other.ariaSort = null;
  header.ariaSort = isDown ? "descending" : "ascending";
  const text = (row) => row.cells[header.cellIndex].textContent.trim();
  const number = (row) => parseFloat(text(row).replaceAll(",", ""));
  const isNumeric = header.style.textAlign === "right";
  const isBlank = (row) => (isNumeric ? Number.isNaN(number(row)) : !text(row));
  const compare = (a, b) => (isNumeric ? number(a) - number(b) || 0 : text(a).localeCompare(text(b)));
  body.append(...[...body.rows].sort((a, b) => isBlank(a) - isBlank(b) || compare(a, b) * (isDown ? -1 : 1)));
}

for (const header of document.querySelectorAll(".figures th")) {
  if (!header.textContent) continue;
  header.replaceChildren(element("button", "sort", header.textContent));
  header.addEventListener("click", () => sortBy(header));
}
