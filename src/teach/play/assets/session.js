/* global Address, BOTH_SIDES, Problem */
/* exported Session */

/**
 * What the referee has said about the state, and what lasts only until the next change.
 * @typedef {object} Known
 * @property {Board} [board]
 * @property {View} [view]
 * @property {Map<number, Hint>} hints
 * @property {Reply} [reply] The computer's move, while it is the last one.
 * @property {Problem} [problem] Why the draft makes no game.
 * @property {string} [failure] Why the referee gave no answer.
 * @property {string} [notice]
 * @property {boolean} isBusy Whether the view is behind the state, or the computer is to move.
 * @property {boolean} isPicking Whether a click on the board chooses the start.
 * @property {number} cursor
 */

/** Holds the state, keeps the address in step with it, and asks the referee all that is needed to draw it. */
class Session {
  static TYPING_PAUSE = 150;
  static RETRY_PAUSE = 2000;

  /**
   * @param {Referee} referee
   * @param {Preset[]} presets
   * @param {Handout | undefined} handout
   */
  constructor(referee, presets, handout) {
    this.referee = referee;
    this.presets = presets;
    this.handout = handout;
    const [{ name: preset, source }] = presets;
    /** @type {State} */
    this.first = { preset, source, draft: null, moves: [], shelved: null, side: 0, brush: 0, hints: false, title: "", ...handout };
    this.state = this.first;
    /** @type {Known} */
    this.known = { hints: new Map(), isBusy: true, isPicking: false, cursor: -1 };
    this.address = new Address(() => this.arrive());
    this.work = new AbortController();
    /** @type {Map<string, Board | Problem>} The latest few, by their sources. */
    this.boards = new Map();
    /** The field that is being typed in. All its changes make one step for Back. */
    this.typingIn = "";
    this.draw = () => {};
  }

  /** What the form shows. */
  get form() {
    return this.state.draft ?? this.state.source;
  }

  get preset() {
    return this.presets.find(({ name }) => name === this.state.preset) ?? this.presets[0];
  }

  /** The moves with which a new game begins. */
  get opening() {
    return JSON.stringify(this.state.source) === JSON.stringify(this.first.source) ? this.first.moves : [];
  }

  /** @param {number} side */
  isPerson(side) {
    return this.state.side === BOTH_SIDES || this.state.side === side;
  }

  /**
   * A link may come from another page or an older one, so nothing in it is taken on trust.
   * @param {any} linked
   * @returns {State}
   */
  stateOf(linked) {
    const { preset, source, draft, moves, shelved, side, brush, hints, title } = { ...this.first, ...linked };
    const origin = (draft ?? source).origin;
    const alike = this.presets.filter((each) => each.source.origin === origin);
    const sides = this.referee.isTable ? [0, 1] : [0, 1, BOTH_SIDES];
    return {
      preset: (alike.find(({ name }) => name === preset) ?? alike[0]).name,
      source: { ...source },
      draft: draft && { ...draft },
      moves: [...moves],
      shelved: shelved && { key: shelved.key, moves: [...shelved.moves] },
      side: sides.includes(side) ? side : 0,
      brush: Number(brush) || 0,
      hints: Boolean(hints),
      title: String(title),
    };
  }

  /** Takes the state from the address. */
  arrive() {
    let notice;
    try {
      this.state = this.stateOf(this.address.read());
    } catch {
      this.state = this.stateOf(null);
      notice = "The link is damaged, so this is a new game.";
    }
    this.typingIn = "";
    this.refresh({ notice, reply: undefined });
  }

  /** @param {Partial<State>} fields A change that loses nothing, such as a move. */
  change(fields, keepsOld = false) {
    this.store(fields, keepsOld);
    this.refresh({ notice: undefined, ...("moves" in fields && { reply: undefined }) });
  }

  /** @param {Partial<State>} fields A change that Back is to undo. */
  replace(fields, typingIn = "") {
    const goesOnTyping = typingIn !== "" && typingIn === this.typingIn;
    this.typingIn = typingIn;
    this.change(fields, !goesOnTyping);
  }

  /** @param {Partial<State>} fields */
  store(fields, keepsOld = false) {
    this.state = { ...this.state, ...fields };
    this.address.write(this.state, keepsOld);
  }

  /** @param {Partial<Known>} fields */
  learn(fields) {
    this.known = { ...this.known, ...fields };
    this.draw();
  }

