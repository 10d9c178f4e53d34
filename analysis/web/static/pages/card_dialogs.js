// Adding a card, and saving and comparing versions.

import { attempt, button, capital, dialog, empty, fill, form, h, labelled, notify, select } from "../dom.js";
import { runStudy } from "../results.js";
import { control, previewer, reading } from "./card_cells.js";

export function addDialog(game, table, onAdded) {
  const [trouble, read] = [h(""), h(".below", { "aria-live": "polite" })];
  const cells = () => Object.fromEntries(Object.entries(inputs).map(([name, input]) => [name, input.value]).filter(([, text]) => text));
  const preview = previewer(game, (answer) => fill(read, reading(answer)));
  const taken = new Set(table.rows.map((row) => row.cells.id));
  const id = Array.from({ length: taken.size + 1 }, (_, number) => `NEW-${number + 1}`).find((each) => !taken.has(each));
  const oninput = () => preview(inputs.id.value, cells());
  const inputs = Object.fromEntries(table.columns.map((each) => [each.name, control(each, each.name === "id" ? id : "", { oninput })]));
  const add = () => attempt(trouble, async () => {
    const answer = await game.ask("cards", "POST", { cells: cells() });
    shown.close();
    onAdded(answer);
  });
  const fields = Object.entries(inputs).map(([name, input]) => labelled(capital(name.replaceAll("_", " ")), input));
  const shown = dialog("Add a card", form(add, h(".fields", fields), read, trouble, h("button.primary", "Add it")));
}

export function versionsDialog(game, table, onRestored) {
  const [name, trouble, saved, compared] = [h("input", { required: true }), h(""), h(""), h("")];
  const restore = (version) => attempt(trouble, async () => {
    const answer = await game.ask("versions/restore", "POST", { name: version });
    shown.close();
    onRestored(answer);
  });
  const list = () => {
    const files = table.versions.map((each) => [`versions/${each}.csv`, each]);
    const [old, now] = [select([["", "The shipped cards"], ...files], ""), select([["now", "The cards as they stand"], ...files], "now")];
    const minutes = select([["0.3", "A quick look (20 seconds)"], ["6", "In full (6 minutes)"]], "0.3");
    const compare = () => runStudy(compared, game, "changes", { since: old.value, minutes: minutes.value, ...(now.value === "now" ? {} : { cards: now.value }) });
    const entry = (text, version) => h("li.row.spread", text, button("Go back to this", () => restore(version), { "aria-label": `Go back to ${text}` }));
    fill(saved, h("ul.plain", entry("The shipped cards", ""), table.versions.map((each) => entry(each, each))),
      !table.versions.length && empty("You have saved no version yet."),
      h("h3", "Compare two"), h(".row.ends", labelled("Old", old), labelled("New", now), labelled("How closely", minutes), button("Compare", compare)));
  };
  const save = () => attempt(trouble, async () => {
    Object.assign(table, await game.ask("versions", "POST", { name: name.value.trim() }));
    notify(`The version “${name.value}” is saved.`);
    name.value = "";
    list();
  });
  list();
  const shown = dialog("Versions", form(save, h(".row.ends", labelled("Save the cards as they stand, under the name", name), h("button.primary", "Save version"))), trouble, saved, compared);
}
