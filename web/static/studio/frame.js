// The publisher's page. No script runs in it: this one listens from outside, and reports elements by the server's numbers.
import { Layer, wordsIn } from "./outlines.js";
import { showPictures } from "./pictures.js";

const WIDEST = 1400;
const LINE_BREAKS = "br, div, p, li, tr, h1, h2, h3, h4, h5, h6";
// Undoes what a page leaves to its scripts to undo.
const STYLE = `
  html, body { opacity: 1 !important; visibility: visible !important; overflow: visible !important; }
  * { cursor: pointer !important; user-select: text !important; animation: none !important; scroll-behavior: auto !important; }
  img[data-picture]:not([src]) { min-width: 2rem; min-height: 2rem; background: #8882; }
  img { opacity: 1 !important; }`;

export class Frame {
  #outlines = [];
  #found = new Map();

  // `aim()` gives the picked field's { hue, label }; `onPoint` gets { element, text, words, adds }.
  constructor(iframe, { aim, onPoint, onEscape, pictureAddress }) {
    Object.assign(this, { iframe, aim, onPoint, onEscape, pictureAddress });
    const isLoaded = iframe.contentDocument?.readyState === "complete" && iframe.contentDocument.URL !== "about:blank";
    if (isLoaded) this.#attach();
    else iframe.addEventListener("load", () => this.#attach(), { once: true });
  }

  // Each outline is { path, number, text, hue, weight }.
  outline(outlines) {
    this.#outlines = outlines;
    this.#draw();
  }

  reveal(number, takeFocus) {
    const element = this.#numbered(number) ?? this.page?.querySelector("[tabindex]");
    if (takeFocus) (element?.closest("[tabindex]") ?? element?.querySelector("[tabindex]"))?.focus({ preventScroll: true });
    const box = this.#numbered(number)?.getBoundingClientRect();
    const view = this.page?.defaultView;
    if (box && (box.top < 0 || box.bottom > view.innerHeight - 120)) view.scrollBy(0, box.top - view.innerHeight / 4);
  }

  setPlain(isPlain) {
    for (const style of this.styles ?? []) style.disabled = isPlain;
    this.#fit();
  }

  #attach() {
    const page = (this.page = this.iframe.contentDocument);
    if (!page?.body) return;
    this.elements = new Map([...page.querySelectorAll("[data-n]")].map((element) => [+element.dataset.n, element]));
    this.styles = [...page.querySelectorAll("style")];
    page.head.append(Object.assign(page.createElement("style"), { textContent: STYLE }));
    this.layer = new Layer(page);
    this.#listen(page);
    this.#clearOverlays();
    this.#fit();
    new ResizeObserver(() => this.#fit()).observe(this.iframe.parentElement);
    this.reveal(this.#outlines[0]?.number);
    const outlined = new Set(this.#outlines.map(({ number }) => this.#numbered(number)));
    const images = [...page.querySelectorAll("img[data-picture]")].sort((a, b) => outlined.has(b) - outlined.has(a));
    showPictures(images, (image) => this.pictureAddress(image.dataset.n));
    this.iframe.dataset.ready = "";
  }

  #listen(page) {
    for (const type of ["click", "auxclick", "dragstart"]) page.addEventListener(type, (event) => event.preventDefault());
    for (const link of page.querySelectorAll("a")) link.draggable = false;
    for (const type of ["load", "scroll"]) page.addEventListener(type, () => this.#drawSoon(), true);
    page.addEventListener("mousedown", (event) => {
      if (event.shiftKey) event.preventDefault(); // it adds a value, and so must not extend a selection
      page.getSelection().removeAllRanges();
      // A browser selects no text from within a link.
      this.held = event.target.closest("a[href]");
      this.held?.removeAttribute("href");
    });
    page.addEventListener("mouseup", (event) => {
      this.held?.setAttribute("href", "#");
      if (event.button === 0) this.#report(this.#selected() ?? this.#under(event), event);
    });
    page.addEventListener("mousemove", (event) => this.#aimAt(event.buttons ? null : this.#under(event)));
    page.documentElement.addEventListener("mouseleave", () => this.#aimAt(null));
    page.addEventListener("focusin", (event) => this.#aimAt({ element: event.target }));
    page.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.onEscape();
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.#report(this.#selected() ?? { element: event.target.closest("[data-n]") }, event);
    });
  }

  #report(point, event) {
    if (!point?.element || point.element.matches("html")) return;
    const { element, text } = point;
    this.page.getSelection().removeAllRanges();
    this.#aimAt(null);
    const words = (text ?? element.textContent).trim().replace(/\s+/g, " ");
    this.onPoint({ element: element.dataset.n, text, words, adds: event.shiftKey });
  }

  #selected() {
    const selection = this.page.getSelection();
    const range = selection.isCollapsed ? null : selection.getRangeAt(0);
    if (!range?.toString().trim()) return null;
    const holder = range.commonAncestorContainer;
    return { element: (holder.closest ? holder : holder.parentElement).closest("[data-n]"), text: range.toString() };
  }

  // Where an element holds several lines, or a label and its value, a click means the text under it.
  #under({ target, clientX, clientY }) {
    const element = target.closest?.("[data-n]");
    if (!element) return null;
    const node = this.page.caretPositionFromPoint?.(clientX, clientY)?.offsetNode;
    const isOwnText = node?.nodeType === Node.TEXT_NODE && node.parentElement === element && node.data.trim();
    const isMixed = element.querySelector(LINE_BREAKS) || /[:：]\s*$/.test(node?.previousSibling?.textContent ?? "");
    if (isOwnText && isMixed) return { element, text: node.data };
    return element.matches("html, body") ? null : { element };
  }

  #aimAt(point) {
    const { hue, label } = this.aim();
    const isSmall = point && point.element.textContent.length < 5000;
    const target = point && wordsIn(point.element, point.text ?? (isSmall ? point.element.textContent : ""));
    this.layer.aim(target && { target, hue }, label);
  }

  #numbered(number) {
    return this.elements?.get(number);
  }

  #target({ number, text }) {
    const key = `${number} ${text}`;
    if (!this.#found.has(key)) this.#found.set(key, this.#numbered(number) && wordsIn(this.#numbered(number), text));
    return this.#found.get(key);
  }

  #draw() {
    if (!this.layer) return;
    const placed = this.#outlines.map((outline) => ({ ...outline, target: this.#target(outline) }));
    // An ISBN that is read from a cover's address has no words on the page.
    this.layer.draw(placed.filter(({ target, path }) => target && !(path === "isbn" && target.localName === "img")));
  }

  #drawSoon() {
    cancelAnimationFrame(this.planned);
    this.planned = requestAnimationFrame(() => this.#draw());
  }

  // Cookie notices and the like cannot be dismissed without their scripts.
  #clearOverlays() {
    const view = this.page.defaultView;
    const floating = [...this.elements.values()].filter((element) => view.getComputedStyle(element).position === "fixed");
    for (const element of floating) {
      const holdsThePage = element.textContent.length > this.page.body.textContent.length / 2;
      element.style.setProperty(...(holdsThePage ? ["position", "static"] : ["display", "none"]), "important");
    }
  }

  // A page that was made for a wider window is shrunk to fit.
  #fit() {
    const { iframe, page } = this;
    if (!page?.defaultView) return;
    iframe.style.cssText = "";
    const needed = Math.min(page.documentElement.scrollWidth, WIDEST);
    const scale = Math.max(iframe.clientWidth / needed, 0.55);
    if (scale < 0.98) iframe.style.cssText = `width: ${100 / scale}%; height: ${100 / scale}%; scale: ${scale}`;
    this.#draw();
  }
}
