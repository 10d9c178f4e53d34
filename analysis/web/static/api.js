// Talks to the server. Paths are relative, so each carries the token of the page's own address.

import { button, fill, h, problems } from "./dom.js";

const GONE = "The app is not running. Start it again and open its new address. Your saved work is in its folder.";

export async function ask(path, method = "GET", body = undefined) {
  const isJson = body !== undefined && !(body instanceof Blob);
  let response;
  try {
    const headers = isJson ? { "Content-Type": "application/json" } : {};
    response = await fetch(`api/${path}`, { method, headers, body: isJson ? JSON.stringify(body) : body });
  } catch {
    throw Object.assign(new Error(GONE), { problems: [GONE] });
  }
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  const found = answer.problems ?? ["This is a fault in evenmatch. Its terminal has the details."];
  throw Object.assign(new Error(found[0]), { ...answer, problems: found, isConflict: response.status === 409 });
}

export const query = (values) => `?${new URLSearchParams(values)}`;

// Gives the job once it has ended, or null once `isWanted` says that nobody is looking.
export async function follow(number, onChange, isWanted) {
  for (let wait = 40; isWanted(); wait = Math.min(400, wait * 1.3)) {
    const job = await ask(`jobs/${number}`);
    if (!isWanted()) break;
    onChange(job);
    if (job.state !== "running") return job;
    await new Promise((resume) => setTimeout(resume, wait));
  }
  return null;
}

// Shows a job's progress in `place`, and gives it if it ends well.
export async function withProgress(place, number) {
  const [bar, words] = [h("progress", { "aria-label": "Progress" }), h("p.help", "Starting.")];
  const cancel = button("Cancel", () => ask(`jobs/${number}/cancel`, "POST"));
  const shown = h(".busy", h(".row", bar, cancel), words);
  fill(place, shown);
  const show = (job) => {
    words.textContent = job.words;
    if (job.share === null) bar.removeAttribute("value");
    else bar.value = job.share;
  };
  const job = await follow(number, show, () => shown.parentNode === place && place.isConnected)
    .catch((error) => ({ state: "failed", problems: error.problems }));
  if (job?.state === "failed") fill(place, problems(job.problems));
  if (job?.state === "cancelled") fill(place, h("p.help", "It was cancelled."));
  return job?.state === "done" ? job : null;
}
