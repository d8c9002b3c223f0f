// Saves the boxes that changed, one request at a time, and keeps trying until the server has them.
// The tab's id and a sequence number let the server ignore a save that a later one overtook.

const PAUSE_MS = 40;
const SETTLED_MS = 900;
const TIMEOUT_MS = 20000;
const RETRY_MS = 2000;
// Browsers refuse a larger request from a page that is closing.
const PARTING_BYTES = 60000;

const form = document.querySelector("form[data-autosave]");
const tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
const baseInput = () => form.elements.namedItem("base");
const lineUnder = (box) => document.getElementById(`says.${box}`);
const valueOf = (box) => form.elements.namedItem(box).value;

// What this page knows to be stored, and for each unsaved box the number of its latest edit.
const known = JSON.parse(baseInput().value);
const unsaved = new Map();
const refused = new Set(baseInput().dataset.refused.split(" ").filter(Boolean));
// The boxes typed in since the page last spoke of them.
const unspoken = new Set();
let spokenResult = result();
let edits = 0;
let sequence = 0;
let failure = "";
let saving = null;
let timer, settledTimer;

function body() {
  const fields = new URLSearchParams({
    csrf_token: valueOf("csrf_token"),
    base: JSON.stringify(known),
    tab,
    sequence: ++sequence,
  });
  // Refused text goes along, so that its message stays and it is saved once there is room.
  for (const box of [...unsaved.keys(), ...refused]) fields.set(box, valueOf(box));
  return fields;
}

function post(fields, options) {
  return fetch(location.href, { method: "POST", headers: { "HX-Request": "true" }, body: fields, ...options });
}

