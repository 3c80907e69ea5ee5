/* global Game, embeddedData */

/**
 * The side to move, the side that wins, each step with the state after it, and the state after any spare step.
 * @typedef {[number, number, [number, number][], number | null]} State
 * @typedef {{steps: Step[], states: State[], first: number[], spare: number[][], results: string[], remarks: string[]}} Recording
 */

/** Looks every answer up in the table that the library wrote. */
function playRecording() {
  /** @type {{board: Board, recording: Recording}} */
  const { board, recording } = embeddedData();
  const game = new Game(false);

  /**
   * @param {State} state
   * @param {number[]} made
   */
  function exits([toMove, , listed, afterSpare], made) {
    const all = listed.map(([step, next]) => ({ step: recording.steps[step], next: recording.states[next] }));
    if (afterSpare === null) return all;
    const taken = new Set([...made, ...all.map(({ step }) => step.move)]);
    const spare = recording.spare[toMove].map((step) => recording.steps[step]).filter(({ move }) => !taken.has(move));
    all.push(...spare.map((step) => ({ step, next: recording.states[afterSpare] })));
    return all.sort((a, b) => a.step.move - b.step.move);
  }

  /** @param {number[]} moves */
  function follow(moves) {
    let state = recording.states[recording.first[game.side]];
    const steps = moves.map((move, index) => {
      const exit = exits(state, moves.slice(0, index)).find(({ step }) => step.move === move);
      if (!exit) throw new Error("That move is not in this file.");
      state = exit.next;
      return exit.step;
    });
    return { steps, toMove: state[0], winner: state[1], onward: exits(state, moves) };
  }

  game.start(board, {
    async view(moves) {
      const { steps, toMove, winner, onward } = follow(moves);
      const result = onward.length ? null : recording.results[winner];
      return { steps, toMove, result, options: onward.map(({ step }) => step), values: [], highlights: [] };
    },
    async reply(moves) {
      const { toMove, winner, onward } = follow(moves);
      return { move: onward[0].step.move, remark: recording.remarks[Number(winner === toMove)], guess: false };
    },
    async hints(moves) {
      const { toMove, onward } = follow(moves);
      return onward.map(({ step, next }) => [step.move, next[1] === toMove ? "win" : "loss"]);
    },
  });
}

playRecording();
