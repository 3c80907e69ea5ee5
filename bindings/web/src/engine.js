/* global Problem, embeddedData, startPage */

/**
 * The whole of a worker's script, after the loader. Its first message is the compiled module, and the rest are questions.
 * @param {{initSync: (given: {module: WebAssembly.Module}) => void, ask: (question: string) => string}} engine
 */
function serveQuestions(engine) {
  addEventListener("message", ({ data }) => {
    if (typeof data === "string") postMessage(engine.ask(data));
    else engine.initSync({ module: data });
  });
}

/** Runs the library in workers, so that the page never waits. A search is cancelled by ending its worker. */
class Engine {
  /** @param {{loader: string, module: string}} packed */
  constructor({ loader, module }) {
    const bytes = Uint8Array.from(atob(module), (letter) => letter.charCodeAt(0));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    this.module = new Response(unpacked).arrayBuffer().then(WebAssembly.compile);
    this.script = URL.createObjectURL(new Blob([loader, `\n(${serveQuestions})(wasm_bindgen);`], { type: "text/javascript" }));
    /** @type {Worker[]} The last one used comes last, since it remembers the game. */
    this.idle = [];
  }

  /** @param {WebAssembly.Module} module */
  hire(module) {
    const worker = new Worker(this.script);
    worker.postMessage(module);
    return worker;
  }

  /** @type {Ask} */
  async ask(topic, matter, signal) {
    const module = await this.module;
    signal?.throwIfAborted();
    const worker = this.idle.pop() ?? this.hire(module);
    /** @type {string} */
    const text = await new Promise((resolve, reject) => {
      /** @param {unknown} reason */
      const dismiss = (reason) => {
        worker.terminate();
        reject(reason);
      };
      const cancel = () => dismiss(signal?.reason);
      signal?.addEventListener("abort", cancel);
      worker.onmessage = ({ data }) => {
        signal?.removeEventListener("abort", cancel);
        resolve(data);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        dismiss(new Error(`The engine stopped (${event.message}). It may have run out of memory.`));
      };
      worker.postMessage(JSON.stringify({ topic, ...matter }));
    });
    this.idle.push(worker);
    const { answer, refusal } = JSON.parse(text);
    if (refusal) throw new Problem(refusal);
    return answer;
  }
}

function startWithEngine() {
  const untouched = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
  const data = embeddedData();
  const engine = new Engine(data.engine);

  /** @param {Handout} handout A handout is this very page, which opens in another state. */
  function copyOfPage(handout) {
    const store = /** @type {Element} */ (untouched.querySelector("#data"));
    store.textContent = JSON.stringify({ ...data, handout }).replaceAll("<", "\\u003c");
    return `<!doctype html>\n${untouched.outerHTML}\n`;
  }

  /** @type {Ask} */
  const ask = async (topic, matter, signal) =>
    topic === "handout" ? copyOfPage(/** @type {Handout} */ (matter)) : engine.ask(topic, matter, signal);
  startPage({ ask, isTable: false }, data.handout);
}

startWithEngine();
