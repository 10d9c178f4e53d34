// The editors of a card's cells, which check what is typed.

import { button, fill, h, select } from "../dom.js";

// Calls `show` with the server's reading of a card, a moment after the typing stops.
export function previewer(game, show) {
  let [timer, latest] = [null, 0];
  return (card, cells) => {
    const asked = ++latest;
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const answer = await game.ask("preview", "POST", { card, cells }).catch((error) => error);
      if (asked === latest) show(answer);
    }, 150);
  };
}

export const reading = ({ english, problems }) =>
  problems.length ? problems.map((each) => h("span.fault", `⚠ ${each}`)) : h("span.help", english);

export function control(column, value, settings) {
  if (column.is_closed) return select([...(value ? [] : [""]), ...column.choices], value, settings);
  const kind = column.name === "effect" ? "textarea" : column.is_number ? "input.number" : "input";
  return h(kind, { value, spellcheck: false, ...(kind === "textarea" ? { rows: 1 } : {}), list: column.choices.length ? `choices-${column.name}` : null, ...settings });
}

// `save` sends an edit, and gives the card's new row.
export function cell(game, row, column, save) {
  const { name } = column;
  const [below, mark] = [h(".below", { "aria-live": "polite" }), h("span.was")];
  const preview = previewer(game, (answer) => input.value !== row.cells[name] && fill(below, reading(answer)));
  const settle = () => {
    const isChanged = row.shipped && row.shipped[name] !== row.cells[name];
    input.classList.toggle("changed", Boolean(isChanged));
    input.ariaInvalid = null;
    mark.textContent = isChanged ? `was ${row.shipped[name] || "empty"}` : "";
    fill(below, name === "effect" && h("span.help", row.english));
  };
  const putBack = () => {
    input.value = row.cells[name];
    settle();
  };
  const commit = async () => {
    const text = input.value;
    if (text === row.cells[name]) return settle();
    try {
      Object.assign(row, await save(() => ({ card: row.cells.id, column: name, text, seen: row.cells[name] })));
      if (input.value === text) putBack();
    } catch (error) {
      input.ariaInvalid = "true";
      const faults = error.problems.map((each) => each.replace(`${name}: `, ""));
      fill(below, reading({ problems: faults }), h("span.help", "It is not saved. "), error.isConflict ? button("Reload", game.reload) : button("Put it back", putBack));
    }
  };
  const onkeydown = (event) => {
    if (event.key === "Escape") putBack();
    if (event.key === "Enter" && name === "effect") event.preventDefault(), input.blur(), input.focus();
  };
  const oninput = () => name === "effect" && (input.value === row.cells[name] ? settle() : preview(row.cells.id, { [name]: input.value }));
  const input = control(column, row.cells[name], { "aria-label": `${row.cells.name}: ${name}`, onchange: commit, onkeydown, oninput });
  settle();
  return h(`td.of-${name.replace(/\W/g, "-")}`, input, mark, below);
}