async function saveOnce() {
  const sent = new Map([...refused].map((box) => [box, 0]).concat([...unsaved]));
  const fields = body();
  const response = await post(fields, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw response;
  const text = await response.text();
  // A Wi-Fi sign-in page also answers 200.
  if (!text.includes('<hx-partial id="stored"')) throw new Error("Not our answer");
  await htmx.swap({ text, sourceElement: form, target: form, swap: "none" });
  const turnedDown = baseInput().dataset.refused.split(" ");
  for (const [box, edit] of sent) {
    if (turnedDown.includes(box)) {
      refused.add(box);
    } else {
      refused.delete(box);
      known[box] = fields.get(box);
    }
    if (unsaved.get(box) === edit) unsaved.delete(box);
  }
  adoptOthersEdits(sent);
}

// A box that someone else changed takes their text, unless it is in use here.
function adoptOthersEdits(sent) {
  for (const [box, text] of Object.entries(JSON.parse(baseInput().value))) {
    const field = form.elements.namedItem(box);
    const inUse = sent.has(box) || unsaved.has(box) || refused.has(box) || field === document.activeElement;
    if (field && !inUse && text !== known[box]) field.value = known[box] = text;
  }
}

function explain(error) {
  if (error.status === 404) return "This worksheet was deleted, or your link to it was revoked. Copy anything you need.";
  if (error.status === 400) return "This browser’s cookie has changed. Copy what you typed, then reload the page.";
  if (error.status === 413) return "That is too much text to send. Shorten it.";
  return "The server can’t take it just now. Your text is kept here, and will be saved as soon as it can be.";
}

// Resolves once everything typed is saved, or an attempt has failed.
function flush() {
  clearTimeout(timer);
  saving ??= (async () => {
    try {
      while (unsaved.size) await saveOnce();
      failure = "";
    } catch (error) {
      failure = explain(error);
      if (![400, 404, 413].includes(error.status)) timer = setTimeout(flush, RETRY_MS);
    }
  })().then(() => {
    saving = null;
    show();
  });
  return saving;
}

function show() {
  const state = failure || refused.size ? "Not saved" : unsaved.size ? "Saving…" : "Saved";
  const clash = document.querySelector("#clashes .notice");
  const label = document.getElementById("save-state");
  label.textContent = label.dataset.state = clash && state === "Saved" ? "Choose a version" : state;
  const banner = document.getElementById("not-saved");
  const message = failure && `Not saved. ${failure}`;
  if (banner.textContent !== message) banner.textContent = message;
  for (const field of form.querySelectorAll(".box :is(input[type=text], textarea)")) {
    field.ariaInvalid = field.closest(".box").querySelector(".problem") ? "true" : null;
  }
  for (const link of form.querySelectorAll("#problems a")) {
    link.parentElement.classList.toggle("mended", !lineUnder(link.hash.slice(1)).querySelector(".problem"));
  }
  announce();
}

function result() {
  return document.querySelector("[data-result]")?.textContent.trim() ?? "";
}

// The page's one live region says one thing, after a pause: what is wrong, the new result, or the read-back.
function announce() {
  const region = document.getElementById("announcer");
  if (failure) {
    if (region.textContent !== `Not saved. ${failure}`) region.textContent = `Not saved. ${failure}`;
    return;
  }
  if (unsaved.size || !unspoken.size || form.classList.contains("typing")) return;
  const lines = [...unspoken].map(lineUnder);
  const problem = [...lines, ...form.querySelectorAll(".group-message")]
    .map((line) => line.querySelector(".problem"))
    .find((found) => found?.innerText);
  const text = problem ? told(problem) : (result() !== spokenResult && result()) || lines.at(-1).innerText;
  if (!problem) spokenResult = result();
  if (region.textContent !== text) region.textContent = text;
  // The message of a half-typed box waits until the focus leaves it.
  const waiting = form.querySelector(".box:has(.unfinished) :focus");
  unspoken.clear();
  if (waiting) unspoken.add(waiting.name);
}

function told(problem) {
  const box = problem.closest(".box");
  const label = box && !box.contains(document.activeElement) ? `${box.firstElementChild.textContent}: ` : "";
  return label + problem.firstChild.textContent.trim();
}

form.addEventListener("input", ({ target }) => {
  if (!(target.name in known)) return;
  unsaved.set(target.name, ++edits);
  unspoken.add(target.name);
  // Messages wait for a pause, so that "80" on the way to "80%" is not told off.
  form.classList.add("typing");
  clearTimeout(settledTimer);
  settledTimer = setTimeout(() => {
    form.classList.remove("typing");
    announce();
  }, SETTLED_MS);
  clearTimeout(timer);
  timer = setTimeout(flush, PAUSE_MS);
  show();
});

form.addEventListener("focusout", () => setTimeout(announce));

// Leaving by a button or a link waits for the save. If that fails, the page and its text stay.
let leaving = null;
async function afterSaving(event, leave) {
  event.preventDefault();
  leaving = leave;
  await flush();
  if (!unsaved.size && leaving === leave) leave();
}

addEventListener("submit", (event) => {
  const { target, submitter } = event;
  if (!unsaved.size) {
    baseInput().value = JSON.stringify(known);
    // The form carries refused text along, and the next page shows it again.
    if (target === form) refused.clear();
    return;
  }
  // The save may redraw the button, so a stand-in carries its name and value.
  const standIn = Object.assign(submitter.cloneNode(), { hidden: true, id: "" });
  afterSaving(event, () => {
    target.append(standIn);
    target.requestSubmit(standIn);
  });
});

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([href^='#'])");
  const plainClick = !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (link && plainClick && unsaved.size && !failure) {
    const { href } = link;
    afterSaving(event, () => location.assign(href));
  }
});

addEventListener("beforeunload", (event) => {
  const atRisk = unsaved.size && (failure || !navigator.onLine || String(body()).length > PARTING_BYTES);
  if (atRisk || refused.size) event.preventDefault();
});

// A closing tab, or a phone being locked, gets one request that outlives the page.
function sendParting() {
  if (unsaved.size) post(body(), { keepalive: true }).catch(() => {});
}
addEventListener("pagehide", sendParting);
document.addEventListener("visibilitychange", () => document.hidden && sendParting());
addEventListener("online", flush);

// Text typed before this script arrived has fired no event that it heard.
for (const field of form.querySelectorAll("input[type=text], textarea")) {
  if (field.value !== field.defaultValue) field.dispatchEvent(new Event("input", { bubbles: true }));
}
show();
