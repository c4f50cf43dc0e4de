// The publisher's page. No script runs in it: this one listens from outside, and reports elements by the server's numbers.
import { Layer, wordsIn } from "./outlines.js";
import { showPictures } from "./pictures.js";
import { hearsEvents, listenInside, listenOutside } from "./pointing.js";

const WIDEST = 1400;
const ROOM = 80; // around a book that is scrolled into view
// Undoes what a page leaves to its scripts to undo.
const STYLE = `
  :where(html) { font-family: system-ui, sans-serif; }
  html, body { opacity: 1 !important; visibility: visible !important; overflow: visible !important; }
  * { cursor: pointer !important; user-select: text !important; animation: none !important; scroll-behavior: auto !important; }
  img[data-picture]:not([src]) { min-width: 2rem; min-height: 2rem; background: #8882; }
  img { opacity: 1 !important; }`;

export class Frame {
  #outlines = [];
  #found = new Map();

  // `aim()` gives the picked field's { hue, label }; `onPoint` gets { element, text, words, adds }.
  constructor(iframe, { outlines, aim, onPoint, onEscape, pictureAddress }) {
    Object.assign(this, { iframe, aim, onPoint, onEscape, pictureAddress });
    this.#outlines = outlines;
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
    if (!box) return;
    const view = this.page.defaultView;
    if (this.isDeaf) this.iframe.parentElement.scrollTo(0, box.top * this.scale - ROOM);
    else if (box.top < 0 || box.bottom > view.innerHeight - ROOM) view.scrollBy(0, box.top - ROOM);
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
    this.#listen();
    this.#clearOverlays();
    this.#fit();
    new ResizeObserver(() => this.#fit()).observe(this.iframe.parentElement);
    this.reveal(this.#outlines[0]?.number);
    const outlined = new Set(this.#outlines.map(({ number }) => this.#numbered(number)));
    const images = [...page.querySelectorAll("img[data-picture]")].sort((a, b) => outlined.has(b) - outlined.has(a));
    showPictures(images, (image) => this.pictureAddress(image.dataset.n), () => this.#soon(() => this.#fit()));
    this.iframe.dataset.ready = "";
  }

  #listen() {
    const { iframe, page, onEscape } = this;
    const handlers = { onEscape, onAim: (point) => this.#aimAt(point), onPoint: (...point) => this.#report(...point) };
    this.isDeaf = !hearsEvents(page);
    iframe.parentElement.classList.toggle("deaf", this.isDeaf);
    if (this.isDeaf) listenOutside(iframe, handlers);
    else listenInside(page, handlers);
    page.addEventListener("scroll", ({ target }) => target !== page && this.#soon(() => this.#draw()), true);
  }

  #report(point, adds) {
    if (!point) return;
    const { element, text } = point;
    this.#aimAt(null);
    this.onPoint({ element: element.dataset.n, text, words: (text ?? element.textContent).trim().replace(/\s+/g, " "), adds });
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

  #soon(work) {
    clearTimeout(this.planned);
    this.planned = setTimeout(work, 50);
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
    const scroller = this.isDeaf ? iframe.parentElement : page.scrollingElement;
    const { scrollTop } = scroller;
    iframe.style.cssText = "";
    const needed = Math.min(page.documentElement.scrollWidth, WIDEST);
    const scale = (this.scale = Math.max(iframe.clientWidth / needed, 0.55));
    if (scale < 0.98) iframe.style.cssText = `width: ${100 / scale}%; height: ${100 / scale}%; transform: scale(${scale})`;
    if (this.isDeaf) iframe.style.height = `${page.documentElement.scrollHeight}px`; // its holder scrolls instead
    scroller.scrollTop = scrollTop;
    this.#draw();
  }
}
