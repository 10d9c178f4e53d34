import { ask, withProgress } from "../api.js";
import { attempt, empty, fill, form, h, labelled, panel } from "../dom.js";
import { showResult } from "../results.js";

const MAIN_FIELDS = ["lists", "variant", "vary", "since", "minutes", "best_lists", "rules", "changes", "hand", "energy", "by", "index", "policy"];

function input(game, field) {
  if (field.form === "switch") {
    const box = h("input", { type: "checkbox" });
    return [h(".field", h("label.row", box, field.label), h("span.help", field.about)), () => box.checked];
  }
  const takesSeveral = ["texts", "assignments"].includes(field.form);
  const usual = { lists: game.chosen_lists.join("\n"), cards: "Your cards", rule: "Your readings", log: "playtests.csv" }[field.name] ?? field.usual;
  const box = h(takesSeveral ? "textarea" : "input", { placeholder: usual, ...(takesSeveral ? { rows: field.name === "lists" ? 2 : 1 } : {}) });
  const names = field.takes === "LIST" ? game.lists.map((each) => each.argument) : field.takes === "NAME" && takesSeveral ? game.policies : [];
  const add = (name) => (box.value = `${box.value.trim()}\n${name}`.trim());
  const chips = names.length > 0 && h(".row.chips", names.map((name) => h("button", { type: "button", onclick: () => add(name) }, name)));
  const value = () => (takesSeveral ? box.value.split("\n").map((each) => each.trim()).filter(Boolean) : box.value.trim());
  const help = (field.name === "policy" ? "Which bot plays: one for both sides, or one for each." : field.about.replace(" May repeat.", "")) + (takesSeveral ? " Give one on each line." : "");
  return [h("", labelled(field.label, box, help), chips), value];
}

function studyForm(game, study) {
  const [inputs, trouble] = [study.fields.map((field) => [field, ...input(game, field)]), h("")];
  const start = () => attempt(trouble, async () => {
    const given = inputs.map(([field, , value]) => [field.name, value()]).filter(([, value]) => value === true || value.length);
    const { job } = await game.ask(`studies/${study.name}`, "POST", Object.fromEntries(given));
    const place = h("");
    fill(trouble, place);
    const ended = await withProgress(place, job);
    if (ended) location.hash = game.link("ask", `result-${ended.outcome}`);
  });
  const shown = (isMain) => inputs.filter(([field]) => MAIN_FIELDS.includes(field.name) === isMain).map(([, element]) => element);
  return panel(study.question, form(start, shown(true),
    shown(false).length > 0 && h("details", h("summary", "More options"), h(".fields", shown(false))),
    h("p.help", "What you leave empty comes from your cards, your readings of the rules and the match on the Overview."),
    h("button.primary", "Run it")), trouble);
}

function history(game, { running, kept }) {
  const underWay = running.map((job) => {
    const place = h("");
    queueMicrotask(() => withProgress(place, job.number).then((ended) => ended && game.reload()));
    return h("li", h("code", job.title), place);
  });
  const made = (each) => new Date(each.made).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const entries = kept.map((each) => h("li", h("a", { href: game.link("ask", `result-${each.number}`) }, each.finding),
    h("p.help", `${each.study}, ${made(each)}${each.is_current ? "" : ". Your files have changed since"}`)));
  const onsearch = (event) => entries.forEach((each) => (each.hidden = !each.textContent.toLowerCase().includes(event.target.value.toLowerCase())));
  return [
    underWay.length > 0 && panel("Running", h("ul.plain", underWay)),
    panel("Your results", entries.length ? [h("input.search", { type: "search", placeholder: "Search the results", "aria-label": "Search the results", oninput: onsearch }), h("ul.plain", entries)]
      : empty("There is none yet. Choose a question, and its answer will be kept here.")),
  ];
}

export async function askPage(page, game, item) {
  const [studies, results] = await Promise.all([ask("studies"), game.ask("results")]);
  const [shown, study] = [h(".wide"), studies.find((each) => each.name === item)];
  const link = (each) => h("a", { href: game.link("ask", each.name), "aria-current": each === study ? "true" : null, title: each.question }, each.name.replace("_", "-"));
  fill(page, h("h1", "Ask"), h(".columns",
    h("nav.menu", { "aria-label": "Questions" }, h("a", { href: game.link("ask"), "aria-current": item ? null : "true" }, `Your results (${results.kept.length})`),
      [...Map.groupBy(studies, (each) => each.group)].map(([group, some]) => [h("h3", group), some.map(link)])),
    shown));
  if (study) return fill(shown, studyForm(game, study));
  if (!item?.startsWith("result-")) {
    const questions = studies.map((each) => h("li", h("a", { href: game.link("ask", each.name) }, each.question)));
    return fill(shown, history(game, results), panel("What you can ask", h("ul.plain", questions)));
  }
  const place = panel("");
  fill(shown, place);
  await attempt(place, () => showResult(place, game, Number(item.split("-")[1])));
}
