// Builds elements. Text only ever becomes a text node, so users' text stays text.

export function h(selector, ...contents) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag || "div");
  made.classList.add(...classes);
  const isSettings = contents[0]?.constructor === Object;
  const settings = isSettings ? contents.shift() : {};
  fill(made, ...contents);
  for (const [name, value] of Object.entries(settings)) {
    if (name.includes("-") || name === "list") value == null || made.setAttribute(name, value);
    else if (value !== undefined) made[name] = value;
  }
  return made;
}

// Keeps the keyboard's place, if the element that had it comes back with the same data-focus.
export function fill(element, ...contents) {
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.focus;
  element.replaceChildren(...contents.flat(Infinity).filter((each) => each || each === 0));
  if (focused) element.querySelector(`[data-focus="${CSS.escape(focused)}"]`)?.focus();
  return element;
}

export const button = (text, onclick, settings = {}) => h("button", { type: "button", onclick, ...settings }, text);

export const labelled = (text, control, help) =>
  h(".field", h("label", h("span.label", text), control), help && h("span.help", help));

export function select(choices, value, settings = {}) {
  const options = choices.map((each) => (Array.isArray(each) ? each : [each, each]));
  const made = h("select", settings, options.map(([key, text]) => h("option", { value: key }, text)));
  if (options.some(([key]) => key === value)) made.value = value;
  return made;
}

export function form(onsubmit, ...contents) {
  return h("form", { onsubmit: (event) => (event.preventDefault(), onsubmit()) }, contents);
}

export function fileButton(text, onfile) {
  const onchange = () => input.files[0] && Promise.resolve(onfile(input.files[0])).finally(() => (input.value = ""));
  const input = h("input", { type: "file", hidden: true, accept: ".csv,.tsv,.txt,.xlsx,.xlsm,.ods", onchange });
  return [button(text, () => input.click()), input];
}

export function problems(texts, heading = "That did not work") {
  return h(".problems", { role: "alert" }, h("strong", `⚠ ${heading}`), h("ul", texts.slice(0, 12).map((each) => h("li", each))),
    texts.length > 12 && h("p", `There are ${texts.length - 12} more.`));
}

export const warnings = (texts) => texts?.length > 0 && h(".note", h("strong", "Note"), h("ul", texts.slice(0, 8).map((each) => h("li", each))));

export const empty = (text, ...more) => h(".empty", h("p", text), more);

export const panel = (title, ...contents) => h("section.panel", title && h("h2", title), contents);

export const capital = (text) => text[0].toUpperCase() + text.slice(1);

export const percent = (share) => `${Math.round(100 * share)}%`;

let noticeTimer;

export function notify(text) {
  const notice = document.getElementById("notice");
  notice.textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.textContent = ""), 5000);
}

// Runs a request, and shows in `place` why it failed.
export async function attempt(place, action) {
  try {
    fill(place);
    return await action();
  } catch (error) {
    if (!error.problems) throw error;
    fill(place, problems(error.problems));
  }
}

export function dialog(title, ...contents) {
  const made = h("dialog", { "aria-label": title, onclose: () => made.remove() },
    h(".row.spread", h("h2", title), button("Close", () => made.close())), contents);
  document.body.append(made);
  made.showModal();
  made.querySelector("input, textarea, select")?.focus();
  return made;
}
