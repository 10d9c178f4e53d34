import { withProgress } from "../api.js";
import { attempt, button, capital, fill, h, labelled, panel, problems, select } from "../dom.js";
import { runStudy, showResult } from "../results.js";

export function listPickers(game, onChange) {
  const trouble = h("");
  const pickers = game.chosen_lists.map((chosen, side) => {
    const fitting = game.lists.filter((each) => each.argument === chosen || (each.side ?? side) === side);
    const choices = fitting.map((each) => [each.argument, each.name + (each.problems.length ? " (not legal)" : each.is_shipped ? "" : " (yours)")]);
    const onchange = (event) => attempt(trouble, async () => {
      await game.ask("seat", "PUT", { side, argument: event.target.value });
      game.chosen_lists[side] = event.target.value;
      onChange?.();
    });
    return labelled(game.sides ? `${game.sides[side]}'s ${game.list_word}` : `${capital(game.list_word)} ${side + 1}`, select(choices, chosen, { onchange }));
  });
  return [pickers, trouble];
}

function ruleControl(game, rule, onChange) {
  const [trouble, meaning] = [h(""), h("span.help")];
  const explain = (value) => {
    const means = rule.choices.find((each) => each.value === value)?.means;
    meaning.textContent = means ? `${capital(means)}.` : `The usual value is ${rule.default}.`;
  };
  const onchange = (event) => attempt(trouble, async () => {
    await game.ask("rule", "PUT", { name: rule.name, value: event.target.value });
    explain(event.target.value);
    onChange();
  });
  const choices = rule.choices.map(({ value }) => [value, value === rule.default && rule.is_open ? `${value} (our reading)` : value]);
  explain(rule.value);
  const control = choices.length ? select(choices, rule.value, { onchange }) : h("input", { value: rule.value, onchange });
  return h(".field", h("label", h("span.label", capital(rule.name.replaceAll("_", " "))), control), meaning, trouble);
}

async function showWholeGame(place, game) {
  const { running, kept } = await game.ask("results");
  const [job, latest] = [running.find((each) => each.title.startsWith("evenmatch meta")), kept.find((each) => each.study === "meta")];
  const start = () => runStudy(place, game, "meta", {}, { isBrief: true });
  if (job) return (await withProgress(place, job.number)) && showWholeGame(place, game);
  if (!latest) {
    const words = `Who wins when both sides bring their best ${game.list_word}s? It takes up to nine minutes, and you can use the other pages meanwhile.`;
    return fill(place, h(".row", button("Judge the whole game", start, { className: "primary" }), h("span.help", words)));
  }
  await showResult(place, game, latest.number, true);
  place.append(button("Judge it again", start));
}

export function overviewPage(page, game) {
  const [verdict, whole] = [h("", { "aria-live": "polite" }), h("")];
  const judge = () => runStudy(verdict, game, "verdict", {}, { reuse: true, isBrief: true });
  const rules = (isOpen) => game.rules.filter((each) => each.is_open === isOpen).map((each) => ruleControl(game, each, judge));
  const [open, others, hasLists] = [rules(true), rules(false), game.chosen_lists.length > 0];
  fill(page, h("h1", `Is ${game.title} fair?`), game.problems.length > 0 && problems(game.problems, "Your card table cannot be read"),
    h(".columns",
      h(".wide", hasLists && panel("The whole game", whole), panel(hasLists ? `These two ${game.list_word}s` : "The verdict", verdict)),
      h(".narrow",
        hasLists && panel("The match", listPickers(game, judge)),
        open.length > 0 && panel("Readings of the rules", h("p.help", "The rule book leaves these open. Choose the way that you play."), open),
        others.length > 0 && panel("", h("details", { open: !open.length }, h("summary", "Other rule options"), others)),
        h("p.help", `Your work is saved as you go, in ${game.folder}`))));
  judge();
  if (hasLists) attempt(whole, () => showWholeGame(whole, game));
}
