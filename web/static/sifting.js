// Marks books and amends the shortlist without leaving the page. Without this script, the same forms load it again.
{
  const all = (selector) => [...document.querySelectorAll(selector)];
  const results = () => all(".result[id]");
  const selected = () => all(".result :checked");
  let sending = Promise.resolve();
  let unanswered = 0;

  const offerSelectAll = () => all("#bulk label").forEach((label) => (label.hidden = false));

  // The parts marked data-fresh are taken from the server's page, so that counts and paging stay right.
  const refresh = (page) => {
    const focused = document.activeElement;
    const part = focused.closest(".result, [data-fresh]");
    const place = results().indexOf(part);
    const ticked = selected().map((box) => box.value);
    for (const old of all("[data-fresh]")) old.replaceChildren(...(page.getElementById(old.id)?.childNodes ?? []));
    for (const box of all(".result [type=checkbox]")) box.checked = ticked.includes(box.value);
    offerSelectAll();
    if (focused.isConnected) return;
    const heir = document.getElementById(part.id) ?? results()[place] ?? results().at(-1);
    const key = focused.closest(".sifting") && focused.dataset.key;
    (key && heir?.id === part.id ? heir.querySelector(`[data-key=${key}]`) : heir)?.focus({ preventScroll: true });
  };

  const send = (form, button) => {
    const body = new URLSearchParams(new FormData(form, button));
    const action = form.action;
    if (form.id === "bulk") selected().forEach((box) => (box.checked = false));
    unanswered += 1;
    sending = sending.then(async () => {
      const reply = await fetch(action, { method: "POST", body, keepalive: true }).catch(() => null);
      const page = reply?.ok && new DOMParser().parseFromString(await reply.text(), "text/html");
      unanswered -= 1;
      if (!page) sendPlainly(action, body); // the page that comes back says what is wrong
      else if (!unanswered) refresh(page);
    });
  };

  const sendPlainly = (action, body) => {
    const form = Object.assign(document.createElement("form"), { action, method: "post" });
    for (const [name, value] of body) {
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    }
    document.body.appendChild(form).submit();
  };

  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-stay]")) return;
    event.preventDefault();
    send(event.target, event.submitter);
  });

  document.addEventListener("change", ({ target }) => {
    if (target.matches("[data-every]")) {
      for (const box of all(".result [type=checkbox]")) box.checked = target.checked;
    } else if (target.form?.matches("[data-autosave]") && target.form.reportValidity()) {
      // Another format is another book, so its line is drawn anew.
      if (target.name === "format") sending.then(() => target.form.submit());
      else send(target.form);
    }
  });

  // A click that ends an edit must not overtake its saving, or an order would lack the last change.
  document.addEventListener("click", (event) => {
    const leaving = event.target.closest(".desk a, .desk button:not(.save)");
    if (!leaving || !unanswered) return;
    event.preventDefault();
    sending.then(() => leaving.click());
  });

  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.closest("input:not([type=checkbox]), textarea, select");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !/^[jksdox]$/.test(event.key)) return;
    const current = event.target.closest(".result");
    const step = { j: 1, k: -1 }[event.key];
    if (step) return results()[current ? results().indexOf(current) + step : 0]?.focus();
    const inBulk = event.key !== "x" && selected().length;
    const scope = inBulk ? document.getElementById("bulk") : (current ?? document.getElementById("sifting"));
    if (!event.repeat) scope?.querySelector(`[data-key=${event.key}]`)?.click();
  });

  offerSelectAll();
}
