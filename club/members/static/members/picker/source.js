// Where a search gets its people: from the server, or with no signal from those whom it sent before.
import { request } from "../../ledger/outbox/request.js";
import { searchAmong } from "./matching.js";

export class Source {
  #known = new Map();
  likely = null; // the last answer to an empty search

  constructor({ source, addTo, offline }) {
    Object.assign(this, { address: source, addTo, offline });
  }

  locally(text) {
    return { ...searchAmong([...this.#known.values()], text), text, isPartial: true };
  }

  // `problem` says why the answer is only this device's.
  async find(text) {
    const { answer, message } = await request(`${this.address}?${new URLSearchParams({ q: text })}`);
    if (!answer) return { ...((!text && this.likely) || this.locally(text)), problem: message || this.offline };
    for (const person of answer.people) this.#known.set(person.member, person);
    if (!text) this.likely = { ...answer, text };
    return { ...answer, text };
  }

  async add(fields) {
    const { answer, message } = await request(this.addTo, fields);
    if (answer) await this.find("");
    return answer ?? { problem: message || this.offline };
  }
}
