// Picking and marking. The server draws the whole page after each change, and its changed parts are swapped in.
import { askField, NEXT_PAGE } from "./chooser.js";
import { Frame } from "./frame.js";

const byId = (id) => document.getElementById(id);
const studio = byId("studio");
const address = (action) => `${studio.dataset.home}/${action}${byId("view").dataset.at}`;
const pictureAddress = (number) => address(`pictures/${number}`);
const chipOf = (path) => [...byId("fields").children].find((chip) => chip.dataset.field === path);
const outlinesOf = (row) => JSON.parse(row.dataset.outlines);
const hueOf = (element) => getComputedStyle(element ?? studio).getPropertyValue("--hue");

const REJECT_WIDTH = 60; // that column covers the table's right edge
const UNSEEN = ["link", "id"]; // their outlines would only lie on others

let frame = null;
let picked = null; // { path, label, row? }
let lastPath = null;
let hovered = null;
let queue = Promise.resolve();

function openFrame() {
  const iframe = byId("view").querySelector("iframe");
  const aim = () => ({ hue: hueOf(picked && chipOf(picked.path)), label: picked?.label });
  frame = iframe && new Frame(iframe, { outlines: outlines(), aim, onPoint, onEscape: release, pictureAddress });
  studio.querySelector(".panes").classList.toggle("alone", !iframe);
}

function outlines() {
  const hues = new Map([...byId("fields").children].map((chip) => [chip.dataset.field, hueOf(chip)]));
  const chosen = picked?.row ?? hovered;
  return [...studio.querySelectorAll("[data-outlines]")].flatMap((row) =>
    outlinesOf(row)
      .filter(([path]) => path === picked?.path || !UNSEEN.includes(path))
      .map(([path, number, text]) => {
        const isAside = picked && (picked.row ? row !== picked.row : path !== picked.path);
        return { path, number, text, hue: hues.get(path), weight: isAside ? "faint" : row === chosen ? "strong" : "" };
      }),
  );
}

function pick(field, byKeyboard) {
  picked = field;
  const chip = field && chipOf(field.path);
  const cell = [...(field?.row?.querySelectorAll("[data-field]") ?? [])].find((one) => one.dataset.field === field.path);
  for (const button of byId("fields").querySelectorAll("[aria-pressed]")) button.ariaPressed = button === chip;
  studio.querySelector(".current")?.classList.remove("current");
  cell?.classList.add("current");
  const prompt = byId("prompt");
  prompt.textContent = field ? prompt.dataset[cell ? "cell" : "field"].replace("{}", () => field.label) : "";
  prompt.hidden = byId("picked").hidden = !field;
  byId("advice").hidden = byId("history").hidden = !!field;
  byId("none").hidden = !cell || field.path.includes("/") || !!cell.querySelector(".blank") || !outlinesOf(field.row).length;
  byId("remove").hidden = !chip;
  frame?.outline(outlines());
  const row = field?.row ?? studio.querySelector("[data-outlines]");
  if (cell || (field && byKeyboard)) frame?.reveal(row && outlinesOf(row)[0]?.[1], byKeyboard);
}

function release() {
  (chipOf(picked?.path) ?? byId("add"))?.focus();
  pick(null);
}

function onPoint({ element, text, words, adds }) {
  function mark({ path }) {
    lastPath = path;
    const fields = { field: path, element, ...(text && { text }), ...(adds && { adds }) };
    send(address(path === NEXT_PAGE ? "paging" : "mark"), new URLSearchParams(fields));
  }
  if (picked) mark(picked);
  else if (adds && lastPath) mark({ path: lastPath });
  else askField(words, mark);
}

// One at a time and in order, as each change builds on the one before.
function send(url, body) {
  queue = queue.then(async () => {
    studio.ariaBusy = "true";
    try {
      const response = await fetch(url, body && { method: "POST", body });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      if (page.getElementById("studio")) swapIn(page);
      else if (response.redirected) location.assign(response.url);
      else complain(page.querySelector("main p")?.textContent ?? studio.dataset.offline);
    } catch {
      complain(studio.dataset.offline);
    } finally {
      studio.ariaBusy = null;
    }
  });
}

function complain(text) {
  pick(null);
  Object.assign(byId("advice"), { textContent: text, className: "trouble" });
}

function swapIn(page) {
  picked = null;
  const focused = document.activeElement.id;
  const { scrollTop, scrollLeft } = byId("rows");
  const isPlain = byId("plain")?.ariaPressed;
  const view = page.getElementById("view");
  for (const part of page.querySelectorAll("[data-part]")) byId(part.id).replaceWith(part);
  if (view.dataset.at === byId("view").dataset.at) {
    byId("rows").scrollTo(scrollLeft, scrollTop);
    if (isPlain) byId("plain").ariaPressed = isPlain;
  } else {
    byId("view").replaceWith(view);
    history.replaceState(null, "", studio.dataset.home + view.dataset.at);
    openFrame();
  }
  const fresh = byId("rows").querySelector(".fresh");
  if (fresh) {
    const beyond = fresh.getBoundingClientRect().right - byId("rows").getBoundingClientRect().right + REJECT_WIDTH;
    byId("rows").scrollLeft += Math.max(beyond, -byId("rows").scrollLeft);
  }
  if (focused) (byId(focused) ?? byId("rows")).focus({ preventScroll: true });
  pick(null);
}

const actions = {
  add: (event) => askField(null, (field) => setTimeout(pick, 0, field, !event.detail)),
  cancel: release,
  remove: () => send(address("remove"), new URLSearchParams({ field: picked.path })),
  none: () => send(address("none"), new URLSearchParams({ field: picked.path, element: outlinesOf(picked.row)[0][1] })),
  plain: ({ target }) => frame.setPlain((target.ariaPressed = target.ariaPressed !== "true")),
};

studio.addEventListener("click", (event) => {
  const control = event.target.closest("button, .tabs a");
  if (control?.href) {
    event.preventDefault();
    send(control.href);
  } else if (control?.dataset.field) {
    const path = control.dataset.field;
    const row = control.closest("[data-outlines]");
    const isAgain = picked?.path === path && picked.row === row;
    pick(isAgain ? null : { path, row, label: chipOf(path).dataset.label }, !event.detail);
  } else {
    actions[control?.id]?.(event);
  }
});

studio.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  if (!action?.startsWith(studio.dataset.home)) return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(form, submitter));
  if (form.id !== "save") send(action, body);
  else if (!submitter?.ariaDisabled) save(form.querySelector("button"), body);
});

function save(button, body) {
  button.ariaDisabled = "true";
  send(address("save"), body);
  queue.then(() => (button.ariaDisabled = null));
}

studio.addEventListener("mouseover", ({ target }) => {
  const row = target.closest("tr[data-outlines]");
  if (row === hovered) return;
  hovered = row;
  frame?.outline(outlines());
});
studio.addEventListener("keydown", ({ key }) => key === "Escape" && picked && release());

openFrame();
