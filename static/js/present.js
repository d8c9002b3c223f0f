// Slides change in place, since loading a page would leave full screen. Each is fetched only in its turn.

const { slides, last, number } = document.querySelector("[data-slides]").dataset;
const controls = [[document.querySelector("[data-back]"), -1], [document.querySelector("[data-forward]"), 1]];
const within = (place) => Math.min(Math.max(place, 1), last);
// Counted here, so that quick presses all count while a slide is on its way.
let wanted = Number(number);
let isOpening = wanted === 1;

async function show(place) {
  const url = `${slides}/${place}`;
  const response = await fetch(url).catch(() => null);
  const page = response?.ok && new DOMParser().parseFromString(await response.text(), "text/html");
  if (place !== wanted) return;
  // The link was revoked, the worksheet changed or the network failed: let the browser say which.
  if (!page || page.querySelector("[data-slides]")?.dataset.last !== last) return location.assign(url);
  for (const id of ["slide", "slide-number"]) document.getElementById(id).replaceChildren(...page.getElementById(id).childNodes);
  for (const [link, step] of controls) {
    link.href = `${slides}/${within(place + step)}`;
    link.ariaDisabled = within(place + step) === place;
  }
  history.replaceState(null, "", url);
}

for (const [link, step] of controls) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    // A browser fills the screen only at a key or a click, so the first step does it.
    if (isOpening && document.fullscreenEnabled && !document.fullscreenElement) document.documentElement.requestFullscreen();
    isOpening = false;
    if (within(wanted + step) !== wanted) show((wanted += step));
  });
}
