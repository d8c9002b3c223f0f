// Small conveniences for every page. Each has a plain form or link behind it.

for (const button of document.querySelectorAll("[data-copy]")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    document.getElementById(button.dataset.copy).select();
    // The clipboard API is missing over plain HTTP, as on a classroom's own network.
    const copied = document.execCommand("copy");
    button.focus();
    button.firstChild.textContent = copied ? "Copied" : "Copy it by hand";
  });
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (menu.contains(except)) continue;
    if (menu.contains(document.activeElement)) menu.firstElementChild.focus();
    menu.open = false;
  }
}
addEventListener("click", (event) => closeMenus(event.target));
addEventListener("focusin", (event) => closeMenus(event.target));
addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));

// The second click of a double click would act on what the first has deleted, or on the next page's button.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button[formaction], form.inline button")) event.preventDefault();
});

// Some browsers keep a page alive for Back, where it would show old numbers, or a forgotten device's work.
addEventListener("pageshow", (event) => event.persisted && location.reload());
