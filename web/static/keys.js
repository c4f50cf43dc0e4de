// "/" jumps to the search box. Escape, or a click elsewhere, closes an open menu.
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.closest("input, textarea, select")) {
    event.preventDefault();
    const box = document.querySelector("input[name=q]");
    box?.focus();
    box?.select();
  } else if (event.key === "Escape") {
    const opener = document.querySelector(".tools[open] summary");
    opener?.click();
    opener?.focus();
  }
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest(".tools")) document.querySelector(".tools[open]")?.removeAttribute("open");
});
