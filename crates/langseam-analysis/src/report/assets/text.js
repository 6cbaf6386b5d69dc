// The text's data, as `data.rs` writes it.

const data = JSON.parse(byId("data").textContent);

const [GLUED, INSERTED, NUMBERED, MASKED] = [1, 2, 4, 8];
const KINDS = ["word", "name", "mixed", "other"];
const kindOf = (tag) => KINDS[(tag >> 4) & 3];
/** Its place in `data.languages`, or -1. */
const languageOf = (tag) => (tag >> 13) - 1;
const confidenceOf = (tag) => 100 - ((tag >> 6) & 127);
const isDoubtful = (tag) => confidenceOf(tag) < data.doubtful;
/** A mixed word comes in two parts. */
const whole = (form) => (typeof form === "string" ? form : form.join(""));

/** Sentences in order. One `follows` the one before if they are next to each other in one document. */
const lines = [];
const documentNames = new Map();
for (const [number, stretch] of data.stretches) {
  let [document, speaker, position] = [0, "", 0];
  for (const [forms, tags, news] of stretch) {
    if (news) {
      ({ document = document, speaker = speaker, position = position } = news);
      if ("name" in news) documentNames.set(document, news.name);
    }
    const last = lines.at(-1);
    const follows = last?.document === document && number - last.stretch <= 1;
    lines.push({ index: lines.length, stretch: number, document, speaker, position, follows, forms, tags });
    for (const tag of tags) position += (tag & NUMBERED) > 0;
  }
}

const foldings = new Map();
/** Without letter case or accents, for searching. */
function fold(text) {
  let folded = foldings.get(text);
  if (folded === undefined) {
    folded = text.normalize("NFD").toLowerCase().replace(/[\u0300-\u036f]/g, "");
    foldings.set(text, (folded = folded.replaceAll("’", "'").replaceAll("ς", "σ")));
  }
  return folded;
}

const spaceBefore = (line, at) => (at > 0 && !(line.tags[at] & GLUED) ? " " : "");

/** A line's tokens from one place to another, as they were written. */
function plain(line, from, to) {
  const tokens = line.forms.slice(from, to);
  return tokens.map((form, at) => spaceBefore(line, from + at) + whole(form)).join("");
}

/** The places of the tokens that a folded phrase touches. */
function placesOf(phrase, line) {
  const parts = () => line.forms.map((form, at) => spaceBefore(line, at) + fold(whole(form)));
  line.folded ??= parts().join("");
  let start = line.folded.indexOf(phrase);
  if (start < 0) return [];
  const places = [];
  let end = 0;
  parts().forEach((part, at) => {
    while (start >= 0 && start + phrase.length <= end) start = line.folded.indexOf(phrase, start + phrase.length);
    end += part.length;
    if (start >= 0 && start < end) places.push(at);
  });
  return places;
}

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