  /** @param {Partial<Known>} fields Gives up the work on the old state, and begins on the present one. */
  async refresh(fields = {}) {
    this.work.abort();
    const { signal } = (this.work = new AbortController());
    this.learn({ isBusy: true, isPicking: false, cursor: -1, hints: new Map(), failure: undefined, ...fields });
    try {
      await this.findBoard(signal);
      await this.playOn(signal);
    } catch (error) {
      if (signal.aborted) return;
      this.learn({ isBusy: false, failure: error instanceof Error ? error.message : String(error) });
      const isLost = error instanceof Error && error.name === "NetworkError";
      if (isLost) setTimeout(() => signal.aborted || this.refresh({ failure: this.known.failure }), Session.RETRY_PAUSE);
    }
  }

  /**
   * A refusal is returned, and not thrown.
   * @param {string} topic
   * @param {AbortSignal} signal
   */
  async ask(topic, signal, source = this.state.source) {
    const { moves, side } = this.state;
    const matter = topic === "board" ? { source } : { source, moves, side };
    const answer = await this.referee.ask(topic, matter, signal).catch((error) => {
      if (error instanceof Problem) return error;
      throw error;
    });
    signal.throwIfAborted();
    return answer;
  }

  /**
   * @param {Source} source
   * @param {AbortSignal} signal
   * @returns {Promise<Board | Problem>}
   */
  async boardOf(source, signal, pause = 0) {
    const key = JSON.stringify(source);
    const known = this.boards.get(key);
    if (!known && pause) await new Promise((resume) => setTimeout(resume, pause));
    signal.throwIfAborted();
    const board = known ?? (await this.ask("board", signal, source));
    this.boards.delete(key);
    this.boards = new Map([...this.boards.set(key, board)].slice(-4));
    return board;
  }

  /**
   * The same game keeps its moves. Another one puts them aside, in case the user comes back to it.
   * @param {Source} source
   * @param {Board} board
   * @param {Board} old
   */
  adopt(source, board, old) {
    const { moves, shelved, side } = this.state;
    if (board.key === old.key) return this.store({ source, draft: null });
    const hasOwnMoves = moves.length > Number(side === 1);
    const resumed = shelved?.key === board.key ? shelved.moves : [];
    this.store({ source, draft: null, moves: resumed, shelved: hasOwnMoves ? { key: old.key, moves } : shelved });
    this.known = { ...this.known, reply: undefined };
  }

  /** @param {AbortSignal} signal */
  async findBoard(signal) {
    let board = await this.boardOf(this.state.source, signal);
    if (board instanceof Problem) {
      this.store({ source: this.first.source, draft: this.form, moves: [] });
      board = await this.boardOf(this.state.source, signal);
      if (board instanceof Problem) throw board;
    }
    const { draft } = this.state;
    const drafted = draft && (await this.boardOf(draft, signal, this.typingIn ? Session.TYPING_PAUSE : 0));
    signal.throwIfAborted();
    if (draft && drafted && !(drafted instanceof Problem)) {
      this.adopt(draft, drafted, board);
      board = drafted;
    }
    const view = board.key === this.known.board?.key ? this.known.view : undefined;
    this.known = { ...this.known, board, view, problem: drafted instanceof Problem ? drafted : undefined };
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<View>}
   */
  async findView(signal) {
    const view = await this.ask("view", signal);
    if (!(view instanceof Problem)) return view;
    if (String(this.state.moves) === String(this.opening)) throw view;
    this.store({ moves: this.opening });
    this.known = { ...this.known, reply: undefined, notice: `This is a new game, since ${view.message}.` };
    return this.findView(signal);
  }

  /** @param {AbortSignal} signal Lets the computer move until the person must, and then finds any hints. */
  async playOn(signal) {
    const view = await this.findView(signal);
    const isComputers = !view.result && !this.isPerson(view.toMove);
    this.learn({ view, isBusy: isComputers, failure: undefined });
    if (!isComputers && (view.result || !this.state.hints)) return;
    const answer = await this.ask(isComputers ? "reply" : "hints", signal);
    if (answer instanceof Problem) throw answer;
    if (!isComputers) return this.learn({ hints: new Map(answer) });
    this.store({ moves: [...this.state.moves, answer.move] });
    this.known = { ...this.known, reply: answer };
    await this.playOn(signal);
  }
}
