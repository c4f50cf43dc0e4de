// Asks which field is meant.
const dialog = document.getElementById("chooser");
const repeats = dialog.querySelector("details");
const other = document.getElementById("other");
const LONGEST_QUOTE = 60;

export const NEXT_PAGE = "/"; // stands where a field's name would

let answer = () => {};

function choose(name, label) {
  const group = repeats.open && name !== NEXT_PAGE && document.getElementById("group").value.trim();
  answer({ path: group ? `${group}/${name}` : name, label });
  dialog.close();
}

dialog.addEventListener("click", ({ target }) => {
  if (target.matches(".names button")) choose(target.value, target.textContent);
});
other.form.addEventListener("submit", (event) => {
  event.preventDefault();
  choose(other.value, other.value);
});

// Calls `then` with { path, label }, unless the question is dismissed. `words` are those that were clicked, if any.
export function askField(words, then) {
  const { what, whatPicture, add } = dialog.dataset;
  const quote = words?.length > LONGEST_QUOTE ? `${words.slice(0, LONGEST_QUOTE)}…` : words;
  dialog.querySelector("h2").textContent = quote ? what.replace("{}", () => quote) : quote === "" ? whatPicture : add;
  other.value = "";
  repeats.open = false;
  answer = then;
  dialog.showModal();
}
