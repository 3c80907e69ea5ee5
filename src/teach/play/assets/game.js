/* global BoardView, byId, element, offerThemes */
/* exported Game */

/**
 * @typedef {{text: string, class: string}} Chip
 * @typedef {object} Board
 * @property {string} svg
 * @property {string} title
 * @property {string} rules
 * @property {string[]} players
 * @property {Chip[]} variables
 * @property {Chip[]} clauses
 * @property {string[]} starts
 * @property {number | null} start
 * @property {string[]} brushes
 * @property {string[]} warnings
 * @typedef {object} View
 * @property {Step[]} steps
 * @property {Step[]} options
 * @property {number[]} [forced]
 * @property {number} toMove
 * @property {string | null} result
 * @property {string[]} values
 * @property {{name: string, class: string, ids: string[], side: number}[]} highlights
 * @typedef {"win" | "loss" | "draw" | "unknown"} Hint
 * @typedef {{move: number, remark: string, guess: boolean}} Reply
 * @typedef {object} Referee Knows the rules, which this script does not.
 * @property {(moves: number[]) => Promise<View>} view
 * @property {(moves: number[]) => Promise<Reply>} reply
 * @property {(moves: number[]) => Promise<[number, Hint][]>} hints
 */

const HINT_SIGNS = { win: " ✓", loss: " ✗", draw: " =", unknown: " ?" };
const BOTH_SIDES = 2;

/** One game on the page: the board, the controls, and the computer's turns. */
class Game {
  /** @param {boolean} allowsTwoPeople */
  constructor(allowsTwoPeople) {
    this.allowsTwoPeople = allowsTwoPeople;
    this.stage = byId("stage", HTMLElement);
    this.boardView = new BoardView(this.stage);
    this.sideInput = byId("side", HTMLSelectElement);
    this.brushInput = byId("brush", HTMLSelectElement);
    this.hintsInput = byId("hints", HTMLInputElement);
    /** @type {Referee | undefined} */
    this.referee = undefined;
    /** @type {View} */
    this.view = { steps: [], options: [], toMove: 0, result: null, values: [], highlights: [] };
    /** @type {Map<number, Hint>} */
    this.hints = new Map();
    /** @type {string[]} */
    this.players = [];
    this.side = 0;
    this.cursor = -1;
    /** Counts the changes, so that an answer about an older position is dropped. */
    this.turn = 0;
    this.isWaiting = true;
    this.onChange = () => {};
    offerThemes();
    this.listen();
  }

  get moves() {
    return this.view.steps.map((step) => step.move);
  }

  /** @param {number} side */
  isPerson(side) {
    return this.side === BOTH_SIDES || this.side === side;
  }

  /** The moves that the person may make now. */
  get options() {
    return this.isPerson(this.view.toMove) ? this.view.options : [];
  }

  /**
   * @param {Board} board
   * @param {Referee} referee
   * @param {number[]} moves
   */
  start(board, referee, moves = []) {
    this.referee = referee;
    this.players = board.players;
    document.title = `${board.title} · gadgetry`;
    byId("rules", HTMLElement).textContent = board.rules;
    const sides = this.allowsTwoPeople ? [...board.players, "both sides"] : board.players;
    this.sideInput.replaceChildren(...sides.map((name) => new Option(name)));
    this.sideInput.selectedIndex = this.side;
    this.brushInput.replaceChildren(...board.brushes.map((name) => new Option(name)));
    byId("brushes", HTMLElement).hidden = board.brushes.length === 0;
    /** @type {(chip: Chip) => Element} */
    const chip = ({ text, class: name }) => Object.assign(element("span", text, `chip ${name}`), { tabIndex: 0 });
    byId("chips", HTMLElement).replaceChildren(
      ...board.variables.flatMap((variable) => [chip(variable), " "]),
      ...board.clauses.flatMap((clause, index) => [index ? " ∧ " : ": ", chip(clause)]),
    );
    byId("formula", HTMLElement).hidden = board.variables.length + board.clauses.length === 0;
    this.boardView.load(board.svg);
    return this.go(moves);
  }

