/* exported BoardView, byId, element, embeddedData, offerThemes */
"use strict";

/**
 * A move, and the groups of the picture that it gives a class to.
 * @typedef {object} Step
 * @property {number} move
 * @property {number} by
 * @property {string} name
 * @property {[string, string][]} paint
 * @property {string | null} token
 * @property {[number, number]} [at] On a board, where its point lies.
 */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new TypeError(`the page has no ${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} text
 * @param {string} className
 */
function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function embeddedData() {
  return JSON.parse(byId("data", HTMLScriptElement).text);
}

function offerThemes() {
  byId("theme", HTMLButtonElement).addEventListener("click", () => {
    const root = document.documentElement.dataset;
    const now = root.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
    root.theme = now === "dark" ? "light" : "dark";
  });
}

/** A live picture that can be painted, panned and zoomed. */
class BoardView {
  /** A game that would be drawn below the first scale starts at the second instead, with its beginning in sight. */
  static LABELLED = [0.77, 0.85];
  static UNLABELLED = [0.25, 0.6];

  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.stage = stage;
    this.whole = new DOMRect();
    this.camera = { x: 0, y: 0, scale: 1 };
    /** @type {Map<string, SVGGElement[]>} */
    this.groups = new Map();
    /** @type {[Element, string][]} */
    this.painted = [];
    /** @type {Set<string>} */
    this.provided = new Set();
    /** @type {Map<number, PointerEvent>} */
    this.pointers = new Map();
    this.dragged = 0;
    this.listen();
  }

  /** @param {string} [svg] Markup from the library, which has escaped every name. */
  load(svg) {
    if (svg) {
      this.stage.querySelector("svg")?.remove();
      this.stage.insertAdjacentHTML("afterbegin", svg);
    }
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    this.whole = new DOMRect(x, y, width, height);
    this.groups = new Map();
    this.provided = new Set();
    for (const group of this.svg.querySelectorAll("g")) {
      const id = group.dataset.id;
      if (id) this.groups.set(id, [...(this.groups.get(id) ?? []), group]);
    }
    this.fit(this.svg.querySelector(".vertex .label") ? BoardView.LABELLED : BoardView.UNLABELLED);
    this.reveal(this.groupOf(undefined));
  }

  get svg() {
    return /** @type {SVGSVGElement} */ (this.stage.querySelector("svg"));
  }

  /** @param {Step} step A board has too many points to draw them all, so its point gets copies of the spare groups. */
  provide({ at, name, paint: [[id]] }) {
    if (!at || this.provided.has(id)) return;
    this.provided.add(id);
    for (const spare of this.groups.get("spare") ?? []) {
      const copy = /** @type {SVGGElement} */ (spare.cloneNode(true));
      copy.dataset.id = id;
      copy.setAttribute("transform", `translate(${at.join(" ")})`);
      copy.prepend(Object.assign(document.createElementNS(copy.namespaceURI, "title"), { textContent: name }));
      spare.before(copy);
      this.groups.set(id, [...(this.groups.get(id) ?? []), copy]);
    }
  }

  /**
   * Shows these moves and marks, and no others.
   * @param {Step[]} steps
   * @param {[string, string][]} marks
   */
  paint(steps, marks = []) {
    for (const [group, name] of this.painted) group.classList.remove(name);
    const last = steps.at(-1);
    const token = last?.token ?? this.svg.querySelector(".start")?.getAttribute("data-id");
    steps.forEach((step) => this.provide(step));
    // A captured stone's point may be played again, so only a group's latest paint counts.
    const all = [...new Map(steps.flatMap((step) => step.paint)), ...marks];
    if (token) all.push([token, "token"]);
    if (last) all.push([last.paint[0][0], "last"]);
    this.painted = all.flatMap(([id, name]) =>
      (this.groups.get(id) ?? []).map((group) => /** @type {[Element, string]} */ ([group, name])),
    );
    for (const [group, name] of this.painted) group.classList.add(name);
  }

  /** @param {number[]} scales */
  fit([least, instead] = [0, 0]) {
    const { whole, stage } = this;
    const fitting = Math.min(stage.clientWidth / whole.width, stage.clientHeight / whole.height, 1.7);
    const scale = fitting < least ? instead : fitting;
    const x = whole.x + Math.min(whole.width, stage.clientWidth / scale) / 2;
    const y = whole.y + Math.min(whole.height, stage.clientHeight / scale) / 2;
    this.look(x, y, scale);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} scale
   */
  look(x, y, scale) {
    const { whole, stage } = this;
    if (!stage.clientWidth || !scale || !this.svg) return;
    x = Math.min(Math.max(x, whole.left), whole.right);
    y = Math.min(Math.max(y, whole.top), whole.bottom);
    this.camera = { x, y, scale };
    const [width, height] = [stage.clientWidth / scale, stage.clientHeight / scale];
    this.svg.setAttribute("viewBox", `${x - width / 2} ${y - height / 2} ${width} ${height}`);
  }

  /**
   * By pixels of the screen.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    const { x, y, scale } = this.camera;
    this.look(x + right / scale, y + down / scale, scale);
  }

  /**
   * @param {number} factor
   * @param {{clientX: number, clientY: number}} [fixed] The point that stays where it is.
   */
  zoom(factor, fixed) {
    const { x, y, scale } = this.camera;
    const box = this.stage.getBoundingClientRect();
    const next = Math.min(Math.max(scale * factor, 0.01), 6);
    const shift = fixed ? 1 / scale - 1 / next : 0;
    const right = (fixed?.clientX ?? 0) - box.x - box.width / 2;
    const down = (fixed?.clientY ?? 0) - box.y - box.height / 2;
    this.look(x + right * shift, y + down * shift, next);
  }

  /** @param {Step | undefined} step Without one, it gives the place where play begins. */
  groupOf(step) {
    if (step) return this.groups.get(step.token ?? step.paint[0][0])?.[0];
    const beginnings = [".start", ".prey", ".vertex[data-id=v0]", ".vertex[data-id^=v]"];
    return beginnings.map((selector) => this.svg.querySelector(selector)).find(Boolean);
  }

  /** @param {Element | null | undefined} part If it is not wholly in sight, it is brought to the middle. */
  reveal(part) {
    if (!part) return;
    const [box, frame] = [part.getBoundingClientRect(), this.stage.getBoundingClientRect()];
    const right = box.left < frame.left || box.right > frame.right ? box.x + box.width / 2 - frame.x - frame.width / 2 : 0;
    const down = box.top < frame.top || box.bottom > frame.bottom ? box.y + box.height / 2 - frame.y - frame.height / 2 : 0;
    this.pan(right, down);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const before = this.pointers.get(event.pointerId);
    if (!before) return;
    this.pointers.set(event.pointerId, event);
    const other = [...this.pointers.values()].find((pointer) => pointer !== event);
    /** @type {(a: PointerEvent, b: PointerEvent) => number} */
    const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    this.dragged += distance(before, event);
    if (other) this.zoom(distance(event, other) / (distance(before, other) || 1), other);
    else if (this.wasDragged) this.pan(before.clientX - event.clientX, before.clientY - event.clientY);
  }

  get wasDragged() {
    return this.dragged > 6;
  }

  listen() {
    const { stage } = this;
    const buttons = element("div", "", "zoom");
    /** @type {[string, string, () => void][]} */
    const actions = [
      ["+", "Zoom in", () => this.zoom(1.3)],
      ["−", "Zoom out", () => this.zoom(1 / 1.3)],
      ["Fit", "Show the whole game", () => this.fit()],
    ];
    for (const [text, ariaLabel, onclick] of actions) {
      buttons.append(Object.assign(element("button", text), { ariaLabel, onclick }));
    }
    stage.append(buttons);
    stage.addEventListener("wheel", (event) => {
      // Where the page itself scrolls, the wheel is left to it.
      if (!event.ctrlKey && document.documentElement.scrollHeight > innerHeight) return;
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 400), event);
    });
    stage.addEventListener("pointerdown", (event) => {
      this.pointers.set(event.pointerId, event);
      this.dragged = 0;
    });
    addEventListener("pointermove", (event) => this.drag(event));
    addEventListener("pointerup", (event) => this.pointers.delete(event.pointerId));
    addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    new ResizeObserver(() => this.pan(0, 0)).observe(stage);
  }
}
