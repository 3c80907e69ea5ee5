/* global byId, element, setOptions, setText, showGrowth */
/* exported Editor */

const TYPED_FIELDS = ["text", "gadgets", "prey", "size", "seed"];
const NUMBER_FIELDS = ["size", "seed"];
const OWN_TEXT = "Your own text";

/**
 * The line at fault, with a mark on its character.
 * @param {string} text
 * @param {Problem} problem
 */
function quoteFault(text, { line, column }) {
  const quote = element("pre");
  if (line && column) {
    const letters = [...(text.split("\n")[line - 1] ?? "")];
    const [before, after] = [letters.slice(Math.max(0, column - 60), column - 1), letters.slice(column, column + 40)];
    quote.append(before.join(""), element("mark", letters[column - 1] ?? " "), after.join(""));
  }
  return quote;
}

/**
 * Whether one edit has removed more than a keystroke would, as pasting over a selection does.
 * @param {string} before
 * @param {string} after
 */
function removesPassage(before, after) {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head += 1;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  return before.length - head - tail > 1;
}

/**
 * @param {string} name
 * @param {string} html
 */
function download(name, html) {
  const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The form that says what to play, and the errands that begin there: audits, handouts and the chart. */
class Editor {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.form = byId("editor", HTMLFormElement);
    /** @type {{gadgets: Source[string], findings: Findings | string, work: AbortController} | undefined} */
    this.audit = undefined;
    /** @type {Board | Problem | undefined} */
    this.reported = undefined;
    this.drawnForm = session.form;
    this.listen();
  }

  /** @param {string} name */
  control(name) {
    return /** @type {HTMLInputElement & HTMLSelectElement} */ (this.form.elements.namedItem(name));
  }

  /** @param {string} name */
  valueOf(name) {
    const { value } = this.control(name);
    return NUMBER_FIELDS.includes(name) ? Math.max(0, Math.trunc(Number(value))) : value;
  }

  /**
   * @param {string} name
   * @param {boolean} isShown
   */
  offer(name, isShown) {
    this.control(name).closest("label")?.toggleAttribute("hidden", !isShown);
  }

  /**
   * A control that says this already is left alone, and so keeps its caret.
   * @param {string} name
   * @param {Source[string] | undefined} value
   */
  show(name, value = null) {
    if (value !== null && this.valueOf(name) !== value) this.control(name).value = String(value);
    this.offer(name, value !== null);
  }

  draw() {
    const { form, preset, presets, known, state } = this.session;
    if (form !== this.drawnForm) setText("errand", "");
    this.drawnForm = form;
    const names = presets.map(({ name }) => name);
    const isEdited = ["text", "gadgets"].some((name) => (form[name] ?? null) !== (preset.source[name] ?? null));
    const shown = isEdited ? [...names, OWN_TEXT] : names;
    setOptions(byId("preset", HTMLSelectElement), shown, shown.indexOf(isEdited ? OWN_TEXT : preset.name));

    const games = [...new Set([...preset.games, String(form.game)])];
    setOptions(this.control("game"), games, games.indexOf(String(form.game)));
    this.offer("game", typeof form.gadgets !== "string");
    for (const name of TYPED_FIELDS) this.show(name, form[name]);
    this.show("style", /^(?!planar).*geography$/.test(String(form.game)) ? form.style : null);
    this.show("title", state.title);

    const starts = known.board?.starts ?? [];
    setOptions(this.control("start"), starts, known.board?.start ?? 0);
    this.offer("start", starts.length > 0);
    byId("pick", HTMLElement).ariaPressed = String(known.isPicking);
    this.drawProblem();
    this.drawAudit();
  }

  drawProblem() {
    const { known: { problem, board }, form } = this.session;
    for (const name of ["text", "gadgets"]) this.control(name).ariaInvalid = String(problem?.field === name);
    if (this.reported === (problem ?? board)) return;
    this.reported = problem ?? board;
    const notes = byId("problem", HTMLElement);
    if (!problem) return notes.replaceChildren(...(board?.warnings ?? []).map((warning) => element("p", `Note: ${warning}`)));
    const { line, field, message } = problem;
    const place = line ? `Line ${line}${field === "gadgets" ? " of the gadgets" : ""}: ` : "";
    notes.replaceChildren(quoteFault(String(form[field] ?? ""), problem), element("p", place + message, "error"));
  }

  /** What the audit of the present gadgets has found, or else what there is to say about it. */
  get findings() {
    return this.audit?.gadgets === this.session.form.gadgets ? (this.audit?.findings ?? "") : "";
  }

  drawAudit() {
    const { gadgets } = this.session.form;
    if (this.audit && this.audit.gadgets !== gadgets) {
      this.audit.work.abort();
      this.audit = undefined;
    }
    const { findings } = this;
    const found = typeof findings === "string" ? { conclusion: findings, verdict: "", account: "", counterexample: null } : findings;
    byId("auditing", HTMLElement).hidden = typeof gadgets !== "string";
    setText("verdict", found.conclusion).className = found.verdict;
    setText("account", found.account);
    byId("open-counterexample", HTMLElement).hidden = !found.counterexample;
  }

  /** @param {"audit" | "proof"} topic */
  async runAudit(topic) {
    const { form: source, referee } = this.session;
    this.audit?.work.abort();
    /** @type {Findings | string} */
    const findings = topic === "audit" ? "Trying many formulas…" : "Looking for a proof…";
    const audit = (this.audit = { gadgets: source.gadgets, findings, work: new AbortController() });
    this.drawAudit();
    audit.findings = await referee.ask(topic, { source }, audit.work.signal).catch((error) => String(error.message));
    this.drawAudit();
  }

  openCounterexample() {
    const { findings, session } = this;
    if (typeof findings === "string" || !findings.counterexample) return;
    const { text, moves, side } = findings.counterexample;
    session.replace({ source: { ...session.form, text }, draft: null, moves, side });
  }

  /**
   * @param {string} doing
   * @param {() => Promise<string>} errand Gives the words with which it ends.
   */
  async runErrand(doing, errand) {
    setText("errand", doing);
    setText("errand", await errand().catch((error) => String(error.message)));
  }

  async saveHandout() {
    const { preset, source, draft, moves, side, title } = this.session.state;
    if (draft) return "Mend the text first. A handout needs a game.";
    const name = `${title.match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 60) ?? "handout"}.html`;
    download(name, await this.session.referee.ask("handout", { preset, source, moves, side, title }));
    return `The handout is saved as ${name}.`;
  }

  /**
   * A start goes by its name where that tells it apart, so that it stays when the text around it changes.
   * @param {number} vertex
   */
  startAt(vertex) {
    const names = this.session.known.board?.starts ?? [];
    return names.indexOf(names[vertex]) === names.lastIndexOf(names[vertex]) ? (names[vertex] ?? null) : vertex;
  }

  /** @param {number} vertex */
  chooseStart(vertex) {
    this.session.replace({ draft: { ...this.session.form, start: this.startAt(vertex) } });
  }

  /** @param {string} name */
  edit(name) {
    const { session } = this;
    if (name === "title") return session.store({ title: this.control(name).value });
    if (name === "start") return this.chooseStart(this.control(name).selectedIndex);
    const draft = { ...session.form, [name]: this.valueOf(name) };
    // A word list has no other way to say where it starts.
    if (draft.origin === "words") draft.start ??= this.startAt(session.known.board?.start ?? 0);
    if (removesPassage(String(session.form[name]), String(draft[name]))) session.typingIn = "";
    session.replace({ draft }, TYPED_FIELDS.includes(name) ? name : "");
  }

  /** @param {Event} event While the start is being picked, a click on the board does nothing else. */
  pick(event) {
    const { session } = this;
    if (!session.known.isPicking || !(event.target instanceof Element) || event.target.closest(".zoom")) return;
    event.stopPropagation();
    const id = event.target.closest("g")?.dataset.id;
    if (id?.startsWith("v")) this.chooseStart(Number(id.slice(1)));
    else session.learn({ isPicking: false });
  }

  listen() {
    const { form, session } = this;
    const menu = byId("preset", HTMLSelectElement);
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("input", ({ target }) => {
      const preset = session.presets[menu.selectedIndex];
      if (target !== menu) this.edit(/** @type {HTMLInputElement} */ (target).name);
      else if (preset) session.replace({ preset: preset.name, draft: preset.source });
    });
    form.addEventListener("focusout", () => (session.typingIn = ""));
    byId("stage", HTMLElement).addEventListener("click", (event) => this.pick(event), { capture: true });

    const copyLink = async () => {
      session.address.flush();
      const isCopied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
      return isCopied ? "The link to this position is copied." : "Copy the address bar: it restores this position.";
    };
    const chart = async () => {
      showGrowth(await session.referee.ask("growth", {}));
      return "";
    };
    const actions = {
      pick: () => session.learn({ isPicking: !session.known.isPicking }),
      audit: () => this.runAudit("audit"),
      prove: () => this.runAudit("proof"),
      "open-counterexample": () => this.openCounterexample(),
      save: () => this.runErrand("Writing the handout…", () => this.saveHandout()),
      link: () => this.runErrand("", copyLink),
      "show-growth": () => this.runErrand("Measuring…", chart),
    };
    for (const [id, action] of Object.entries(actions)) {
      byId(id, HTMLElement).addEventListener("click", ({ detail }) => detail > 1 || action());
    }
  }
}
