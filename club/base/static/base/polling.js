// For every page that follows the server.
const TIMEOUT_MS = 10_000;

export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Runs `task` again and again, `ms` after the last run ended or failed. Returns what stops it.
export function poll(task, ms) {
  let timer = setTimeout(run, ms);
  async function run() {
    try {
      await task();
    } finally {
      if (timer !== null) timer = setTimeout(run, ms);
    }
  }
  return () => {
    clearTimeout(timer);
    timer = null;
  };
}

// Resolves to { status, ok, headers, text }, or to null if no whole answer came in time.
export async function fetchText(address, options = {}) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(address, { cache: "no-store", signal: giveUp.signal, ...options });
    return { status: response.status, ok: response.ok, headers: response.headers, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}
