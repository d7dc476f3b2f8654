// Keeps a phone's page and its countdown up to date. Out of reach, the countdown runs on.
import { fetchText, poll } from "../../base/polling.js";
import { setClockBy, tick } from "./countdown.js";

const FOLLOW_MS = 10_000;
const box = document.getElementById("followed");

// A form that someone has begun to fill in is left alone.
const isBegun = () => [...box.querySelectorAll("form [required]")].some((field) => field.value || field.matches(":focus"));

async function follow() {
  if (document.hidden) return;
  const query = new URLSearchParams(location.search);
  query.set("stamp", box.firstElementChild.dataset.stamp);
  const askedAt = Date.now();
  const answer = await fetchText(`?${query}`);
  if (!answer) return;
  if (answer.status === 403 || answer.status === 404) return location.reload(); // The new page says why.
  setClockBy(answer, askedAt);
  if (answer.status !== 200 || !answer.headers.has("Jancho-Now") || isBegun()) return;
  box.innerHTML = answer.text;
  tick();
  box.dispatchEvent(new Event("followed:change"));
}

document.addEventListener("visibilitychange", follow);
poll(follow, FOLLOW_MS);
follow();
