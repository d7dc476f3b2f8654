// Searching the people whom this device has, for when there is no server to ask.
const SHOWN = 50;
const toHiragana = (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60);
export const plain = (text = "") => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");

// Without regard to width, case, spaces or the kind of kana or apostrophe.
export const folded = (text) => plain(text).replace(/[‘’]/g, "'").replace(/[ァ-ヶ]/g, toHiragana);

// Answers as members/views/picker.py does. `exact` is only ever a whole number or a whole name.
export function searchAmong(people, text) {
  const key = folded(text);
  const words = ({ name, reading, nickname, number }) => [name, reading, nickname, number].map(folded);
  const found = people.filter((each) => words(each).some((word) => word.includes(key)));
  const card = text.match(/\/members\/(\d+)\b/)?.[1];
  const exact =
    people.find((each) => (card ? String(each.member) === card : key && plain(each.number) === plain(text))) ??
    found.find((each) => plain(each.name) === plain(text));
  const listed = [...new Set(exact ? [exact, ...found] : found)];
  return { people: listed.slice(0, SHOWN), has_more: listed.length > SHOWN, exact };
}
