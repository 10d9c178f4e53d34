import { withProgress } from "../api.js";
import { attempt, button, capital, fill, form, h, labelled, panel, percent, problems, select } from "../dom.js";
import { listPickers } from "./overview.js";
import { showReview } from "./review.js";
import { aboutPiece, drawScene, eventList } from "./scene.js";

const MOST_BUTTONS = 14;

function showStart(place, game, goBack) {
  const names = game.sides ?? [1, 2].map((number) => `${capital(game.list_word)} ${number}`);
  const [side, opponent, trouble] = [select(names.map((name, number) => [String(number), name]), "0"), select(game.policies, game.policies[0]), h("")];
  const start = () => attempt(trouble, async () => {
    const { job } = await game.ask("play", "POST", { side: Number(side.value), opponent: opponent.value });
    const ended = await withProgress(trouble, job);
    if (ended) showGame(place, game, ended.outcome);
  });
  fill(place, panel("A new game", h("p.help", "Play a game yourself, to check that the bots play the game that you mean. It uses your cards and your readings of the rules."),
    form(start, h(".row.ends", listPickers(game), labelled("You play", side), labelled("Against", opponent), h("button.primary", "Start"), goBack && button("Back to the game", goBack))), trouble));
}

function showGame(place, game, first) {
  const [table, choices, trouble, advice, log] = [h(".wide.table"), h(""), h(""), h("", { "aria-live": "polite" }), h("ol.events", { tabIndex: 0, "aria-label": "What happened" })];
  const about = h(".about", h("p.help", "Point at a card to read it."));
  let [state, source, target, hinted, isBusy] = [first, "", "", null, false];
  const numbered = () => state.actions.map((action, index) => ({ ...action, index }));

  async function play({ index }) {
    if (isBusy) return;
    isBusy = choices.ariaBusy = true;
    try {
      state = await game.ask("play/move", "POST", { number: state.number, step: state.step, index });
      [source, target, hinted] = ["", "", null];
      fill(trouble), fill(advice), draw();
      if (!place.contains(document.activeElement)) (choices.querySelector("button") ?? table.querySelector("[data-mark]"))?.focus({ preventScroll: true });
    } catch (error) {
      fill(trouble, problems(error.problems), button("Reload", game.reload));
    }
    isBusy = choices.ariaBusy = false;
  }

  function pick(key) {
    const aimed = numbered().filter((each) => each.target === key && each.source === source);
    if (aimed.length === 1) return play(aimed[0]);
    if (aimed.length) target = key;
    else [source, target] = [key !== source && state.actions.some((each) => each.source === key) ? key : "", ""];
    draw();
  }

  function marks(key) {
    if (key === source || key === target) return "picked";
    if (state.actions.some((each) => each.target === key && each.source === source)) return "target";
    return !source && state.actions.some((each) => each.source === key) ? "source" : null;
  }

  const hint = () => attempt(advice, async () => {
    const { index, chance, coach } = await game.ask("play/hint");
    [hinted, source, target] = [index, state.actions[index].source, ""];
    fill(advice, h("p.good", `The ${coach} bot would choose: ${state.actions[index].text}. As a rough guess, it puts your chance at ${percent(chance)}.`));
    draw();
  });

  const review = () => attempt(trouble, async () => {
    const ended = await withProgress(trouble, (await game.ask("play/review", "POST")).job);
    if (ended) showReview(place, game, state, ended.outcome, () => showGame(place, game, state));
  });

  const addToLog = () => attempt(trouble, async () => ((state = await game.ask("play/log", "POST")), draw()));

  function drawChoices() {
    if (state.over) {
      return fill(choices, h("p.finding", `${state.has_won ? "You won. " : ""}${state.view.question}`), h(".actions",
        button("Review the game", review, { className: "primary" }),
        state.is_logged ? h("p.good", "✓ It is in the ", h("a", { href: game.link("playtests") }, "playtest log"), ".") : button("Add it to the playtest log", addToLog)));
    }
    const fitting = numbered().filter((each) => each.source === source && (!target || each.target === target));
    const offer = (each) => button(each.index === hinted ? `★ ${each.text}` : each.text, () => play(each));
    const [near, far] = [fitting.slice(0, MOST_BUTTONS), numbered().filter((each) => !fitting.slice(0, MOST_BUTTONS).some(({ index }) => index === each.index))];
    const canPick = !source && state.actions.some((each) => each.source);
    fill(choices, h("p.finding", { "aria-live": "polite" }, `${state.view.turn ? `Turn ${state.view.turn}. ` : ""}${state.view.question}`),
      canPick && h("p.help", "Click a piece with a dashed outline, and then where it should go or what it should hit."),
      h(".actions", near.map(offer)), far.length > 0 && h("details", h("summary", `${far.length} other ${far.length > 1 ? "actions" : "action"}`), h(".actions", far.map(offer))),
      h("p", button("Hint", hint, { "data-focus": "hint" })));
  }

  function draw() {
    fill(table, drawScene(game, state, state.view, { marks, onPick: pick, onLook: (piece) => fill(about, aboutPiece(piece)) }));
    drawChoices();
    fill(log, eventList(state.earlier, state.side), eventList(state.view.events, state.side, true));
    log.scrollTop = log.scrollHeight;
  }

  const again = button("New game", () => showStart(place, game, () => showGame(place, game, state)));
  fill(place, h(".columns", table, h(".narrow", panel("", choices, advice, trouble), panel("What happened", log), about,
    h(".row.spread", h("span.help", `You play ${state.sides[state.side]}, against the ${state.opponent} bot.`), again))));
  draw();
}

export async function playPage(page, game) {
  const place = h("");
  fill(page, h("h1.unseen", "Play"), place);
  const ended = await withProgress(place, (await game.ask("play/resume", "POST")).job);
  if (ended?.outcome) showGame(place, game, ended.outcome);
  else if (ended) showStart(place, game);
  else place.append(button("Start a new game", () => showStart(place, game)));
}