  /**
   * Moves to a position, and lets the computer answer.
   * @param {number[]} moves
   * @param {Reply} [reply] The computer's last move, if that led here.
   */
  async go(moves, reply) {
    const { referee } = this;
    if (!referee) return;
    const turn = ++this.turn;
    this.wait(true);
    try {
      const view = await referee.view(moves);
      if (turn !== this.turn) return;
      Object.assign(this, { view, hints: new Map(), cursor: -1 });
      const played = reply ? `The computer played ${view.steps.at(-1)?.name}. ${view.result ? "" : reply.remark}` : "";
      this.tell(played, reply?.guess);
      this.show();
      this.boardView.reveal(view.steps.at(-1)?.paint[0][0]);
      this.onChange();
      if (view.result || this.isPerson(view.toMove)) {
        this.wait(false);
        await this.askForHints();
        return;
      }
      const answer = await referee.reply(moves);
      if (turn === this.turn) await this.go([...moves, answer.move], answer);
    } catch (problem) {
      if (turn === this.turn) this.fail(problem);
    }
  }

  /** @param {boolean} isWaiting */
  wait(isWaiting) {
    this.isWaiting = isWaiting;
    this.stage.ariaBusy = String(isWaiting);
  }

  /** @param {unknown} problem */
  fail(problem) {
    this.wait(false);
    this.tell(problem instanceof Error ? problem.message : String(problem), true);
  }

  tell(text = "", isWarning = false) {
    Object.assign(byId("remark", HTMLElement), { textContent: text, className: isWarning ? "guess" : "" });
  }

  async askForHints() {
    const { turn, referee } = this;
    if (!referee || this.isWaiting || !this.hintsInput.checked || this.options.length === 0) return;
    const hints = await referee.hints(this.moves);
    if (turn !== this.turn) return;
    this.hints = new Map(hints);
    this.show();
  }

  /** The options that a click on the board makes: where several paint one group, that of the chosen brush. */
  get clickable() {
    const others = [...this.brushInput.options].filter((brush) => !brush.selected).map((brush) => brush.value);
    return this.options.filter((step) => !others.includes(step.paint[0][1]));
  }

  show() {
    const { view, options } = this;
    /** @type {(step: Step) => Hint | undefined} */
    const hint = (step) => (this.hintsInput.checked ? this.hints.get(step.move) : undefined);
    const highlights = view.highlights.filter(({ side }) => this.hintsInput.checked || !this.isPerson(side));
    /** @type {[string, string][]} */
    const marks = [];
    options.forEach((step) => this.boardView.provide(step));
    for (const step of this.clickable) marks.push([step.paint[0][0], "legal"], [step.paint[0][0], hint(step) ?? "unknown"]);
    for (const { ids, class: name } of highlights) for (const id of ids) marks.push([id, name]);
    if (options[this.cursor]) marks.push([options[this.cursor].paint[0][0], "cursor"]);
    this.boardView.paint(view.steps, marks);

    const mover = this.players[view.toMove];
    const prompt = this.isPerson(view.toMove) ? `Your move, as ${mover}.` : "The computer is thinking…";
    const picked = options[this.cursor] ? ` Enter plays ${options[this.cursor].name}.` : "";
    byId("status", HTMLElement).textContent = view.result ?? prompt + picked;
    byId("key", HTMLElement).replaceChildren(...highlights.map(({ name, class: set }) => element("span", name, set)));
    byId("values", HTMLElement).textContent = view.values.length ? `So far: ${view.values.join(", ")}` : "";
    byId("history", HTMLElement).replaceChildren(
      ...view.steps.map((step) => element("li", `${this.players[step.by]}: ${step.name}`)),
    );
    byId("undo", HTMLButtonElement).disabled = !view.steps.some((step) => this.isPerson(step.by));
    byId("skip", HTMLButtonElement).hidden = !options.length || (view.forced?.length ?? 0) < 2;
    const buttons = options.map((step, index) => {
      const verdict = hint(step);
      const classes = `${verdict ?? ""} ${index === this.cursor ? "cursor" : ""}`;
      const button = element("button", step.name + (verdict ? HINT_SIGNS[verdict] : ""), classes);
      button.addEventListener("click", () => {
        this.stage.focus({ preventScroll: true });
        this.play(step);
      });
      return button;
    });
    byId("options", HTMLElement).replaceChildren(...buttons);
  }

