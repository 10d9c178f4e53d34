import { follow, query, withProgress } from "../api.js";
import { attempt, button, capital, empty, fileButton, fill, h, problems, warnings } from "../dom.js";
import { cell } from "./card_cells.js";
import { addDialog, versionsDialog } from "./card_dialogs.js";

const PAGE_SIZE = 60;
const points = (share) => `${share < 0 ? "" : "+"}${(100 * share).toFixed(1)}`;

function meter([low, rate, high]) {
  const [span, dot] = [h(".span"), h(".dot")];
  Object.assign(span.style, { left: `${100 * low}%`, width: `${100 * (high - low)}%` });
  dot.style.left = `${100 * rate}%`;
  return h(".meter", { "aria-hidden": "true" }, h(".track", h(".fair"), span, dot), h(".row.spread.help", h("span", "0%"), h("span", "fair"), h("span", "100%")));
}

async function showEstimate(place, { job: number, no_estimate: reasons }) {
  const shown = h(".row.spread");
  fill(place, number ? shown : problems(reasons, "The change is saved, but the match cannot be played"));
  const show = ({ outcome, state, words, problems: faults }) => {
    if (state === "failed") return fill(shown, problems(faults, "The change is saved, but the match cannot be played"));
    const progress = state === "running" ? " Still playing." : "";
    fill(shown, outcome ? [h("", h("p.finding", outcome.headline), h("p.help", outcome.detail + progress)), outcome.rate && meter(outcome.rate)] : h("p.help", words));
  };
  if (number) await follow(number, show, () => shown.isConnected).catch((error) => fill(place, problems(error.problems)));
}

function faultyRows({ rows }) {
  const names = [...new Set(rows.flatMap((row) => [...Object.keys(row.cells), ...Object.keys(row.problems)]))];
  const shown = (row, name) => h("td", row.cells[name], row.problems[name] && h("span.fault", `⚠ ${row.problems[name]}`));
  return h(".scrolls", h("table", h("thead", h("tr", h("th", "Row"), names.map((name) => h("th", name)))),
    h("tbody", rows.slice(0, PAGE_SIZE).map((row) => h("tr", h("td", row.line), names.map((name) => shown(row, name)))))));
}

