// Shows the text a page at a time, filtered and searched.

/** More would make each change of a filter slow to draw. */
const PAGE_LINES = 50;
/** The most entries of a menu. Others get in when they are chosen from a strip or a line. */
const MENU_ENTRIES = 2000;
const LOOKS = 8;

const form = byId("filters");
const { search, language, only, speaker, source } = form.elements;
const box = byId("lines");
/** The lines that pass the filters, each with the places that it was chosen for. */
let hits = [];
let first = 0;
/** A listed word whose occurrences are shown. Unlike a search, it tells accents apart. */
let listed = null;

const isOrdinary = (tag) => kindOf(tag) !== "other" && kindOf(tag) !== "name" && languageOf(tag) >= 0;
const ONLY = {
  insertions: (line, at) => line.tags[at] & INSERTED,
  doubtful: (line, at) => isDoubtful(line.tags[at]),
  names: (line, at) => kindOf(line.tags[at]) === "name",
  mixed: (line, at) => kindOf(line.tags[at]) === "mixed",
  corrected: answerFor,
  switches(line, at) {
    if (!isOrdinary(line.tags[at])) return false;
    let before = at - 1;
    while (before >= 0 && !isOrdinary(line.tags[before])) before--;
    return before >= 0 && languageOf(line.tags[before]) !== languageOf(line.tags[at]);
  },
};

function offer(menu, value, name) {
  if (![...menu.options].some((option) => option.value === String(value))) menu.add(new Option(name, value));
  menu.value = value;
}

function filter() {
  const query = fold(search.value.trim().replace(/\s+/g, " "));
  const exact = /^["“„](.+)["”“]$/.exec(query)?.[1];
  const phrase = listed ? "" : (exact ?? query);
  const tests = [ONLY[only.value]].filter(Boolean);
  const wanted = { language: language.value, speaker: speaker.value, source: source.value };
  if (wanted.language) tests.push((line, at) => languageOf(line.tags[at]) === Number(wanted.language));
  if (listed) tests.push((line, at) => whole(line.forms[at]).toLowerCase() === listed);
  else if (exact) tests.push((line, at) => ` ${exact} `.includes(` ${fold(whole(line.forms[at]))} `));
  hits = [];
  let words = 0;
  for (const line of lines) {
    if (wanted.speaker && line.speaker !== wanted.speaker) continue;
    if (wanted.source && line.document !== Number(wanted.source)) continue;
    let places = [];
    if (phrase || tests.length) {
      places = phrase ? placesOf(phrase, line) : line.tags.map((_, at) => at);
      places = places.filter((at) => tests.every((test) => test(line, at)));
      if (!places.length) continue;
    }
    words += places.length;
    // A language's words stand out already.
    hits.push({ line, places: query || only.value ? places : [] });
  }
  const sentences = counted(hits.length, "sentence");
  byId("found").textContent = words ? `${counted(words, "word")} in ${sentences}` : sentences;
  turnTo(0);
}

function tokenElement(line, at, found) {
  const [tag, written, answer] = [line.tags[at], line.forms[at], answerFor(line, at)];
  const parts = typeof written === "string" ? [written] : [written[0], element("span", { className: "seam" }), written[1]];
  const token = element("span", { className: found ? "found" : "" }, ...parts);
  if (tag & MASKED) token.classList.add("masked");
  if (tag & MASKED || !(tag & NUMBERED)) return token;
  const answered = data.languages.indexOf(answer);
  const shown = answered >= 0 ? answered : answer === "either" ? -1 : languageOf(tag);
  token.classList.add("word", shown >= 0 ? `c${Math.min(shown, LOOKS - 1)}` : "none");
  const kind = answer ?? kindOf(tag);
  if (kind === "name" || kind === "mixed") token.classList.add(kind);
  if (answer || isDoubtful(tag)) token.classList.add(answer ? "corrected" : "doubtful");
  const title = answer ? `corrected to ${answer}` : describe(tag);
  const onclick = () =>
    correct(line, at, () => {
      const anew = tokenElement(line, at, found);
      token.replaceWith(anew);
      focusWord(anew);
    });
  return Object.assign(token, { title, role: "button", tabIndex: -1, onclick });
}

function lineElement({ line, places }, before) {
  const text = element("p", { dir: "auto" });
  const found = new Set(places);
  line.tags.forEach((_, at) => text.append(spaceBefore(line, at), tokenElement(line, at, found.has(at))));
  const name = documentNames.get(line.document);
  const sifted = search.value || only.value || language.value || speaker.value;
  if (sifted) {
    const where = [line.speaker, name].filter(Boolean).join(" · ");
    const open = element("button", { title: `${where}: open in its document`, onclick: () => openAt(line) }, where);
    return [element("div", { className: "line" }, open, text)];
  }
  const row = element("div", { className: "line" });
  const repeated = line.follows && before?.speaker === line.speaker;
  row.append(element("bdi", { title: line.speaker }, repeated ? "" : line.speaker), text);
  if (line.follows && before) return [row];
  return [element("h3", { dir: "auto" }, line.position > 0 ? `${name}, continued` : name), row];
}

