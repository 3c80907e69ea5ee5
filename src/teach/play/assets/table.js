/* global BoardView, byId, element, readPosition */
/* exported Table, setOptions, setText */

const HINT_SIGNS = { win: "✓", loss: "✗", draw: "=", unknown: "?" };
const HINT_MEANINGS = {
  win: "wins",
  loss: "loses against best play",
  draw: "draws with best play",
  unknown: "was not decided in time",
};

/**
 * Writing the same text again would make a screen reader repeat it.
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  const found = byId(id, HTMLElement);
  if (found.textContent !== text) found.textContent = text;
  return found;
}

/**
 * Gives a list one child for each item. It keeps the children that it has, so a click that has begun is not lost.
 * @param {Element} list
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {{textContent: string, className?: string}[]} items
 */
function fill(list, tag, items) {
  const children = [...list.children];
  children.slice(items.length).forEach((child) => child.remove());
  items.forEach(({ textContent, className = "" }, index) => {
    const child = children[index] ?? list.appendChild(element(tag));
    if (child.textContent !== textContent) child.textContent = textContent;
    child.className = className;
  });
}

/**
 * @param {HTMLSelectElement} select
 * @param {string[]} names
 * @param {number} chosen
 */
function setOptions(select, names, chosen) {
  fill(select, "option", names.map((textContent) => ({ textContent })));
  select.selectedIndex = chosen;
}

/**
 * Scrolls a list, and not the page, until a child can be seen.
 * @param {Element} list
 * @param {Element | null | undefined} child
 */
function keepInSight(list, child) {
  if (!child) return;
  const [frame, box] = [list.getBoundingClientRect(), child.getBoundingClientRect()];
  list.scrollTop += Math.min(box.top - frame.top, 0) || Math.max(box.bottom - frame.bottom, 0);
}

