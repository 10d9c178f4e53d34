// Chooses the page. An address is #/GAME/PAGE/ITEM, so a reload stays where it was.

import { ask } from "./api.js";
import { askPage } from "./pages/ask.js";
import { cardsPage } from "./pages/cards.js";
import { listsPage } from "./pages/lists.js";
import { overviewPage } from "./pages/overview.js";
import { playPage } from "./pages/play.js";
import { playtestsPage } from "./pages/playtests.js";
import { button, capital, fill, h, problems } from "./dom.js";

const PAGES = { overview: overviewPage, cards: cardsPage, lists: listsPage, ask: askPage, play: playPage, playtests: playtestsPage };
const [picker, navigation, main] = ["game", "pages", "page"].map((id) => document.getElementById(id));
let games;

async function show() {
  const page = h(".page", h("p.help", "Loading."));
  fill(main, page);
  try {
    games ??= await ask("games");
    const [, wanted, pageName, item] = location.hash.split("/").map(decodeURIComponent);
    const key = games.some((each) => each.key === wanted) ? wanted : games[0].key;
    const name = Object.hasOwn(PAGES, pageName) ? pageName : "overview";
    const link = (...parts) => `#/${[key, ...parts].map(encodeURIComponent).join("/")}`;
    fill(picker, games.map((each) => h("option", { value: each.key, selected: each.key === key }, each.title)));
    picker.onchange = () => (location.hash = `#/${encodeURIComponent(picker.value)}/${name}`);
    fill(navigation, Object.keys(PAGES).map((each) =>
      h("a", { href: link(each), "aria-current": each === name ? "page" : null, "data-focus": each }, capital(each))));
    const path = `games/${encodeURIComponent(key)}`;
    const game = { ...(await ask(path)), link, path, ask: (more, ...rest) => ask(`${path}/${more}`, ...rest), reload: show };
    document.title = `${capital(name)} · ${game.title} · evenmatch`;
    await PAGES[name](page, game, item);
  } catch (error) {
    if (!error.problems) throw error;
    fill(page, problems(error.problems, "This page cannot be shown"), button("Try again", show));
  }
}

addEventListener("hashchange", show);
show();
