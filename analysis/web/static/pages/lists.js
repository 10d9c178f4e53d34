import { query } from "../api.js";
import { attempt, button, capital, dialog, empty, fill, form, h, labelled, panel, problems } from "../dom.js";
import { runStudy, saveListDialog } from "../results.js";
import { builder } from "./list_builder.js";

const QUICK_SEARCH = { changes: "3", budget: "400000", games: "10000" };

function newListDialog(game) {
  const [name, text, trouble] = [h("input", { required: true }), h("textarea", { rows: 8 }), h("")];
  const create = () => attempt(trouble, async () => {
    const made = await game.ask("list", "POST", { name: name.value, text: text.value });
    shown.close();
    location.hash = game.link("lists", made.argument);
  });
  const paste = `Paste a list${game.has_codes ? " or a deck code" : ""}, or leave this empty`;
  const shown = dialog(`A new ${game.list_word}`, form(create, labelled("Name", name), labelled(paste, text), trouble, h("button.primary", "Create it")));
}

async function showList(place, game, argument) {
  let [list, pool] = await Promise.all([game.ask(`list${query({ argument })}`), game.ask("pool")]);
  const [legality, trouble, answer] = [h("", { "aria-live": "polite" }), h(""), h("")];
  const text = h("textarea", { rows: 12, "aria-label": "The list as text", readOnly: list.is_shipped, onchange: () => save("text", { text: text.value }, true) });
  let saving = Promise.resolve();

  function showState() {
    fill(legality, list.problems.length ? problems(list.problems, "Not legal yet") : h("p.good", `✓ This is a legal ${game.list_word}.`));
    text.value = list.text;
    for (const each of studies) each.disabled = list.problems.length > 0;
  }

  // One after another, since each says which file it replaces.
  function save(kind, change, redraws) {
    const sent = structuredClone(change);
    saving = saving.then(async () => {
      try {
        list = await game.ask(`list/${kind}`, "PUT", { argument, seen: list.digest, ...sent });
        fill(trouble);
      } catch (error) {
        fill(trouble, problems(error.problems, "That edit is not saved"));
        if (!error.isConflict) return;
        [list, redraws] = [await game.ask(`list${query({ argument })}`), true];
      }
      if (redraws) cards.show(list.rows);
      showState();
    });
  }

  const study = (name, values) => saving.then(() => runStudy(answer, game, name, { lists: [argument], ...values }));
  const studies = [button("See it against the field", () => study("matchups", { games: "4000" })), button("Suggest three swaps", () => study("optimize", QUICK_SEARCH))];
  const cards = builder(game, pool, list.is_shipped ? null : (rows) => save("rows", { rows }));
  const copy = button(list.is_shipped ? "Copy it, to edit" : "Make a copy", () => saveListDialog(game, list.text, `${list.name} 2`), { className: list.is_shipped ? "primary" : "" });
  fill(place, panel("", h(".row.spread", h("h2", list.name), h(".row", studies, copy)), legality, trouble, answer, cards.element, h("details", h("summary", "As text"), text)));
  cards.show(list.rows);
  showState();
}

export async function listsPage(page, game, argument) {
  if (!game.chosen_lists.length) return fill(page, h("h1", "Lists"), empty(`${game.title} is played without lists.`));
  if (game.problems.length) return fill(page, h("h1", "Lists"), problems(game.problems, "Your card table cannot be read"));
  const [shown, chosen] = [h(".wide"), argument ?? game.chosen_lists[0]];
  const links = (isShipped) => game.lists.filter((each) => each.is_shipped === isShipped).map((each) =>
    h("a", { href: game.link("lists", each.argument), "aria-current": each.argument === chosen ? "true" : null }, each.name, game.sides && each.side !== null && h("span.help", ` ${game.sides[each.side]}`)));
  fill(page, h("h1", `${capital(game.list_word)}s`), h(".columns",
    h("nav.menu", { "aria-label": "Lists" }, button(`New ${game.list_word}`, () => newListDialog(game), { className: "primary" }),
      h("h3", "Yours"), links(false).length ? links(false) : h("p.help", "None yet."), h("h3", "Shipped"), links(true)),
    shown));
  await attempt(shown, () => showList(shown, game, chosen));
}