/** The board, the moves and the news: all that there is to see of one game. */
class Table {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.stage = byId("stage", HTMLElement);
    this.boardView = new BoardView(this.stage);
    /** @type {Partial<Known>} What was drawn last, so that the board moves only when there is news. */
    this.drawn = {};
    this.listen();
  }

  /** The moves that the person may make. */
  get options() {
    const { view } = this.session.known;
    return view && this.session.isPerson(view.toMove) ? view.options : [];
  }

  /** The options that a click on the board makes: where several paint one group, that of the chosen brush. */
  get clickable() {
    const { known, state } = this.session;
    const others = known.board?.brushes.filter((_, index) => index !== state.brush) ?? [];
    return this.options.filter((step) => !others.includes(step.paint[0][1]));
  }

  /** Strategies are shown for the computer's side, and as a hint. */
  get highlights() {
    const { session } = this;
    return session.known.view?.highlights.filter(({ side }) => session.state.hints || !session.isPerson(side)) ?? [];
  }

  /** The number of moves before the person's last, if that can be taken back. */
  get undoable() {
    const { session } = this;
    const last = session.known.view?.steps.findLastIndex((step) => session.isPerson(step.by)) ?? -1;
    return last >= (session.referee.isTable ? session.opening.length : 0) ? last : undefined;
  }

  draw() {
    const { known } = this.session;
    const { board, view } = known;
    this.stage.ariaBusy = String(known.isBusy);
    this.stage.classList.toggle("picking", known.isPicking);
    byId("table", HTMLElement).classList.toggle("stale", Boolean(known.problem));
    this.drawNews();
    if (!board || !view) return;
    if (board !== this.drawn.board) this.drawFormula(board);
    this.drawControls(board, view);
    this.drawStage(board, view);
    this.drawMoves(board, view);
    this.drawn = known;
  }

  /** @param {Board} board */
  drawFormula({ title, rules, variables, clauses, reading }) {
    document.title = `${this.session.handout?.title || title} · gadgetry`;
    /** @type {(chip: Chip) => Element} */
    const chip = ({ text, class: name }) => Object.assign(element("span", text, `chip ${name}`), { tabIndex: 0 });
    byId("chips", HTMLElement).replaceChildren(
      ...variables.flatMap((variable) => [chip(variable), " "]),
      ...clauses.flatMap((clause, index) => [index ? " ∧ " : ": ", chip(clause)]),
    );
    setText("rules", rules);
    setText("written", reading?.written ?? "");
    setText("helpers", reading?.helpers ?? "");
    setText("claim", reading?.claim ?? "");
    byId("formula", HTMLElement).hidden = !reading;
    byId("original", HTMLElement).hidden = !reading || !this.session.handout;
  }

  /**
   * @param {Board} board
   * @param {View} view
   */
  drawControls({ players, brushes }, view) {
    const { state, referee } = this.session;
    setOptions(byId("side", HTMLSelectElement), referee.isTable ? players : [...players, "both sides"], state.side);
    setOptions(byId("brush", HTMLSelectElement), brushes, state.brush);
    byId("brushes", HTMLElement).hidden = brushes.length === 0;
    byId("hints", HTMLInputElement).checked = state.hints;
    byId("undo", HTMLButtonElement).disabled = this.undoable === undefined;
    byId("skip", HTMLButtonElement).hidden = !this.options.length || view.forced.length < 2;
  }

  status() {
    const { board, view, failure, cursor } = this.session.known;
    if (failure) return "The game has stopped.";
    if (!board || !view) return "Loading…";
    if (view.result) return view.result;
    if (!this.session.isPerson(view.toMove)) return "The computer is thinking…";
    const picked = this.options[cursor];
    return `Your move, as ${board.players[view.toMove]}.${picked ? ` Enter plays ${picked.name}.` : ""}`;
  }

  remark() {
    const { view, failure, notice, isPicking, reply } = this.session.known;
    const warning = failure ?? notice;
    if (warning) return { text: warning, isWarning: true };
    if (isPicking) return { text: "Click the vertex to start from.", isWarning: false };
    const last = view?.steps.at(-1);
    if (!reply || reply.move !== last?.move) return { text: "", isWarning: false };
    return { text: `The computer played ${last.name}. ${view?.result ? "" : reply.remark}`, isWarning: reply.guess };
  }

  drawNews() {
    const { board, view, failure, hints } = this.session.known;
    const { text, isWarning } = this.remark();
    setText("status", this.status());
    setText("remark", text).className = isWarning ? "guess" : "";
    byId("retry", HTMLElement).hidden = !failure;
    const { values, meaning } = board && view ? readPosition(board, view) : { values: "", meaning: "" };
    setText("values", values);
    setText("meaning", meaning);

    const { highlights } = this;
    const signs = [...new Set(hints.values())].map((hint) => `${HINT_SIGNS[hint]} ${HINT_MEANINGS[hint]}.`);
    fill(byId("key", HTMLElement), "span", [
      ...highlights.map(({ name, class: set }) => ({ textContent: name, className: `sample ${set}` })),
      ...[...new Set(highlights.map((each) => each.meaning)), ...signs].map((textContent) => ({ textContent })),
    ]);
  }

  /**
   * @param {Board} board
   * @param {View} view
   */
  drawStage(board, view) {
    const [{ boardView, options, drawn }, { hints, cursor }] = [this, this.session.known];
    const isNew = board.svg !== drawn.board?.svg;
    if (isNew) boardView.load(board.svg);
    /** @type {[string, string][]} */
    const marks = [];
    options.forEach((step) => boardView.provide(step));
    for (const { move, paint: [[id]] } of this.clickable) marks.push([id, "legal"], [id, hints.get(move) ?? "unknown"]);
    for (const { ids, class: name } of this.highlights) for (const id of ids) marks.push([id, name]);
    if (options[cursor]) marks.push([options[cursor].paint[0][0], "cursor"]);
    boardView.paint(view.steps, marks);
    const hasMoved = view.steps.length !== drawn.view?.steps.length;
    if (options[cursor] && cursor !== drawn.cursor) boardView.reveal(boardView.groupOf(options[cursor]));
    else if (isNew || hasMoved) boardView.reveal(boardView.groupOf(view.steps.at(-1)));
  }

  /**
   * @param {Board} board
   * @param {View} view
   */
  drawMoves({ players }, view) {
    const { hints, cursor } = this.session.known;
    const [history, buttons] = [byId("history", HTMLElement), byId("options", HTMLElement)];
    fill(history, "li", view.steps.map(({ by, name }) => ({ textContent: `${players[by]}: ${name}` })));
    /** @type {(step: Step, index: number) => {textContent: string, className: string}} */
    const button = ({ move, name }, index) => {
      const hint = hints.get(move);
      const className = `${hint ?? ""} ${index === cursor ? "cursor" : ""}`;
      return { textContent: hint ? `${name} ${HINT_SIGNS[hint]}` : name, className };
    };
    fill(buttons, "button", this.options.map(button));
    keepInSight(buttons, buttons.children[cursor]);
    if (view !== this.drawn.view) keepInSight(history, history.lastElementChild);
  }

  /** @param {(number | undefined)[]} moves They are made only if the board shows the present position. */
  play(moves) {
    const { known, state } = this.session;
    const made = moves.filter((move) => move !== undefined);
    const isCurrent = !known.isBusy && known.view?.steps.length === state.moves.length;
    if (isCurrent && made.length) this.session.change({ moves: [...state.moves, ...made] });
  }

  skip() {
    if (this.options.length) this.play(this.session.known.view?.forced ?? []);
  }

  undo() {
    const { session, undoable } = this;
    if (undoable !== undefined) session.replace({ moves: session.state.moves.slice(0, undoable) });
  }

  restart() {
    this.session.replace({ moves: this.session.opening });
  }

  /** @param {number} by */
  moveCursor(by) {
    const [count, { cursor }] = [this.options.length, this.session.known];
    if (count > 0) this.session.learn({ cursor: (Math.max(cursor, by < 0 ? 0 : -1) + by + count) % count });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const [{ target }, { boardView, session }] = [event, this];
    if (event.key === "Escape") session.learn({ isPicking: false });
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(target instanceof Element) || target.closest("#editor, select, dialog")) return;
    /** @type {(right: number, down: number) => () => void} */
    const arrow = (right, down) => () => (event.shiftKey ? boardView.pan(60 * right, 60 * down) : this.moveCursor(right + down));
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      u: () => this.undo(),
      f: () => this.skip(),
      h: () => session.change({ hints: !session.state.hints }),
      n: () => this.restart(),
      "+": () => boardView.zoom(1.3),
      "=": () => boardView.zoom(1.3),
      "-": () => boardView.zoom(1 / 1.3),
      0: () => boardView.fit(),
    };
    if (target === this.stage || target === document.body) {
      const play = () => this.play([this.options[session.known.cursor]?.move]);
      Object.assign(actions, { enter: play, " ": play, arrowleft: arrow(-1, 0), arrowright: arrow(1, 0) });
      Object.assign(actions, { arrowup: arrow(0, -1), arrowdown: arrow(0, 1) });
    }
    const action = actions[event.key.toLowerCase()];
    if (action) event.preventDefault();
    action?.();
  }

  /** @param {Event} event Lights all that belongs to the variable or clause under it, and brings that into sight. */
  light({ target }) {
    const group = target instanceof Element ? target.closest("[class*='of-']") : null;
    const part = [...(group?.classList ?? [])].find((name) => name.startsWith("of-"));
    for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
    if (!part) return;
    for (const member of document.getElementsByClassName(part)) member.classList.add("lit");
    if (group?.matches(".chip")) this.boardView.reveal(this.stage.querySelector(".frame.lit") ?? this.stage.querySelector(".lit"));
    else keepInSight(byId("chips", HTMLElement), document.querySelector(".chip.lit"));
  }

  /**
   * The second click of a double click would land on whatever the first put under the pointer.
   * @param {string} id
   * @param {(target: Element) => void} action
   */
  onFirstClick(id, action) {
    byId(id, HTMLElement).addEventListener("click", ({ target, detail }) => {
      if (detail <= 1 && target instanceof Element) action(target);
    });
  }

  listen() {
    const { session } = this;
    this.onFirstClick("stage", (target) => {
      const id = target.closest("g")?.dataset.id;
      if (!this.boardView.wasDragged) this.play([this.clickable.find((step) => step.paint[0][0] === id)?.move]);
    });
    this.onFirstClick("options", (target) => {
      this.stage.focus({ preventScroll: true });
      this.play([this.options[[...byId("options", HTMLElement).children].indexOf(target)]?.move]);
    });
    this.onFirstClick("skip", () => this.skip());
    this.onFirstClick("restart", () => this.restart());
    byId("undo", HTMLElement).addEventListener("click", () => this.undo());
    byId("retry", HTMLElement).addEventListener("click", () => session.refresh());
    const [side, brush] = [byId("side", HTMLSelectElement), byId("brush", HTMLSelectElement)];
    side.addEventListener("change", () => session.replace({ side: side.selectedIndex }));
    brush.addEventListener("change", () => session.change({ brush: brush.selectedIndex }));
    byId("hints", HTMLElement).addEventListener("change", () => session.change({ hints: !session.state.hints }));
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("pointerover", (event) => this.light(event));
    addEventListener("focusin", (event) => this.light(event));
  }
}
