// What the pointer and the keyboard point at in the publisher's page: { element, text }, where text is a part of it.
const LINE_BREAKS = "br, div, p, li, tr, h1, h2, h3, h4, h5, h6";

// Safari runs no listener in a frame that may not run scripts, not even ours.
export function hearsEvents(page) {
  let isHeard = false;
  page.addEventListener("probe", () => (isHeard = true));
  page.dispatchEvent(new Event("probe"));
  return isHeard;
}

export function listenInside(page, { onAim, onPoint, onEscape }) {
  const selection = page.getSelection();
  let link = null;
  function report(point, event) {
    const selected = selection.isCollapsed ? null : pointOf(selection.getRangeAt(0));
    selection.removeAllRanges();
    onPoint(selected ?? point, event.shiftKey);
  }
  for (const type of ["click", "auxclick", "dragstart"]) page.addEventListener(type, (event) => event.preventDefault());
  page.addEventListener("mousedown", (event) => {
    if (event.shiftKey) event.preventDefault(); // it adds a value, and so must not extend a selection
    link = event.target.closest("a[href]");
    link?.removeAttribute("href"); // a browser selects no text from within a link
  });
  page.addEventListener("mouseup", (event) => {
    link?.setAttribute("href", "#");
    if (event.button === 0) report(pointAt(page, event.clientX, event.clientY), event);
  });
  page.addEventListener("mousemove", (event) => onAim(event.buttons ? null : pointAt(page, event.clientX, event.clientY)));
  page.documentElement.addEventListener("mouseleave", () => onAim(null));
  page.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && onAim({ element: target }));
  page.addEventListener("keydown", (event) => {
    if (event.key === "Escape") onEscape();
    if (event.key !== "Enter") return;
    event.preventDefault();
    report(event.target === page.body ? null : { element: event.target }, event);
  });
}

// The frame lets the pointer through to its holder, which works out what lies under it.
export function listenOutside(iframe, { onAim, onPoint }) {
  const page = iframe.contentDocument;
  const holder = iframe.parentElement;
  let start = null;
  function pointed({ clientX, clientY, buttons, type }) {
    const box = iframe.getBoundingClientRect();
    const scale = box.width / iframe.offsetWidth;
    const [x, y] = [(clientX - box.left) / scale, (clientY - box.top) / scale];
    const caret = caretAt(page, x, y);
    if (type === "mousedown") start = caret;
    if (!(start && caret && (buttons || type === "mouseup"))) return pointAt(page, x, y);
    const [from, to] = start.compareBoundaryPoints(Range.START_TO_START, caret) < 0 ? [start, caret] : [caret, start];
    const range = from.cloneRange();
    range.setEnd(to.startContainer, to.startOffset);
    return pointOf(range) ?? pointAt(page, x, y);
  }
  for (const type of ["mousedown", "mousemove"]) holder.addEventListener(type, (event) => onAim(pointed(event)));
  holder.addEventListener("mouseleave", () => onAim((start = null)));
  holder.addEventListener("mouseup", (event) => {
    if (event.button === 0 && event.offsetX < holder.clientWidth) onPoint(pointed(event), event.shiftKey);
  });
}

function pointOf(range) {
  const text = range.toString();
  const holder = range.commonAncestorContainer;
  const element = (holder.nodeType === Node.TEXT_NODE ? holder.parentElement : holder).closest("[data-n]");
  return text.trim() && element ? { element, text } : null;
}

// Where an element holds several lines, or a label and its value, a click means the text under it.
function pointAt(page, x, y) {
  const element = page.elementFromPoint(x, y)?.closest("[data-n]");
  if (!element) return null;
  const node = caretAt(page, x, y)?.startContainer;
  const isOwnText = node?.nodeType === Node.TEXT_NODE && node.parentElement === element && node.data.trim();
  const isMixed = element.querySelector(LINE_BREAKS) || /[:：]\s*$/.test(node?.previousSibling?.textContent ?? "");
  if (isOwnText && isMixed) return { element, text: node.data };
  return element.matches("html, body") ? null : { element };
}

function caretAt(page, x, y) {
  if (page.caretRangeFromPoint) return page.caretRangeFromPoint(x, y);
  const position = page.caretPositionFromPoint(x, y);
  if (position?.offsetNode.nodeType !== Node.TEXT_NODE) return null;
  const range = page.createRange();
  range.setStart(position.offsetNode, position.offset);
  range.collapse(true);
  return range;
}
