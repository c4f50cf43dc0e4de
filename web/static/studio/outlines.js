// Boxes drawn over the publisher's page, in a layer that its styles cannot reach.
const STYLE = `
  div { position: absolute; box-sizing: border-box; border: 1.5px solid var(--hue); border-radius: 4px;
        background: color-mix(in srgb, var(--hue) 9%, transparent); }
  .faint { opacity: .25; }
  .strong { border-width: 2.5px; background: color-mix(in srgb, var(--hue) 18%, transparent); }
  .aim { border: 2px dashed var(--hue); }
  span { position: absolute; left: -2px; bottom: calc(100% + 3px); padding: 1px 7px; border-radius: 4px;
         background: var(--hue); color: #fff; font: 600 12px/1.5 system-ui, sans-serif; white-space: nowrap; }`;
const MARGIN = 2;

export class Layer {
  constructor(page) {
    this.page = page;
    this.host = page.createElement("frontlist-layer");
    this.host.style.cssText = "all: initial; position: absolute; left: 0; top: 0; z-index: 2147483647; pointer-events: none";
    this.boxes = page.createElement("section");
    this.aimed = page.createElement("section");
    const style = Object.assign(page.createElement("style"), { textContent: STYLE });
    this.host.attachShadow({ mode: "open" }).append(style, this.boxes, this.aimed);
    page.documentElement.append(this.host);
  }

  // Each outline is { target, hue, weight }, where the target is an element or a range.
  draw(outlines) {
    const origin = this.host.getBoundingClientRect();
    this.boxes.replaceChildren(...outlines.flatMap((outline) => this.#box(outline, origin)));
  }

  aim(outline, label) {
    const boxes = outline ? this.#box({ ...outline, weight: "aim" }, this.host.getBoundingClientRect()) : [];
    if (label) boxes[0]?.append(Object.assign(this.page.createElement("span"), { textContent: label }));
    this.aimed.replaceChildren(...boxes);
  }

  #box({ target, hue, weight }, origin) {
    // Words that run on to a second line get a box for each, so that what stands before them stays outside.
    const lines = [...target.getClientRects()];
    const isOneText = target.startContainer && target.startContainer === target.endContainer;
    const areas = isOneText && lines.length === 2 ? lines : [target.getBoundingClientRect()];
    return areas.filter((area) => area.width && area.height).map(({ left, top, width, height }) => {
      const box = Object.assign(this.page.createElement("div"), { className: weight });
      box.style.cssText = `--hue: ${hue}; left: ${left - origin.left - MARGIN}px; top: ${top - origin.top - 1}px;
        width: ${width + 2 * MARGIN}px; height: ${height + 2}px; ${target.localName === "img" ? "background: none" : ""}`;
      return box;
    });
  }
}

// The range in which these words stand in the element, whatever the white space; or else the element.
export function wordsIn(element, words) {
  const wanted = words?.replace(/\s/g, "");
  if (!wanted) return element;
  const walker = element.ownerDocument.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const places = [];
  let text = "";
  while (walker.nextNode() && text.length < 20_000) {
    const node = walker.currentNode;
    for (const sign of node.data.matchAll(/\S/g)) {
      text += sign[0];
      places.push([node, sign.index]);
    }
  }
  const start = text.indexOf(wanted);
  if (start < 0) return element;
  const range = element.ownerDocument.createRange();
  const [last, offset] = places[start + wanted.length - 1];
  range.setStart(...places[start]);
  range.setEnd(last, offset + 1);
  return range;
}
