/* global Problem, embeddedData, startPage */

/**
 * The side to move, the side that wins, each step with the entry after it, and the entry after any spare step.
 * @typedef {[number, number, [number, number][], number | null]} Entry
 * @typedef {object} Recording
 * @property {[Step[], number[]]} opening
 * @property {Step[]} steps
 * @property {(number | null)[]} literals
 * @property {boolean | null} truth
 * @property {Entry[]} states
 * @property {number[]} first
 * @property {number[][]} spare
 * @property {string[]} results
 * @property {string[]} remarks
 */

/** Looks every answer up in the table that the library wrote. */
function playRecording() {
  /** @type {{board: Board, recording: Recording, handout: Handout}} */
  const { board, recording, handout } = embeddedData();

  /** @type {(number: number, next: number) => {step: Step, literal: number | null, next: Entry}} */
  const exit = (number, next) => ({ step: recording.steps[number], literal: recording.literals[number], next: recording.states[next] });

  /**
   * @param {Entry} entry
   * @param {Step[]} made
   */
  function exits([toMove, , listed, afterSpare], made) {
    const all = listed.map(([number, next]) => exit(number, next));
    if (afterSpare === null) return all;
    const taken = new Set([...made, ...all.map(({ step }) => step)].map(({ move }) => move));
    all.push(...recording.spare[toMove].map((number) => exit(number, afterSpare)).filter(({ step }) => !taken.has(step.move)));
    return all.sort((a, b) => a.step.move - b.step.move);
  }

  /** @param {{moves: number[], side: number}} matter */
  function follow({ moves, side }) {
    const missing = new Problem({ error: "this file holds only the games that the computer would play" });
    const [steps, literals] = [[...recording.opening[0]], [...recording.opening[1]]];
    if (steps.some(({ move }, index) => move !== moves[index])) throw missing;
    let entry = recording.states[recording.first[side]];
    for (const move of moves.slice(steps.length)) {
      const taken = exits(entry, steps).find(({ step }) => step.move === move);
      if (!taken) throw missing;
      const { step, literal } = taken;
      steps.push(step);
      if (literal !== null && !literals.some((other) => other >> 1 === literal >> 1)) literals.push(literal);
      entry = taken.next;
    }
    return { steps, literals, toMove: entry[0], winner: entry[1], onward: exits(entry, steps) };
  }

  /** @type {Record<string, (matter: any) => unknown>} */
  const answers = {
    presets: () => [{ name: "", games: [], source: {} }],
    board: () => board,
    /** @returns {View} */
    view(matter) {
      const { steps, literals, toMove, winner, onward } = follow(matter);
      const ending = onward.length ? { winner: null, result: null } : { winner, result: recording.results[winner] };
      const options = onward.map(({ step }) => step);
      return { steps, literals, toMove, options, ...ending, truth: recording.truth, forced: [], highlights: [] };
    },
    reply(matter) {
      const { toMove, winner, onward } = follow(matter);
      return { move: onward[0].step.move, remark: recording.remarks[Number(winner === toMove)], guess: false };
    },
    hints(matter) {
      const { toMove, onward } = follow(matter);
      return onward.map(({ step, next }) => [step.move, next[1] === toMove ? "win" : "loss"]);
    },
  };
  startPage({ ask: async (topic, matter) => answers[topic](matter), isTable: true }, handout);
}

playRecording();
