// Shows one list, as a formation on the board or as a stack of counts, beside the cards that can join it.

import { button, capital, empty, fill, h, select } from "../dom.js";

const MOST_OFFERED = 40;

// `save` takes the list's new rows. Without it, the list is only shown.
export function builder(game, pool, save) {
  const cards = new Map(pool.map((card) => [card.id, card]));
  const [held, offered] = [h(".wide"), h("ul.plain.offered")];
  const search = h("input.search", { type: "search", placeholder: "Search the cards", "aria-label": "Search the cards to add", oninput: () => drawOffer() });
  let [rows, picked] = [[], null];
  const side = () => (rows.length && cards.get(rows[0].card).sides.length === 1 ? cards.get(rows[0].card).sides[0] : null);
  const change = (edit) => (edit(), (rows = rows.filter((row) => row.copies)), draw(), save(rows));

  function add(card) {
    const same = !game.board && rows.find((row) => row.card === card.id);
    change(() => (same ? same.copies++ : rows.push({ copies: 1, card: card.id, accessory: "", cell: "" })));
  }

  function drawOffer() {
    const words = search.value.toLowerCase().split(/\s+/);
    const fits = (card) => card.stands_alone && card.sides.includes(side() ?? card.sides[0])
      && words.every((word) => `${card.id} ${card.name} ${card.kind} ${card.english}`.toLowerCase().includes(word));
    const found = pool.filter(fits);
    fill(offered, found.slice(0, MOST_OFFERED).map((card) => h("li.row.spread",
      h("", h("strong", card.name), h("p.help", [card.kind, card.numbers].filter(Boolean).join(", ")), h("p.help", card.english)),
      button("Add", () => add(card), { "aria-label": `Add ${card.name} (${card.id})`, "data-focus": card.id }))),
      found.length > MOST_OFFERED && h("li.help", `Search to see the other ${found.length - MOST_OFFERED}.`), !found.length && h("li.help", "No card has those words."));
  }

  function place(cell) {
    const [there, moved] = [rows.find((row) => row.cell === cell), rows[picked]];
    if (!moved || moved === there) return (picked = there && !moved ? rows.indexOf(there) : null), draw();
    picked = null;
    change(() => (there && (there.cell = moved.cell), (moved.cell = cell)));
  }

  function formation() {
    const ranks = [...new Set(game.board.rows)].sort();
    const square = (cell) => {
      const row = rows.find((each) => each.cell === cell);
      const [name, isPicked] = [row && cards.get(row.card).name, Boolean(row) && rows[picked] === row];
      return h("button.square", { type: "button", disabled: !save, onclick: () => place(cell), "aria-pressed": isPicked, "aria-label": `${cell}: ${name ?? "empty"}`, "data-focus": cell },
        h("span.help", cell), row && h("strong", name), row?.accessory && h("span.help", cards.get(row.accessory).name));
    };
    const grid = h(".formation", ranks.map((rank) => game.board.columns.map((column) => square(column + rank))));
    grid.style.gridTemplateColumns = `repeat(${game.board.columns.length}, minmax(0, 1fr))`;
    const hint = picked === null ? "Row 1 faces the enemy. The bot places whoever has no cell." : `Now choose a cell for ${cards.get(rows[picked].card).name}.`;
    return h(".pinned", h(picked === null ? "p.help" : "p.good", { "aria-live": "polite" }, hint), grid);
  }

  function member(row, index) {
    const card = cards.get(row.card);
    const settings = (verb) => ({ "aria-label": `${verb} ${card.name}`, "data-focus": `${verb}-${index}`, disabled: !save });
    const accessories = [["", "No mask"], ...card.accessories.map((id) => [id, cards.get(id).name])];
    const controls = game.board ? [
      card.accessories.length > 0 && select(accessories, row.accessory, { ...settings("Mask of"), onchange: (event) => change(() => (row.accessory = event.target.value)) }),
      row.cell && button(`Leave ${row.cell}`, () => change(() => (row.cell = "")), settings("Let the bot place")),
      button("Place", () => ((picked = picked === index ? null : index), draw()), { ...settings("Place"), "aria-pressed": picked === index }),
      button("Remove", () => change(() => ((row.copies = 0), (picked = null))), settings("Remove")),
    ] : [button("−", () => change(() => row.copies--), settings("One fewer")), button("+", () => change(() => row.copies++), settings("One more"))];
    return h("li.row.spread", h("span", { title: card.english }, !game.board && `${row.copies} × `, h("strong", card.name), h("span.help", ` ${card.numbers}`)), save && h(".row", controls));
  }

  function draw() {
    const groups = Map.groupBy(rows.entries(), ([, row]) => cards.get(row.card).group);
    const size = (entries) => entries.reduce((total, [, row]) => total + row.copies, 0);
    fill(held, game.board && formation(), !rows.length && empty("It has no cards yet. Add some from the list of cards."),
      [...groups].map(([name, entries]) => [h("h3", `${capital(name)} (${size(entries)})`), h("ul.plain", entries.map(([index, row]) => member(row, index)))]));
    if (save) drawOffer();
  }

  return {
    element: h(".columns", held, save && h(".narrow", h("h3", "Add cards"), search, offered)),
    show(fresh) {
      rows = game.board ? fresh.flatMap((row) => Array.from({ length: row.copies }, () => ({ ...row, copies: 1 }))) : fresh.map((row) => ({ ...row }));
      picked = null;
      draw();
    },
  };
}
