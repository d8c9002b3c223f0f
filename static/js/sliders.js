// Each slider writes into its box, and the server answers for the boxes. Without this, the boxes still work.

const form = document.querySelector(".tried");
const answer = document.getElementById("tried-answer");
const sliders = [...form.querySelectorAll("[data-scale]")];
const boxOf = (slider) => slider.nextElementSibling;
// Well inside the rate that the server allows one visitor.
const PAUSE_MS = 50;

const clamp = (x, least, most) => Math.min(Math.max(x, least), most);
const decibels = (ratio) => 10 * Math.log10(ratio);
const rounded = (x, digits = 2) => Number(x.toPrecision(digits));
const plain = (x, digits) => String(rounded(x, digits)).replace("+", "");

// Probabilities move in log-odds, which gives 0.1% and 99.9% as much room as they deserve.
const probability = {
  place: (p) => clamp(decibels(p / (1 - p)), -3000, 110),
  span: (place) => [Math.min(-30, place - 10), Math.max(30, place + 10)],
  usual: (p) => p > 0 && p < 1,
  text(place) {
    const less = 100 / (1 + 10 ** (Math.abs(place) / 10));
    return `${place < 0 ? plain(less) : rounded(100 - rounded(less), 15)}%`;
  },
};
const ratio = {
  place: (x) => clamp(decibels(x), -2980, 2980),
  span: (place) => [Math.min(-20, place - 10), Math.max(20, place + 10)],
  usual: (x) => x > 0,
  text: (place) => plain(10 ** (place / 10)),
};
const SCALES = {
  probability,
  share: probability,
  ratio,
  // Weights that were all below 1 would be read as probabilities.
  weight: { ...ratio, span: (place) => [Math.min(0, place), Math.max(30, place + 10)] },
  count: { place: (n) => n, span: (n) => [0, clamp(2 * n, 20, 1e6)], usual: () => true, text: String, step: 1 },
};

let values = {};
// The slider in use, and the values as they were when it was taken up.
let held = null;
let before = {};
let waiting = false;

function follow() {
  values = JSON.parse(answer.firstElementChild.dataset.values);
  const wrong = answer.querySelector("[data-box]")?.dataset.box;
  for (const slider of sliders) {
    const box = boxOf(slider);
    box.ariaInvalid = box.name === wrong;
    slider.ariaValueText = box.value;
    if (slider !== held && box.name in values) stand(slider, values[box.name]);
  }
}

function stand(slider, value) {
  const scale = SCALES[slider.dataset.scale];
  const place = scale.place(value);
  if (slider.hidden || (scale.usual(value) && (place < Number(slider.min) || place > Number(slider.max)))) {
    [slider.min, slider.max] = scale.span(scale.usual(value) ? place : 0);
    slider.step = scale.step ?? "any";
    slider.hidden = false;
  }
  slider.value = place;
}

function slide(slider) {
  if (slider !== held) [held, before] = [slider, values];
  const box = boxOf(slider);
  box.value = slider.ariaValueText = SCALES[slider.dataset.scale].text(slider.valueAsNumber);
  if (slider.dataset.scale === "share") makeRoom(box);
}

// The other priors keep their ratio, and take what this one leaves.
function makeRoom(moved) {
  const others = sliders.filter((slider) => slider.dataset.scale === "share").map(boxOf).filter((box) => box !== moved);
  const weights = others.map((box) => before[box.name] ?? 1);
  const total = weights.reduce((sum, weight) => sum + weight);
  const room = 100 - parseFloat(moved.value);
  const hasSlack = form.dataset.exhaustive === "false" && 100 * total <= room;
  others.forEach((box, index) => {
    if (/^\s*((the )?rest|remainder)\s*$/i.test(box.value)) return;
    const share = total ? weights[index] / total : 1 / others.length;
    if (!hasSlack) box.value = `${plain(room * share, others.length > 1 ? 3 : 12)}%`;
  });
}

function ask() {
  if (waiting) return;
  waiting = true;
  answer.dispatchEvent(new Event("tried"));
  const asked = String(new URLSearchParams(new FormData(form)));
  setTimeout(() => {
    waiting = false;
    if (asked !== String(new URLSearchParams(new FormData(form)))) ask();
  }, PAUSE_MS);
}

function fail() {
  const problem = Object.assign(document.createElement("p"), { className: "problem" });
  problem.textContent = "The answer for these numbers could not be fetched. Select Redraw to try again.";
  answer.firstElementChild.replaceChildren(problem);
}

form.addEventListener("input", ({ target }) => {
  if (target.dataset.scale) slide(target);
  else if (target.type === "text") held = null;
  ask();
});
answer.addEventListener("htmx:error", fail);
answer.addEventListener("htmx:response:error", fail);
new MutationObserver(follow).observe(answer, { childList: true });
follow();
