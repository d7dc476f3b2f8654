// The server's clock, as this device last heard it. A phone's own may be wrong.
const KEY = "jancho:clock";

export const now = () => Date.now() + Number(localStorage.getItem(KEY));

export function setClock(serverNow) {
  // Small differences are only the network's delay, and would shuffle games that were saved in a row.
  if (Math.abs(serverNow - now()) > 15_000) localStorage.setItem(KEY, serverNow - Date.now());
}