function turnTo(start) {
  first = Math.max(0, start);
  const page = hits.slice(first, first + PAGE_LINES);
  box.replaceChildren(...page.flatMap((hit, at) => lineElement(hit, page[at - 1]?.line)));
  if (!page.length) box.append(element("p", { className: "soft" }, "Nothing in the text on this page fits."));
  box.querySelector(".word")?.setAttribute("tabindex", 0);
  const [from, to] = [first + 1, first + page.length].map((number) => number.toLocaleString("en"));
  byId("range").textContent = hits.length > PAGE_LINES ? `${from}–${to}` : "";
  for (const button of document.querySelectorAll("[data-turn]")) {
    button.disabled = button.dataset.turn < 0 ? first === 0 : first + PAGE_LINES >= hits.length;
  }
}

function clear() {
  for (const field of [search, language, only, speaker, source]) field.value = "";
  listed = null;
}

function goToText() {
  byId("text").focus({ preventScroll: true });
  byId("text").scrollIntoView();
}

function openDocument(number, name) {
  clear();
  offer(source, number, name);
  filter();
  goToText();
}

function openAt(line) {
  openDocument(line.document, documentNames.get(line.document));
  const at = hits.findIndex((hit) => hit.line === line);
  turnTo(at - 5);
  const row = box.querySelectorAll(".line")[at - first];
  row.classList.add("opened");
  focusWord(row.querySelector(".word"));
}

/** The text is one stop for the Tab key; arrows move within it. */
function focusWord(word) {
  if (!word) return;
  box.querySelector('[tabindex="0"]')?.setAttribute("tabindex", -1);
  word.tabIndex = 0;
  word.focus();
}

box.addEventListener("keydown", (event) => {
  const word = event.target.closest(".word");
  if (!word || event.altKey || event.ctrlKey || event.metaKey) return;
  const words = [...box.querySelectorAll(".word")];
  const onward = getComputedStyle(word).direction === "rtl" ? -1 : 1;
  const entry = (row) => row.querySelector(".word.found") ?? row.querySelector(".word");
  const rows = [...box.querySelectorAll(".line")].filter(entry);
  const row = (step) => entry(rows[rows.indexOf(word.closest(".line")) + step] ?? word.closest(".line"));
  const act = {
    ArrowRight: () => focusWord(words[words.indexOf(word) + onward]),
    ArrowLeft: () => focusWord(words[words.indexOf(word) - onward]),
    ArrowDown: () => focusWord(row(1)),
    ArrowUp: () => focusWord(row(-1)),
    Enter: () => word.click(),
    " ": () => word.click(),
  }[event.key];
  if (!act) return;
  event.preventDefault();
  act();
});

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", (event) => {
  if (event.target === search) listed = null;
  filter();
});
byId("clear").addEventListener("click", () => {
  clear();
  filter();
});
for (const button of document.querySelectorAll("[data-turn]")) {
  button.addEventListener("click", () => {
    turnTo(first + button.dataset.turn * PAGE_LINES);
    if (button.disabled || box.getBoundingClientRect().top < 0) goToText();
  });
}
for (const button of document.querySelectorAll("[data-only]")) {
  button.addEventListener("click", () => {
    clear();
    listed = button.dataset.word.toLowerCase();
    [search.value, only.value, language.value] = [`"${button.dataset.word}"`, button.dataset.only, button.dataset.language ?? ""];
    filter();
    goToText();
  });
}
for (const strip of document.querySelectorAll(".strip")) {
  const open = () => openDocument(strip.dataset.document, strip.querySelector("title").textContent);
  strip.setAttribute("role", "link");
  strip.setAttribute("tabindex", 0);
  strip.closest("svg").setAttribute("role", "group");
  strip.addEventListener("click", open);
  strip.addEventListener("keydown", (event) => event.key === "Enter" && open());
}

const speakers = [...new Set(lines.map((line) => line.speaker))].filter(Boolean);
speakers.sort(new Intl.Collator("en", { numeric: true }).compare);
speaker.append(...speakers.slice(0, MENU_ENTRIES).map((name) => new Option(name, name)));
source.append(...[...documentNames].slice(0, MENU_ENTRIES).map(([number, name]) => new Option(name, number)));
language.append(...data.languages.map((code, at) => new Option(code, at)));
speaker.parentElement.hidden = !speakers.length;
box.classList.toggle("anonymous", !speakers.length);
filter();