export async function cardsPage(page, game) {
  if (!game.has_cards) return fill(page, h("h1", "Cards"), empty(`${game.title} is played without cards.`));
  let table = await game.ask("cards");
  const view = { column: null, isDown: false, count: PAGE_SIZE };
  const [grid, trouble, rating, undo] = [h(""), h(""), h(".rating"), button("Undo", () => change(() => game.ask("undo", "POST", { seen: table.undo })))];
  const estimate = h("section.estimate", { "aria-live": "polite", "aria-label": "What your last edit does" }, h("p.help", "Change any cell and press Enter. The win rate and its change appear here at once."));
  const search = h("input.search", { type: "search", placeholder: "Search the cards", "aria-label": "Search the cards", oninput: () => drawGrid() });
  let saving = Promise.resolve();

  function took(answer) {
    Object.assign(table, { undo: answer.undo, versions: answer.versions, are_ratings_current: false });
    fill(trouble, warnings(answer.warnings));
    drawTools();
    showEstimate(estimate, answer);
    return answer.row;
  }

  // One after another, since each says which value it replaces.
  function saveCell(edit) {
    const sent = saving.then(() => game.ask("cell", "PUT", edit())).then(took);
    saving = sent.catch(() => {});
    return sent;
  }

  async function reread(answer) {
    table = await game.ask("cards");
    if (answer) took(answer);
    drawTools();
    drawGrid();
  }

  const change = (request) => attempt(trouble, async () => reread(await saving.then(request)));

  async function takeIn(file) {
    try {
      await reread(await game.ask(`cards${query({ name: file.name })}`, "PUT", file));
    } catch (error) {
      fill(trouble, problems(error.problems, "Nothing was imported"), error.rows?.length > 0 && faultyRows(error));
    }
  }

  const rate = () => attempt(rating, async () => {
    if (await withProgress(rating, (await game.ask("studies/ratings", "POST", {})).job)) fill(rating), await reread();
  });

  function drawTools() {
    undo.disabled = !table.undo;
    undo.title = table.undo ? `Undo ${table.undo}` : "There is nothing to undo";
    if (rating.querySelector(".busy") || !game.chosen_lists.length) return;
    const hasRatings = Object.keys(table.ratings).length > 0;
    const words = !hasRatings ? "A rating is the points of score that one copy adds. Rating takes about four minutes."
      : table.are_ratings_current ? "A rating is the points of score that one copy adds." : "The ratings are from before your latest changes.";
    fill(rating, h(".row", button(hasRatings ? "Rate them again" : "Rate the cards", rate), h("span.help", words)));
  }

  function shownRows() {
    const words = search.value.toLowerCase().split(/\s+/);
    const rows = table.rows.filter((row) => words.every((word) => `${Object.values(row.cells).join(" ")} ${row.english}`.toLowerCase().includes(word)));
    if (!view.column) return rows;
    const key = (row) => (view.column === "rating" ? table.ratings[row.cells.id]?.rating ?? "" : row.cells[view.column]);
    const compare = (a, b) => (Number.isNaN(a - b) ? String(a).localeCompare(String(b), undefined, { numeric: true }) : a - b);
    return rows.sort((a, b) => (key(a) === "") - (key(b) === "") || compare(key(a), key(b)) * (view.isDown ? -1 : 1));
  }

  function header(name) {
    const order = view.column === name ? (view.isDown ? "descending" : "ascending") : null;
    const sort = () => (Object.assign(view, { column: name, isDown: view.column === name ? !view.isDown : name === "rating" }), drawGrid());
    return h("th", { "aria-sort": order }, button(capital(name.replaceAll("_", " ")), sort, { className: "sort", "data-focus": name }));
  }

  function ratingCell({ rating: value, rating_low: low, rating_high: high, verdict } = {}) {
    return h("td.number", value != null && h("span", { title: `${points(low)} to ${points(high)}` }, points(value)), verdict && h("span.was", verdict));
  }

  function drawGrid() {
    const [rows, columns] = [shownRows(), table.columns.filter((each) => !["id", "aliases"].includes(each.name))];
    const line = (row) => h("tr", h("th", { scope: "row" }, row.cells.id, !row.shipped && h("span.was", "new")), columns.map((each) => cell(game, row, each, saveCell)), ratingCell(table.ratings[row.cells.id]));
    const more = () => ((view.count += 3 * PAGE_SIZE), drawGrid());
    fill(grid, !rows.length ? empty("No card has those words.") : h(".scrolls", h("table.cards",
      h("thead", h("tr", ["id", ...columns.map((each) => each.name), "rating"].map(header))), h("tbody", rows.slice(0, view.count).map(line)))),
      rows.length > view.count && h("p.row", h("span.help", `This shows ${view.count} of ${rows.length} cards.`), button("Show more", more, { "data-focus": "more" })));
  }

  const added = (answer) => ((search.value = answer.row.cells.id), reread(answer));
  fill(page,
    h(".row.spread", h("h1", "Cards"), h(".row", search, button("Add a card", () => addDialog(game, table, added)), undo,
      fileButton("Import", takeIn), h("a.button", { href: `api/${game.path}/cards.xlsx`, download: "cards.xlsx" }, "Export"),
      button("Versions", () => versionsDialog(game, table, reread)))),
    table.are_assumed && h("p.help", "The shipped numbers and effects are assumed. A model wrote them, so put in the real ones before you act on a result."),
    estimate, trouble, rating,
    table.guide.length > 0 && h("details", h("summary", "How to write an effect"), table.guide.map((each) => h("p", each))),
    grid,
    table.columns.map((each) => h("datalist", { id: `choices-${each.name}` }, each.choices.map((value) => h("option", { value })))));
  fill(trouble, warnings(table.warnings));
  drawTools();
  drawGrid();
}
