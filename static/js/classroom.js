// Keeps a class's pages live on a patchy network, and keeps what a student typed until the server has it.

const RESEND_MS = 2000;
const poller = document.getElementById("poller");
const ballot = () => document.querySelector("[name=ballot]")?.value;
const answer = () => document.getElementById("answer");
let paused = false;
let resending;

function say(element, text) {
  if (element && element.textContent !== text) element.textContent = text;
}

function wake() {
  poller?.dispatchEvent(new Event("wake"));
}

const pause = document.getElementById("pause");
if (pause) pause.hidden = false;
pause?.addEventListener("click", () => {
  paused = !paused;
  pause.textContent = paused ? "Resume updates" : "Pause updates";
  wake();
});
addEventListener("online", wake);
document.addEventListener("visibilitychange", wake);

document.addEventListener("htmx:before:request", (event) => {
  if (event.target === poller && (paused || document.hidden)) event.preventDefault();
});

const isForOpenVote = ({ request }) => request.body?.get("ballot") === ballot();
const isForThisView = ({ request }) =>
  new URL(request.action, location).searchParams.get("seen") === document.getElementById("seen").value;

// A late answer must not redraw a page that has since moved on, or been paused.
document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  const isReceipt = ctx.text.includes('<hx-partial id="receipt"');
  const isLate = event.target === poller ? paused || !isForThisView(ctx) : isReceipt && !isForOpenVote(ctx);
  if (isLate) event.preventDefault();
});

document.addEventListener("htmx:finally:request", ({ target, detail: { ctx } }) => {
  if (target === poller && (paused || document.hidden)) return;
  const status = ctx.response?.status;
  // A Wi-Fi sign-in page also answers 200.
  const arrived = status === 204 || (status === 200 && (ctx.hx?.redirect || ctx.text?.includes("<hx-partial")));
  const refused = [400, 404].includes(status);
  say(document.getElementById("offline"), arrived ? "" : refused ? "Reload this page to carry on." : "Reconnecting…");
  if (target.matches("[data-resend]") && isForOpenVote(ctx) && !arrived) resend(target, refused);
});

function resend(form, refused) {
  const open = ballot();
  const advice = refused ? "Reload this page, then send it again." : "Trying again…";
  const message = Object.assign(document.createElement("p"), { className: "problem", textContent: `Not sent yet. ${advice}` });
  document.getElementById("receipt").replaceChildren(message);
  clearTimeout(resending);
  if (!refused) resending = setTimeout(() => ballot() === open && form.requestSubmit(), RESEND_MS);
}

// A draft outlives a reload, and a redraw of the page that leaves the same vote open.
function keepDraft() {
  if (ballot()) sessionStorage.setItem(ballot(), answer().value);
}

function restoreDraft() {
  const draft = ballot() && sessionStorage.getItem(ballot());
  if (draft && !answer().value) answer().value = draft;
}

addEventListener("input", ({ target }) => {
  if (target.matches("[data-fills]")) answer().value = `${target.value}%`;
  if (target.matches("[data-fills], #answer")) {
    keepDraft();
    target.form.querySelector(".sent")?.classList.add("outdated");
  }
});

addEventListener("click", ({ target }) => {
  if (ballot() && target.matches("[name=chosen]")) {
    answer().value = target.value;
    keepDraft();
  }
});

let shown;
function settle() {
  if (document.activeElement !== answer()) restoreDraft();
  const sent = document.querySelector(".sent:not(.outdated)");
  if (sent) document.querySelector("[data-fills]").value = sent.dataset.percent;
  // A new question may be below a long problem.
  if (ballot() && ballot() !== shown) document.querySelector(".ballot").scrollIntoView({ block: "nearest" });
  shown = ballot();
}
document.addEventListener("htmx:after:swap", settle);
settle();
