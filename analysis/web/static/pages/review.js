// Steps through a finished game, with the chance of winning and the moves that cost most.

import { button, fill, h, panel, percent } from "../dom.js";
import { aboutPiece, drawScene, eventList } from "./scene.js";

function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function curve(steps, shown) {
  const x = (step) => (100 * step) / Math.max(1, steps.length - 1);
  const points = steps.map(({ chance }, step) => `${x(step)},${100 * (1 - chance)}`).join(" ");
  return svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", class: "curve", role: "img", "aria-label": "Your chance of winning, move by move" },
    svg("line", { x1: 0, x2: 100, y1: 50, y2: 50, class: "even" }), svg("polyline", { points }), svg("line", { x1: x(shown), x2: x(shown), y1: 0, y2: 100 }));
}

export function showReview(place, game, state, { steps, mistakes, coach }, leave) {
  const [table, now, about] = [h(".wide.table"), h("", { "aria-live": "polite" }), h(".about")];
  const slider = h("input", { type: "range", min: 0, max: Math.max(0, steps.length - 1), value: 0, "aria-label": "Move", oninput: () => show(Number(slider.value)) });

  function show(wanted) {
    const step = Math.max(0, Math.min(steps.length - 1, wanted));
    const { view, choice, chance } = steps[step];
    const mistake = mistakes.find((each) => each.step === step);
    slider.value = step;
    fill(table, drawScene(game, state, view, { marks: (key) => [choice.source, choice.target].includes(key) && "picked", onLook: (piece) => fill(about, aboutPiece(piece)) }));
    fill(now, h("p.finding", `Move ${step + 1} of ${steps.length}: your chance was ${percent(chance)}.`), curve(steps, step),
      h("p", "You chose: ", h("strong", choice.text)), mistake && h("p", `The ${coach} bot would have chosen: `, h("strong", mistake.better.text)),
      h("ol.events", eventList(view.events, state.side)));
  }

  const costly = mistakes.map((each) => h("li", button(`Move ${each.step + 1}: ${steps[each.step].choice.text}`, () => show(each.step)),
    h("p.help", `It cost about ${each.loss}${each.is_clear ? "." : ", so it may have cost nothing."}`)));
  fill(place, h(".columns", table, h(".narrow",
    panel("", steps.length ? [h(".row", button("‹ Back", () => show(Number(slider.value) - 1)), button("Next ›", () => show(Number(slider.value) + 1)), slider), now] : h("p", "You had no choice to make."), button("Leave the review", leave)),
    panel("The moves that cost most", costly.length ? h("ul.plain", costly) : h("p", `No move of yours seems worse than the ${coach} bot's.`),
      h("p.help", `Each is played out many times by the ${coach} bot, with the hidden cards dealt at random.`)), about)));
  if (steps.length) show(0);
}
