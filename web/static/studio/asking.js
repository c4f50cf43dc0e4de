// Discovery takes a few seconds, so the page says that it is at work.
const waiting = document.getElementById("waiting");

function show(isWaiting) {
  waiting.textContent = isWaiting ? waiting.dataset.text : "";
  for (const button of document.querySelectorAll(".doorway button")) button.ariaDisabled = isWaiting || null;
}

document.querySelector(".doorway").addEventListener("submit", (event) => {
  if (waiting.textContent) event.preventDefault();
  show(true);
});
addEventListener("pageshow", () => show(false));
