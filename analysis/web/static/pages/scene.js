// Draws a position as a board or a table, whose pieces and cells can be clicked.

import { h } from "../dom.js";

// `marks` gives a key's state, which is "source", "picked", "target" or nothing.
export function drawScene(game, state, view, { marks = () => null, onPick, onLook }) {
  const whose = (side) => (side < 0 ? "neutral" : side === state.side ? "own" : "other");

  function thing(key, piece, place) {
    const mark = key && marks(key);
    const words = [place, piece ? `${piece.side < 0 ? "" : piece.side === state.side ? "your " : "their "}${piece.name}` : "empty", piece?.detail];
    const look = () => piece && onLook(piece);
    const made = h(`button.piece.${piece ? whose(piece.side) : "vacant"}`, {
      type: "button", onclick: () => (look(), onPick?.(key)), onmouseenter: look, onfocus: look, tabIndex: piece || mark ? 0 : -1,
      title: piece?.about ?? "", "data-mark": mark, "data-focus": key || null, "aria-label": [...words, mark && "can be chosen"].filter(Boolean).join(", "),
    }, piece && [h("strong", place && piece.side >= 0 && (piece.side === state.side ? "▲ " : "▼ "), piece.name), h("span", piece.detail)]);
    made.classList.toggle("resting", Boolean(piece?.is_resting));
    if (piece?.gauge != null) made.append(h("meter", { value: piece.gauge, "aria-hidden": "true" }));
    return made;
  }

  function board() {
    const { rows, columns, halves } = game.board;
    // The player's own half is always nearest.
    const order = halves[0] === state.side ? [...rows.keys()].reverse() : [...rows.keys()];
    const line = (row, place) => [
      place > 0 && halves[row] !== halves[order[place - 1]] && h(".front"), h(".label", rows[row]),
      columns.map((_, column) => row * columns.length + column).map((cell) => thing(`cell-${cell}`, view.scene.cells[cell], view.cell_names[cell])),
    ];
    const made = h(".board", h(".half", `▼ ${state.sides[1 - state.side]}`), h(""), columns.map((name) => h(".label", name)), order.map(line), h(".half", `▲ ${state.sides[state.side]} (you)`));
    made.style.gridTemplateColumns = `1em repeat(${columns.length}, minmax(0, 1fr))`;
    return made;
  }

  const zone = (each) => h(`.zone.${whose(each.side)}${each.is_small ? ".small" : ""}`,
    h(".label", each.pieces.length ? each.title : `${each.title}: empty`), each.pieces.map((piece) => thing(piece.key, piece)));
  return [game.board && board(), view.scene.zones.map(zone), view.scene.text && h("pre", view.scene.text)];
}

export const aboutPiece = (piece) => [h("strong", piece.name), h("p", [piece.detail, piece.about].filter(Boolean).join("\n"))];

export const eventList = (events, side, isNew) => events.map((each) =>
  h(`li.${each.side === side ? "own" : "other"}${isNew ? ".fresh" : ""}`, each.words));
