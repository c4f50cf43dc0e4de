// Keeps each [data-live] part of the page as the server now has it: often while a crawl runs, otherwise seldom.
const shown = new Map([...document.querySelectorAll("[data-live]")].map((part) => [part.id, part.innerHTML]));

async function refresh() {
  const reply = await fetch(location.href);
  if (!reply.ok) return;
  const fresh = new DOMParser().parseFromString(await reply.text(), "text/html");
  const focused = document.activeElement.id;
  for (const [id, html] of shown) {
    const part = fresh.getElementById(id);
    if (!part || part.innerHTML === html) continue;
    shown.set(id, part.innerHTML);
    document.getElementById(id).replaceChildren(...part.childNodes);
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

function later() {
  const wait = document.querySelector("[data-busy]") ? 700 : 10_000;
  setTimeout(() => (document.hidden ? later() : refresh().then(later, later)), wait);
}
later();