  /** @param {Step | undefined} step */
  play(step) {
    if (step && !this.isWaiting) this.go([...this.moves, step.move]);
  }

  skip() {
    if (!this.isWaiting && this.view.forced?.length) this.go([...this.moves, ...this.view.forced]);
  }

  undo() {
    const last = this.view.steps.findLastIndex((step) => this.isPerson(step.by));
    if (last >= 0) this.go(this.moves.slice(0, last));
  }

  /** @param {number} by */
  moveCursor(by) {
    const count = this.options.length;
    if (count === 0) return;
    this.cursor = (Math.max(this.cursor, by < 0 ? 0 : -1) + by + count) % count;
    this.show();
    this.boardView.reveal(this.options[this.cursor].paint[0][0]);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const [{ target }, { boardView }] = [event, this];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(target instanceof Element) || target.closest("#editor, select, dialog")) return;
    /** @type {(right: number, down: number) => () => void} */
    const arrow = (right, down) => () => (event.shiftKey ? boardView.pan(60 * right, 60 * down) : this.moveCursor(right + down));
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      u: () => this.undo(),
      f: () => this.skip(),
      h: () => this.hintsInput.click(),
      n: () => this.go([]),
      "+": () => boardView.zoom(1.3),
      "=": () => boardView.zoom(1.3),
      "-": () => boardView.zoom(1 / 1.3),
      0: () => boardView.fit(),
    };
    if (target === this.stage || target === document.body) {
      const play = () => this.play(this.options[this.cursor]);
      Object.assign(actions, { enter: play, " ": play, arrowleft: arrow(-1, 0), arrowright: arrow(1, 0) });
      Object.assign(actions, { arrowup: arrow(0, -1), arrowdown: arrow(0, 1) });
    }
    const action = actions[event.key.toLowerCase()];
    if (action) event.preventDefault();
    action?.();
  }

  /** @param {Event} event Lights everything that belongs to the variable or clause under it. */
  light({ target }) {
    const group = target instanceof Element ? target.closest("[class*='of-']") : null;
    const part = [...(group?.classList ?? [])].find((name) => name.startsWith("of-"));
    for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
    for (const member of part ? document.getElementsByClassName(part) : []) member.classList.add("lit");
  }

  listen() {
    this.stage.addEventListener("click", ({ target }) => {
      const id = target instanceof Element ? target.closest("g")?.dataset.id : undefined;
      if (!this.boardView.wasDragged) this.play(this.clickable.find((step) => step.paint[0][0] === id));
    });
    this.sideInput.addEventListener("change", () => {
      this.side = this.sideInput.selectedIndex;
      this.go([]);
    });
    this.hintsInput.addEventListener("change", () => {
      this.show();
      this.onChange();
      this.askForHints().catch((problem) => this.fail(problem));
    });
    this.brushInput.addEventListener("change", () => this.show());
    byId("undo", HTMLElement).addEventListener("click", () => this.undo());
    byId("skip", HTMLElement).addEventListener("click", () => this.skip());
    byId("restart", HTMLElement).addEventListener("click", () => this.go([]));
    addEventListener("keydown", (event) => this.press(event));
    addEventListener("pointerover", (event) => this.light(event));
    addEventListener("focusin", (event) => this.light(event));
  }
}
