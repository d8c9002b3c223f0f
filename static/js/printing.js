// Without this, the browser's own Print does the same.
const button = document.getElementById("print");
button.hidden = false;
button.addEventListener("click", () => print());
