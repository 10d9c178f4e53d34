import { query } from "../api.js";
import { attempt, button, capital, empty, fileButton, fill, form, h, labelled, panel, select, warnings } from "../dom.js";
import { runStudy, showResult } from "../results.js";

export async function playtestsPage(page, game) {
  let [log, { kept }] = await Promise.all([game.ask("log"), game.ask("results")]);
  const [rows, trouble, answer] = [h(""), h(""), h("")];
  const seats = game.sides?.map((name) => [name, name]) ?? [1, 2].map((number) => [`list ${number}`, `${capital(game.list_word)} ${number}`]);
  const title = (key) => capital((log.titles[key] ?? key).replace("list", game.list_word));
  const listChoices = (side) => game.lists.filter((each) => (each.side ?? side) === side).map((each) => [each.argument, each.name]);
  const inputs = {
    ...Object.fromEntries(game.chosen_lists.map((chosen, side) => [`list ${side + 1}`, select(listChoices(side), chosen)])),
    winner: select([...seats, ["draw", "A draw"]]),
    first: select([["", "Not noted"], ...seats]),
    turns: h("input.number", { inputMode: "numeric" }),
    date: h("input", { type: "date" }),
    notes: h("input"),
  };
  const check = button("Compare with the simulation", () => runStudy(answer, game, "playtests", {}, { reuse: true }), { className: "primary" });

  const change = (request) => attempt(trouble, async () => {
    log = await request();
    fill(trouble, warnings(log.warnings));
    if (answer.querySelector(".result")) fill(answer, h("p.help", "The log has changed, so compare it again."));
    draw();
  });
  const add = () => change(() => game.ask("log", "POST", Object.fromEntries(Object.entries(inputs).map(([key, input]) => [key, input.value]))));
  const takeIn = (file) => change(() => game.ask(`log${query({ name: file.name })}`, "PUT", file));

  function draw() {
    const keys = [...new Set(log.rows.flatMap(Object.keys))];
    const remove = (place) => button("Remove", () => change(() => game.ask("log/remove", "POST", { place, seen: log.digest })), { "aria-label": `Remove game ${place + 1}` });
    check.disabled = !log.rows.length;
    fill(rows, !log.rows.length ? empty("No game is logged yet. Type one in above, or import a spreadsheet with a row for each game.")
      : h(".scrolls.tall", h("table", h("thead", h("tr", h("th", "Game"), keys.map((key) => h("th", title(key))), h("td"))),
        h("tbody", log.rows.map((row, place) => h("tr", h("td", place + 1), keys.map((key) => h("td", row[key])), h("td", remove(place))))))));
  }

  const fields = Object.entries(inputs).map(([key, input]) => labelled(key === "first" ? "Moved first" : title(key), input));
  fill(page, h("h1", "Playtests"), h("p.help", "Do the games that people have played agree with the simulation? Even twenty can tell which reading of the rules they used."),
    panel("Your games", form(add, h(".row.ends", fields, h("button", "Add the game"), fileButton("Import", takeIn))), trouble, rows),
    panel("Against the simulation", h("p", check), answer));
  draw();
  const latest = kept.find((each) => each.study === "playtests");
  if (latest) await attempt(answer, () => showResult(answer, game, latest.number));
}
