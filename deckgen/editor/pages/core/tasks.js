// Tasks that wait: for their turn, or for a pause.

/**
 * A task that never runs twice at once. Calls made meanwhile become one more run.
 * @param {() => Promise<unknown>} task
 */
export function inTurn(task) {
  /** @type {Promise<void> | null} */
  let running = null;
  let again = false;
  const run = async () => {
    try {
      while (again) {
        again = false;
        await task().catch((error) => {
          if (!again) throw error; // the next run asks about things as they are by then
        });
      }
    } finally {
      running = null;
    }
  };
  return () => {
    again = true;
    running ??= run();
    return running;
  };
}

/**
 * A task that waits until calls have stopped for a while.
 * @param {number} milliseconds
 * @param {() => unknown} task
 */
export function afterPause(milliseconds, task) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(task, milliseconds);
  };
}
