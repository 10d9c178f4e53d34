// Shows a study's result, which the server has already put into words.

import { withProgress } from "./api.js";
import { attempt, button, dialog, fill, form, h, labelled, notify, warnings } from "./dom.js";

const FILE_WORDS = { "report.html": "the report", "table.csv": "the table", "result.json": "the JSON", "player.npz": "the player" };

function block(each) {
  if (each.type === "Drawing") return h("pre", each.text);
  if (each.type !== "Table") return h(each.type === "Lead" ? "p.lead" : "p", each.text);
  const row = (tag, cells) => h("tr", cells.map((text, place) => h(each.numeric.includes(place) ? `${tag}.number` : tag, text)));
  return [
    each.title && h("h3", each.title),
    h(".scrolls", { tabIndex: 0 }, h(each.headers.length ? "table" : "table.facts",
      each.headers.length > 0 && h("thead", row("th", each.headers)), h("tbody", each.rows.map((cells) => row("td", cells))))),
  ];
}

function plots(game, result, most) {
  const picture = ({ kind, title }) => h("img.plot", { src: `api/${game.path}/results/${result.number}/plots/${kind}`, alt: `A plot: ${title}`, loading: "lazy" });
  const [first, ...others] = result.plots.slice(0, most);
  return [first && picture(first), others.length > 0 && h("details", h("summary", "More plots"), others.map(picture))];
}

export function saveListDialog(game, text, name = "") {
  const [input, trouble] = [h("input", { value: name, required: true }), h("")];
  const save = () => attempt(trouble, async () => {
    const saved = await game.ask("list", "POST", { name: input.value, text });
    shown.close();
    location.hash = game.link("lists", saved.argument);
  });
  const shown = dialog(`Save the ${game.list_word}`, form(save, labelled("Name", input), trouble, h("button.primary", "Save")));
}

function actions(game, result) {
  const trouble = h("");
  const apply = (place) => attempt(trouble, async () => {
    const { version } = await game.ask(`results/${result.number}/patches/${place}`, "POST");
    fill(trouble, h("p.good", `✓ The cards are patched, and saved as the version “${version}”. `, h("a", { href: game.link("cards") }, "See the cards")));
  });
  const copy = () => navigator.clipboard.writeText(result.command).then(() => notify("The command is copied."), () => notify("Select the command, and copy it by hand."));
  return [
    h(".row",
      result.patches.map((_, place) => button(`Apply patch ${place + 1} as a new version`, () => apply(place), { className: "primary" })),
      result.lists.map(({ name, text }) => button(`Save ${name ? `“${name}”` : "this"} as my ${game.list_word}`, () => saveListDialog(game, text))),
      result.files.map((name) => h("a.button", { href: `api/${game.path}/results/${result.number}/files/${name}`, download: name }, `Download ${FILE_WORDS[name] ?? name}`))),
    trouble,
    h("details.command", h("summary", "The command that does the same"),
      h(".row", h("code", result.command), button("Copy", copy)), h("p.help", `Run it in ${result.folder}`)),
  ];
}

// With `isBrief`, it shows only the answer, its first plot and what it rests on.
export async function showResult(place, game, number, isBrief = false) {
  const result = await game.ask(`results/${number}`);
  const count = result.document.findIndex((each) => each.type !== "Lead");
  const [leads, rest] = count < 0 ? [result.document, []] : [result.document.slice(0, count), result.document.slice(count)];
  fill(place, h(".result",
    !result.is_current && h("p.note", "Your cards, lists or log have changed since this was made."),
    leads.map((each, index) => h(index ? "p.caveat" : "p.finding", each.text)),
    warnings(result.warnings),
    !isBrief && actions(game, result),
    plots(game, result, isBrief ? 1 : undefined),
    (isBrief ? rest.slice(-1) : rest).map(block),
    isBrief && h("p", h("a", { href: game.link("ask", `result-${number}`) }, "Read it in full"))));
}

// Gives the result's number, if it ends well while the page is still shown.
export function runStudy(place, game, study, values, { reuse = false, isBrief = false } = {}) {
  return attempt(place, async () => {
    const started = await game.ask(`studies/${study}?reuse=${reuse}`, "POST", values);
    const number = started.result ?? (await withProgress(place, started.job))?.outcome;
    if (number) await showResult(place, game, number, isBrief);
    return number;
  });
}
