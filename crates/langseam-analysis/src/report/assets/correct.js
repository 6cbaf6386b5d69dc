// Corrections, and the table of them that `--corrections` reads.

/** By line and place: `{ line, at, answer }`. */
const corrections = new Map();
const keyOf = (line, at) => `${line.index} ${at}`;
const answerFor = (line, at) => (corrections.size ? corrections.get(keyOf(line, at))?.answer : undefined);
let unsaved = false;

/** A token's label in the words of the table. */
function labelOf(tag) {
  return kindOf(tag) === "word" ? (data.languages[languageOf(tag)] ?? "und") : kindOf(tag);
}

function describe(tag) {
  const kind = { name: ", a name", mixed: ", a mixed word" }[kindOf(tag)] ?? "";
  const sure = data.given ? "" : `, ${confidenceOf(tag)}% sure`;
  return `${data.languages[languageOf(tag)] ?? "no language"}${kind}${sure}`;
}

/** The text on one side of a token (`step` is -1 or 1), as far as its document goes. */
function beside(line, at, step) {
  const parts = [];
  let words = data.contextWords;
  for (;;) {
    let end = at;
    while (words > 0 && line.tags[end + step] !== undefined) words -= (line.tags[(end += step)] & NUMBERED) > 0;
    parts.push(step < 0 ? plain(line, end, at) : plain(line, at + 1, end + 1));
    const next = lines[line.index + step];
    if (words === 0 || !(step < 0 ? line : next)?.follows) break;
    [line, at] = [next, step < 0 ? next.tags.length : -1];
  }
  return (step < 0 ? parts.reverse() : parts).join(" ").replace(/\s+/g, " ").trim();
}

function rowOf({ line, at, answer }) {
  const tag = line.tags[at];
  return {
    doc: data.ids[line.document] ?? "[doc]",
    position: line.position + line.tags.slice(0, at).filter((tag) => tag & NUMBERED).length + 1,
    before: beside(line, at, -1),
    word: whole(line.forms[at]),
    after: beside(line, at, 1),
    answer,
    label: data.given ? "" : labelOf(tag),
    confidence: data.given ? "" : (confidenceOf(tag) / 100).toFixed(2),
    given: data.given ? labelOf(tag) : "",
    choices: data.choices,
  };
}

/** An apostrophe keeps a spreadsheet from taking a cell for a formula. */
const cell = (text) => `"${String(text).replace(/^(?=[' ]*[-=+@\t\r])/, "'").replaceAll('"', '""')}"`;

byId("download").addEventListener("click", () => {
  const rows = [...corrections.values()].sort((a, b) => a.line.index - b.line.index || a.at - b.at).map(rowOf);
  const table = [data.columns, ...rows.map((row) => data.columns.map((name) => row[name]))];
  save("corrections.csv", "text/csv", `\ufeff${table.map((row) => `${row.map(cell)}\r\n`).join("")}`);
  unsaved = false;
});
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

/** Asks what a word really is, and calls `done` if that changes anything. */
function correct(line, at, done) {
  const [dialog, known] = [byId("correct"), answerFor(line, at)];
  const settle = (answer) => {
    if (answer) corrections.set(keyOf(line, at), { line, at, answer });
    else corrections.delete(keyOf(line, at));
    unsaved = corrections.size > 0;
    byId("corrections").hidden = !unsaved;
    byId("corrected").textContent = counted(corrections.size, "correction");
    dialog.close();
    done();
  };
  const choice = (answer) =>
    element("button", { type: "button", ariaPressed: answer === known, onclick: () => settle(answer) }, answer);
  const word = whole(line.forms[at]);
  byId("asked").textContent = word;
  byId("context").replaceChildren(`${beside(line, at, -1)} `, element("b", {}, word), ` ${beside(line, at, 1)}`);
  byId("labelled").textContent = `Labelled ${describe(line.tags[at])}. What is it?`;
  byId("answers").replaceChildren(...[...data.languages, "name", "mixed", "either"].map(choice));
  Object.assign(byId("undo"), { hidden: !known, onclick: () => settle() });
  dialog.showModal();
}
