// "/" jumps to the search box.
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.closest("input, textarea, select")) {
    event.preventDefault();
    const box = document.querySelector("input[name=q]");
    box.focus();
    box.select();
  }
});
