// The cells of a paradigm table: moving between them, explaining the selected one, and refilling the rest.
import { ask, count, edit, field, hooks, leaveEditor, item, reload, remark, root, say } from "./review.js";

let details = {};
let suggested = {};
let selectedCell = null;
let changedCells = [];
let warm = false;
// The refill that is under way. It resolves to whether the reviewer has seen all that it left.
let refilling = null;

const isOutdated = () => "outdated" in item().dataset;
const slots = () => [...item().querySelectorAll(".slot")];
const slotOf = (cell) => item().querySelector(`.slot[data-cell="${cell}"]`);

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}
const word = (text) => element("bdi", "word", text);

function candidate({ form, typed, sure, tokens, like }, index) {
  const button = element("button", "candidate", element("kbd", "", index + 1), word(form), element("span", "number", sure));
  Object.assign(button, { type: "button", name: "text", value: typed });
  if (item().querySelector("[data-edit]")) Object.assign(button.dataset, { key: index + 1, action: "answer" });
  else button.disabled = true;
  const reasons = like.map(([lemma, itsForm]) => [word(lemma), ": ", word(itsForm)]);
  const why = reasons.flatMap((reason, number) => [number ? ", " : "cf. ", ...reason]);
  if (tokens) why.unshift(`${tokens}× in the corpus${why.length ? " · " : ""}`);
  return element("div", "option", button, element("span", "why", ...why));
}

function explain({ name, label, sources, corpus, candidates }) {
  const facts = sources.map((source) => element("span", "", source));
  const sightings = corpus.filter(([form]) => !candidates.some((other) => other.tokens && other.form.toLowerCase() === form));
  facts.push(...sightings.map(([form, tokens]) => element("span", "", word(form), ` ${tokens}× in the corpus`)));
  if (!facts.length && !candidates.length) facts.push("No form yet.");
  item().querySelector("[data-inspector]").replaceChildren(
    element("p", "cell-name", element("b", "", name), element("span", "why", label)),
    ...candidates.map(candidate),
    element("p", "sources", ...facts),
  );
}

