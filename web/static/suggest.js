// Suggestions under the search box, as it is typed in.
{
  const PAUSE_MILLISECONDS = 80;
  const box = document.querySelector("form.search input[name=q]");
  const list = document.getElementById("suggestions");
  let timer;

  const chosen = () => list.querySelector("[aria-selected=true]");

  const choose = (option) => {
    for (const each of list.children) each.ariaSelected = each === option;
    if (option) box.setAttribute("aria-activedescendant", option.id);
    else box.removeAttribute("aria-activedescendant");
  };

  const show = (suggestions) => {
    list.replaceChildren(
      ...suggestions.map(({ text, kind, query }, position) => {
        const option = Object.assign(document.createElement("li"), { id: `suggestion-${position}`, role: "option" });
        option.append(text, Object.assign(document.createElement("small"), { textContent: kind }));
        option.dataset.query = query;
        return option;
      }),
    );
    list.hidden = !suggestions.length;
    choose(null);
  };

  const close = () => {
    clearTimeout(timer);
    timer = null;
    show([]);
  };

  const ask = async () => {
    const asked = timer;
    const reply = await fetch(`/suggest?${new URLSearchParams({ q: box.value })}`).catch(() => null);
    const suggestions = reply?.ok ? await reply.json() : [];
    if (asked === timer) show(suggestions); // or else it has been typed in since
  };

  const searchFor = (option) => {
    box.value = option.dataset.query;
    box.form.requestSubmit();
  };

  if (box) {
    box.ariaAutoComplete = "list";
    box.setAttribute("aria-controls", list.id);
    box.addEventListener("blur", close);
    box.addEventListener("input", () => {
      clearTimeout(timer);
      choose(null);
      timer = setTimeout(ask, PAUSE_MILLISECONDS);
    });
    box.addEventListener("keydown", (event) => {
      if (list.hidden || event.isComposing) return; // an input method has its own use for these keys
      if (event.key === "ArrowDown") choose(chosen() ? chosen().nextElementSibling : list.firstElementChild);
      else if (event.key === "ArrowUp") choose(chosen() ? chosen().previousElementSibling : list.lastElementChild);
      else if (event.key === "Escape") close();
      else if (event.key === "Enter" && chosen()) searchFor(chosen());
      else return;
      event.preventDefault();
    });
    list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus in the box
    list.addEventListener("click", ({ target }) => target.closest("li") && searchFor(target.closest("li")));
  }
}
