/* exported Address */

/** The part of the address after `#`, which holds the page's state. */
class Address {
  /** A browser ignores a page that changes its address more than 100 to 200 times in this many milliseconds. */
  static PERIOD = 10_000;
  static MOST_WRITES = 80;

  /** @param {() => void} onArrival Called when the user goes back, goes forward, or pastes a link. */
  constructor(onArrival) {
    /** @type {number[]} */
    this.recentWrites = [];
    /** @type {string | undefined} */
    this.unwritten = undefined;
    this.timer = 0;
    addEventListener("hashchange", () => {
      this.unwritten = undefined;
      onArrival();
    });
  }

  /** @returns {any} Null if the address holds no state. It throws if the state is damaged. */
  read() {
    return location.hash.length > 1 ? JSON.parse(decodeURIComponent(location.hash.slice(1))) : null;
  }

  /**
   * @param {State} state
   * @param {boolean} keepsOld Whether Back is to return to the state before.
   */
  write(state, keepsOld) {
    const hash = `#${encodeURIComponent(JSON.stringify(state))}`;
    if (keepsOld) this.flush();
    this.unwritten = hash;
    this.recentWrites = this.recentWrites.filter((time) => time > performance.now() - Address.PERIOD);
    if (keepsOld || this.recentWrites.length < Address.MOST_WRITES) this.flush(keepsOld);
    else this.timer ||= setTimeout(() => this.flush(), Address.PERIOD / 20);
  }

  flush(keepsOld = false) {
    const hash = this.unwritten;
    clearTimeout(this.timer);
    [this.unwritten, this.timer] = [undefined, 0];
    if (hash === undefined || hash === location.hash) return;
    this.recentWrites.push(performance.now());
    try {
      history[keepsOld ? "pushState" : "replaceState"](null, "", hash);
    } catch {
      // The address is too long for this browser, or has changed too often. The game goes on without it.
    }
  }
}
