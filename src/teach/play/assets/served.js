/* global Game, byId, element, embeddedData, showGrowth */

/**
 * @typedef {Record<string, string | number | null>} Source A field that is null has no control.
 * @typedef {{name: string, games: string[], source: Source}} Preset
 */

/** What the server said was wrong, and where in the text. */
class Problem extends Error {
  /** @param {{error: string, line?: number, column?: number}} body */
  constructor({ error, line, column }) {
    super(error);
    this.line = line;
    this.column = column;
  }
}

/**
 * @param {string} question
 * @param {object} body
 * @param {AbortSignal} [signal] Hangs up, which stops the server's search. The question then gets no answer at all.
 */
async function ask(question, body, signal) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`/api/${question}`, { ...request, signal }).catch(() => undefined);
  const text = await response?.text().catch(() => undefined);
  if (signal?.aborted) return new Promise(() => {});
  if (!response || text === undefined) {
    throw new Problem({ error: "The server does not answer. Is gadgetry play still running?" });
  }
  if (response.ok) return JSON.parse(text);
  const isJson = response.headers.get("Content-Type") === "application/json";
  throw new Problem(isJson ? JSON.parse(text) : { error: text });
}

/** The form that says what to play, and the link that restores it. */
class Editor {
  constructor() {
    /** @type {Preset[]} */
    this.presets = embeddedData();
    this.game = new Game(true);
    this.form = byId("editor", HTMLFormElement);
    this.presetInput = byId("preset", HTMLSelectElement);
    this.presetInput.append(...this.presets.map(({ name }) => new Option(name)));
    this.source = this.presets[0].source;
    this.edits = 0;
    this.timer = 0;
    this.pending = new AbortController();
    this.game.onChange = () => this.writeLink();
    this.listen();
  }

  /** @param {string} name */
  control(name) {
    return /** @type {HTMLInputElement} */ (this.form.elements.namedItem(name));
  }

  /**
   * @param {string} name
   * @param {boolean} isShown
   */
  offer(name, isShown) {
    this.control(name).closest("label")?.toggleAttribute("hidden", !isShown);
  }

  /**
   * @param {number} preset
   * @param {Source} source
   * @param {number[]} moves
   */
  choose(preset, source = this.presets[preset].source, moves = []) {
    this.presetInput.selectedIndex = preset;
    this.source = { ...source };
    this.control("game").replaceChildren(...this.presets[preset].games.map((game) => new Option(game)));
    for (const name of ["game", "style", "size", "seed", "prey", "text"]) {
      this.control(name).value = String(source[name] ?? "");
      this.offer(name, (source[name] ?? null) !== null);
    }
    return this.load(moves);
  }

  /** Gives up the last question, since a new one makes its answer useless, and gives the signal for the new one. */
  supersede() {
    this.pending.abort();
    this.pending = new AbortController();
    return this.pending.signal;
  }

  /** @param {number[]} moves */
  async load(moves = []) {
    const edit = ++this.edits;
    const source = { ...this.source };
    this.game.turn += 1;
    this.game.wait(true);
    this.offer("style", source.style !== null && /^(?!planar).*geography$/.test(String(source.game)));
    try {
      /** @type {Board} */
      const board = await ask("board", { source }, this.supersede());
      if (edit !== this.edits) return;
      this.report(board.warnings.map((warning) => element("p", `Note: ${warning}`)));
      this.control("start").replaceChildren(...board.starts.map((name, vertex) => new Option(name, String(vertex))));
      this.control("start").value = String(board.start);
      this.offer("start", board.starts.length > 0);
      /** @type {(question: string) => (moves: number[]) => Promise<any>} */
      const asking = (question) => (made) => {
        // A question about the old board must not cancel the loading of a new one.
        const signal = edit === this.edits ? this.supersede() : this.pending.signal;
        return ask(question, { source, moves: made }, signal);
      };
      await this.game.start(board, { view: asking("view"), reply: asking("reply"), hints: asking("hints") }, moves);
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (edit === this.edits) this.complain(problem);
    }
  }

  /** @param {Element[]} notes */
  report(notes, isError = false) {
    byId("problem", HTMLElement).replaceChildren(...notes);
    byId("table", HTMLElement).classList.toggle("stale", isError);
    this.control("text").ariaInvalid = String(isError);
  }

  /** @param {Problem} problem */
  complain({ message, line, column }) {
    const quote = element("pre");
    if (line && column) {
      const letters = [...(this.control("text").value.split("\n")[line - 1] ?? "")];
      const [before, after] = [letters.slice(Math.max(0, column - 60), column - 1), letters.slice(column, column + 40)];
      quote.append(before.join(""), element("mark", letters[column - 1] ?? " "), after.join(""));
    }
    this.report([quote, element("p", line ? `Line ${line}: ${message}` : message, "error")], true);
  }

  /** @param {HTMLInputElement} control */
  edit({ name, value }) {
    this.source[name] = ["size", "seed", "start"].includes(name) ? Math.max(0, Math.trunc(Number(value))) : value;
    this.game.wait(true);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.load(), name === "text" ? 200 : 0);
  }

  writeLink() {
    const { source, game } = this;
    const state = { preset: this.presetInput.value, source, moves: game.moves, side: game.side, hints: game.hintsInput.checked };
    history.replaceState(null, "", `#${encodeURIComponent(JSON.stringify(state))}`);
  }

  async readLink() {
    try {
      const { preset, source, moves, side, hints } = JSON.parse(decodeURIComponent(location.hash.slice(1)));
      const named = this.presets.findIndex(({ name }) => name === preset);
      const alike = this.presets.findIndex((each) => each.source.origin === source.origin);
      this.game.side = [0, 1, 2].includes(side) ? side : 0;
      this.game.hintsInput.checked = Boolean(hints);
      await this.choose(named < 0 ? alike : named, source, moves);
    } catch {
      const isDamaged = location.hash.length > 1;
      await this.choose(0);
      if (isDamaged) this.game.tell("The link is damaged, so this is a new game.", true);
    }
  }

  /** @param {boolean} isPicking */
  pick(isPicking) {
    byId("pick", HTMLElement).ariaPressed = String(isPicking);
    this.game.stage.classList.toggle("picking", isPicking);
    this.game.tell(isPicking ? "Click the vertex to start from." : "");
  }

  listen() {
    const { form, game } = this;
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", ({ target }) => {
      if (target === this.presetInput) this.choose(this.presetInput.selectedIndex);
      else this.edit(/** @type {HTMLInputElement} */ (target));
    });
    byId("pick", HTMLElement).addEventListener("click", () => this.pick(!game.stage.classList.contains("picking")));
    /** @param {Event} event */
    const pickStart = (event) => {
      const id = event.target instanceof Element ? event.target.closest("g")?.dataset.id : undefined;
      if (!id?.startsWith("v") || !game.stage.classList.contains("picking")) return;
      event.stopPropagation();
      this.pick(false);
      this.edit(Object.assign(this.control("start"), { value: id.slice(1) }));
    };
    game.stage.addEventListener("click", pickStart, { capture: true });
    byId("link", HTMLElement).addEventListener("click", () =>
      navigator.clipboard.writeText(location.href).then(
        () => game.tell("The link to this position is copied."),
        () => game.tell("Copy the address bar: it restores this position."),
      ),
    );
    byId("show-growth", HTMLElement).addEventListener("click", () =>
      ask("growth", {}).then(showGrowth, (problem) => game.fail(problem)),
    );
    addEventListener("hashchange", () => this.readLink());
  }
}

new Editor().readLink();
