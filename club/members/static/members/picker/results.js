// Draws an answer in the parts of templates/members/picker/search.html.
import { plain } from "./matching.js";

const NOT_A_NAME = /^[\d-]+$|\/members\/|^.{41}/u;

export const filled = (sentence, value) => sentence.replace("{}", () => value);
export const among = (ids, { member }) => ids.map(String).includes(String(member));

function candidate(template, person) {
  const button = template.content.firstElementChild.cloneNode(true);
  button.person = person;
  button.firstElementChild.textContent = person.name;
  const details = [person.number, person.nickname || person.reading];
  button.querySelector("[data-details]").textContent = details.filter(Boolean).join(" ");
  for (const badge of button.querySelectorAll("[data-if]")) if (!person[badge.dataset.if]) badge.remove();
  return button;
}

// Returns the buttons that got the mark.
export function mark(list, { marked, mark: label }) {
  return [...list.children].filter((button) => {
    const badge = button.querySelector("[data-mark]");
    badge.textContent = label || (badge.dataset.usual ??= badge.textContent);
    badge.hidden = !among(marked, button.person);
    return !badge.hidden;
  });
}

function noteOn({ text, people, has_more, isPartial, problem }, words, mayAdd) {
  if (problem || isPartial) return problem ?? "";
  if (has_more) return words.more;
  if (people.length) return "";
  return text || !mayAdd ? words.nobody : words.noMembers;
}

// Which ways of adding someone to offer. Only the server knows that a name is new.
function newcomerCase({ text, people, exact, isPartial }) {
  if (!text) return "blank";
  if (isPartial || NOT_A_NAME.test(plain(text)) || plain(exact?.number) === plain(text)) return "";
  return people.some(({ name }) => plain(name) === plain(text)) ? "taken" : "new";
}

export function draw({ parts, words, options }, answer) {
  const people = answer.people.filter((person) => !among(options.exclude, person));
  parts.list.replaceChildren(...people.map((person) => candidate(parts.candidate, person)));
  for (const button of mark(parts.list, options)) if (!answer.text) parts.list.append(button);
  parts.note.textContent = noteOn({ ...answer, people }, words, options.mayAdd);
  if (answer.text && !answer.isPartial) parts.status.textContent = filled(words.count, people.length);
  const when = options.mayAdd && newcomerCase(answer);
  parts.newcomer.hidden = !when;
  for (const way of parts.newcomer.children) way.hidden = way.dataset.when !== when;
  for (const label of parts.newcomer.querySelectorAll("[data-says]")) {
    label.textContent = filled(label.dataset.says, answer.text);
  }
}
