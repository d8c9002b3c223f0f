// Arrow keys and clickers press whatever the page marks as forward or back. F fills the screen.
{
  const WAYS = {
    ArrowRight: "forward", ArrowDown: "forward", PageDown: "forward", " ": "forward",
    ArrowLeft: "back", ArrowUp: "back", PageUp: "back",
    // A clicker's own "start the show" button sends F5.
    f: "full-screen", F: "full-screen", F5: "full-screen",
  };

  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || target.closest("input, select, textarea")) return;
    if (key === " " && target.closest("button:not([data-full-screen]), summary")) return;
    // Text too long for its slide scrolls, once it has the focus.
    const scrolls = target.matches(".slide-words") && target.scrollHeight > target.clientHeight;
    if (scrolls && (key === "ArrowDown" || key === "ArrowUp")) return;
    const way = key === " " && event.shiftKey ? "back" : WAYS[key];
    const control = way && document.querySelector(`[data-${way}]`);
    if (!control) return;
    event.preventDefault();
    if (!event.repeat) control.click();
  });

  for (const button of document.querySelectorAll("[data-full-screen]")) {
    button.hidden = !document.fullscreenEnabled;
    button.addEventListener("click", () => {
      if (document.fullscreenElement) document.exitFullscreen();
      else document.documentElement.requestFullscreen();
    });
  }
}