function select(slot, focus = true) {
  if (!slot) return;
  for (const other of item().querySelectorAll(".slot.selected")) {
    other.classList.remove("selected");
    other.tabIndex = -1;
  }
  slot.classList.add("selected");
  slot.tabIndex = 0;
  selectedCell = slot.dataset.cell;
  const own = details[selectedCell];
  field("cell").value = selectedCell;
  field("seen").value = JSON.stringify(own.stored);
  field("text").value = own.typed;
  explain(own);
  if (focus) {
    slot.focus({ preventScroll: true });
    slot.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

// To the nearest cell in that direction on the screen, so that the keys cross from one grid to the next.
function move(across, down) {
  const centre = (slot) => {
    const box = slot.getBoundingClientRect();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2, box };
  };
  if (!slotOf(selectedCell)) return;
  const from = centre(slotOf(selectedCell));
  const distance = (slot) => {
    const to = centre(slot);
    const ahead = (to.x - from.x) * across + (to.y - from.y) * down;
    const aside = Math.abs((to.x - from.x) * down + (to.y - from.y) * across);
    const cleared = ahead > (across ? from.box.width : from.box.height) / 2;
    return cleared ? ahead + aside * (across ? 20 : 2) : Infinity;
  };
  const [nearest] = slots().map((slot) => [distance(slot), slot]).sort(([one], [other]) => one - other);
  if (nearest[0] < Infinity) select(nearest[1]);
}

function nextUnsure() {
  const all = slots();
  const start = all.indexOf(slotOf(selectedCell)) + 1;
  const next = [...all.slice(start), ...all.slice(0, start)].find((slot) => slot.matches(".unsure"));
  next ? select(next) : say("No cell of this table is unsure.");
}

// A long table goes on behind the buttons, and accepting takes that part too.
function countBeyond() {
  const note = item().querySelector("[data-beyond]");
  if (!note) return;
  const edge = note.parentElement.getBoundingClientRect().top;
  const below = slots().filter((slot) => slot.matches(".suggested") && slot.getBoundingClientRect().bottom > edge + 4);
  note.hidden = !below.length;
  note.textContent = `↓ ${below.length} more suggested`;
}

const askModel = (cells) => ask(item().dataset.refill, new URLSearchParams({ cells }), "POST");

async function refill(cells) {
  const lexeme = item().dataset.item;
  root.dataset.refilling = Number(root.dataset.refilling ?? 0) + 1;
  try {
    const { refusal, added } = await askModel(cells);
    count(-(added ?? 0));
    if (item().dataset.item !== lexeme) return false;
    if (refusal) return say(refusal, "error");
    const fresh = await reload();
    if (cells === "empty") remark(`Suggestions in this table: ${Object.keys(suggested).length}`);
    return !fresh && item().dataset.item === lexeme;
  } catch (error) {
    say(`The other suggestions were not updated. ${error.message}`, "error");
  } finally {
    if (!--root.dataset.refilling) delete root.dataset.refilling;
  }
}

hooks.shown = ({ moved, focus }) => {
  if (!field("shown")) return false;
  details = JSON.parse(item().querySelector("script").textContent);
  const before = suggested;
  // While they are being worked out again, the old suggestions are still on the screen.
  if (moved || !isOutdated()) suggested = JSON.parse(field("shown").value);
  const changed = moved ? [] : Object.keys(suggested).filter((cell) => suggested[cell] !== before[cell]);
  if (moved || changed.length) changedCells = changed;
  for (const cell of changedCells) if (cell in suggested && !isOutdated()) slotOf(cell).classList.add("changed");
  const updated = changed.filter((cell) => cell in before).length;
  if (updated) remark(`${updated} other suggestion${updated > 1 ? "s" : ""} changed, marked ↻`);
  const first = [".telling", ".unsure", ".suggested", ""].map((kind) => item().querySelector(`.slot${kind}`)).find(Boolean);
  // Where another class has been chosen, the suggestions have left the selected cell for new ones.
  const left = selectedCell in before && !(selectedCell in suggested) && changed.some((cell) => !(cell in before));
  select((!moved && !left && slotOf(selectedCell)) || first, focus);
  countBeyond();
  return changed.length > 0;
};
hooks.refill = (everyCell) => {
  if (everyCell || isOutdated()) refilling = refill(everyCell ? "empty" : "suggested");
};
hooks.actions.fill = () => {
  say("");
  hooks.refill(true);
};
// Accepting waits for the model, and goes ahead only if that changes nothing.
hooks.defer = (action, retry) => {
  if (action !== "accept" || !root.dataset.refilling) return false;
  refilling.then((seen) => (seen ? retry() : remark("Not accepted yet: look at the table again")));
  return true;
};
// Loading a model takes seconds, and so does typing a word.
hooks.editing = (refused) => {
  if (refused) select(slotOf(refused.get("cell")));
  if (!warm && Object.keys(suggested).length) warm = askModel("none").catch(() => {});
};
Object.assign(hooks.keys, {
  ArrowLeft: () => move(-1, 0),
  ArrowRight: () => move(1, 0),
  ArrowUp: () => move(0, -1),
  ArrowDown: () => move(0, 1),
  n: nextUnsure,
  t: () => (item().querySelector(".telling") ? select(item().querySelector(".telling")) : say("No cell stands out in this table.")),
});

addEventListener("scroll", countBeyond);
addEventListener("resize", countBeyond);
root.addEventListener("click", (event) => {
  const slot = event.target.closest(".slot");
  if (!slot) return;
  leaveEditor();
  select(slot);
  // Not dblclick, which is lost if the table is redrawn between the two clicks.
  if (event.detail === 2) edit();
});
hooks.shown({ moved: true, focus: !root.matches(".embedded") });
hooks.refill();
