// A review desk: single keys, one step at a time, and undo.
//
// A control names its keys in data-key and its step in data-action. Keys pressed while a step is on its way
// wait for it. If it brings something new to judge they are not used, and the reviewer is told.

// Nobody reacts this fast, so a decision made sooner was meant for what was there before.
const REACTION_MS = 200;
// Letters that follow each other this closely belong to one word.
const TYPING_MS = 500;
const NOT_DECISIONS = ["skip", "show", "undo", "help", "fill"];

export const root = document.querySelector(".desk");
const embedded = root.classList.contains("embedded");
const stage = root.querySelector("[data-stage]");
const outcome = root.querySelector("[data-outcome]");
const editor = root.querySelector("[data-editor]");
const input = editor.querySelector("input");
const trailName = `trail ${root.dataset.step}`;
// The steps that undo goes back through. It outlives a reload, but not a visit to another lexeme.
const trail = (!embedded && JSON.parse(sessionStorage.getItem(trailName))) || [];

let busy = false;
let steps = 0;
let waiting = [];
let unused = [];
let steadyAt = 0;
let mutedUntil = 0;
let editing = null;
let underWay = Promise.resolve();

// What a page adds: keys and actions of its own, and what to do once an item is shown.
export const hooks = { keys: {}, actions: {}, shown: () => false, refill() {}, editing() {}, defer: () => false };
export const item = () => stage.firstElementChild;
export const field = (name) => item().querySelector(`input[name="${name}"]`);

export function say(text, level = "info") {
  outcome.className = `outcome ${level}`;
  outcome.textContent = text;
  unused = [];
}

// Adds to what was said, in place of the last remark.
export function remark(text) {
  outcome.querySelector("span")?.remove();
  outcome.append(Object.assign(document.createElement("span"), { textContent: `${outcome.textContent && " · "}${text}` }));
}

// From the cookie, because signing in again in another tab changes it.
const csrfToken = () => /(?:^|; )csrftoken=([^;]*)/.exec(document.cookie)?.[1] ?? "";

export async function ask(address, data, method) {
  const url = new URL(address, location.href);
  if (method === "GET") for (const [name, value] of data) if (name !== "shown") url.searchParams.append(name, value);
  const body = method === "GET" ? null : new URLSearchParams(data);
  const response = await fetch(url, { method, body, headers: { "X-CSRFToken": csrfToken(), Accept: "application/json" } }).catch(() => null);
  if (!response) throw new Error("The server cannot be reached, so that may not be saved. Try again.");
  if (response.redirected) throw new Error("You have been signed out. Sign in in another tab, then try again here.");
  if (response.status === 503) throw new Error((await response.json()).detail);
  if (response.status === 403) throw new Error("You are not allowed to do that. Reload the page.");
  if (!response.ok) throw new Error("The server failed to do that. Reload the page.");
  return response.json();
}

// Returns whether the reviewer has something new to judge.
function show(html) {
  const before = item().dataset.item;
  const focused = root.contains(document.activeElement) || document.activeElement === document.body;
  const control = document.activeElement.id;
  stage.innerHTML = html;
  if (control) item().querySelector(`#${CSS.escape(control)}`)?.focus();
  const moved = item().dataset.item !== before;
  if (moved) closeEditor();
  if (moved && !embedded) {
    const url = new URL(location.href);
    field("place") ? url.searchParams.set("at", field("place").value) : url.searchParams.delete("at");
    history.replaceState(null, "", url);
    scrollTo(0, 0);
  }
  const fresh = hooks.shown({ moved, focus: focused && !editing }) || moved;
  if (editing) placeEditor();
  if (fresh) steady(REACTION_MS * (moved ? 1 : 3));
  return fresh;
}

function steady(delay) {
  steadyAt = Math.max(steadyAt, performance.now() + delay);
  root.dataset.fresh = "";
  setTimeout(() => performance.now() >= steadyAt && delete root.dataset.fresh, delay + 5);
}

export function count(settled) {
  const counter = document.querySelector("[data-waiting]");
  if (!counter || embedded) return;
  const left = (counter.dataset.waiting = Math.max(0, counter.dataset.waiting - settled));
  counter.textContent = `${left.toLocaleString("en")} ${left === 1 ? counter.dataset.one : counter.dataset.many}`;
}

function remember(entry) {
  if (entry) trail.push(entry);
  if (!embedded) sessionStorage.setItem(trailName, JSON.stringify(trail.slice(-200)));
}

// Resolves to the server's reply, or to nothing if there was none.
function step(action, data, then = () => {}) {
  return (underWay = takeStep(action, data, then));
}

async function takeStep(action, data, then) {
  const deciding = !NOT_DECISIONS.includes(action);
  data.set("action", action);
  if (deciding) data.set("receipt", Math.random().toString(36).slice(2));
  busy = true;
  steps += 1;
  root.setAttribute("aria-busy", "true");
  let fresh = true;
  let reply;
  try {
    reply = await ask(root.dataset.step, data, ["skip", "show"].includes(action) ? "GET" : "POST");
    say("", reply.level);
    outcome.innerHTML = reply.notice;
    count(reply.settled);
    fresh = show(reply.html) || reply.level === "error";
    if (reply.change || action === "skip") remember({ place: data.get("place"), change: reply.change });
    if (reply.level !== "error") hooks.refill(reply.refill);
    if (reply.change || action === "undo") root.dispatchEvent(new CustomEvent("lexwright:changed", { bubbles: true }));
  } catch (error) {
    say(error.message, "error");
    // It may have been saved all the same, and is then what undo must take back.
    if (deciding && !reply) remember({ place: data.get("place"), receipt: data.get("receipt") });
  }
  busy = false;
  root.removeAttribute("aria-busy");
  then(reply);
  catchUp(fresh, !reply || reply.level === "error");
}

// Shows the item as it now stands, without holding up the keys. A step taken meanwhile has the last word.
export async function reload() {
  const [asked, data] = [steps, new FormData(item())];
  data.set("action", "show");
  const reply = await ask(root.dataset.step, data, "GET");
  if (!busy && steps === asked) return show(reply.html);
  await new Promise((resume) => setTimeout(resume, 50));
  return field("place")?.value === data.get("place") && reload();
}

function catchUp(fresh, failed) {
  const keys = waiting;
  waiting = [];
  // Undoing and skipping need no look at the new item.
  if (!fresh || (!failed && keys.every((key) => ["u", "s"].includes(key.name)))) keys.forEach(press);
  else if (keys.length) {
    if (keys.some((key) => ["e", "Enter"].includes(key.name))) mutedUntil = performance.now() + TYPING_MS;
    tooSoon(keys);
  }
}

function tooSoon(keys) {
  unused.push(...keys.map((key) => key.name));
  remark(`Not used: ${unused.join(" ")} (pressed before you could see this)`);
  if (!outcome.matches(".error")) outcome.className = "outcome warning";
}

function undo() {
  const last = trail.at(-1);
  if (!last) return say("There is nothing to undo here. Older changes are in the history.");
  const data = new URLSearchParams({ place: last.place, change: last.change ?? "", receipt: last.receipt ?? "" });
  step(last.change || last.receipt ? "undo" : "show", data, (reply) => {
    if (!reply || reply.level === "error") return;
    trail.pop();
    remember();
  });
}

function openEditor(control, text) {
  // What the reviewer saw when they began to type is what their answer refers to.
  editing = { control, data: new FormData(item()), item: item().dataset.item };
  editor.hidden = false;
  editor.querySelector("[data-hint]").textContent = control.dataset.hint ?? "";
  input.ariaLabel = control.dataset.label ?? "Form";
  input.setAttribute("list", control.dataset.list ?? "");
  editing.initial = field(control.dataset.field ?? "text").value;
  input.value = text ?? editing.initial;
  placeEditor();
  input.focus();
  input.select();
  hooks.editing();
}

function placeEditor() {
  const anchor = item().querySelector(editing.control.dataset.edit) ?? item();
  const [box, frame] = [anchor.getBoundingClientRect(), root.getBoundingClientRect()];
  editor.style.top = `${box.top - frame.top + box.height / 2}px`;
  editor.style.left = `${Math.max(0, Math.min(box.left - frame.left, frame.width - editor.offsetWidth))}px`;
}

function closeEditor() {
  const open = editing;
  editing = null;
  editor.hidden = true;
  if (open) item().querySelector(open.control.dataset.edit)?.focus();
  return open;
}

// Resolves to whether what was typed was taken, with the same item still on show.
async function saveEditor({ stay = false } = {}) {
  const text = input.value;
  const { control, data, item: edited } = closeEditor();
  data.set(control.dataset.field ?? "text", text);
  if (stay) data.set("stay", "1");
  while (busy) await underWay;
  let taken = false;
  await step(control.dataset.action, data, (reply) => {
    const failed = !reply || reply.level === "error";
    const same = item().dataset.item === edited;
    taken = same && !failed && !item().querySelector("[role=alert]");
    if (failed && same && !editing) {
      hooks.editing(data);
      openEditor(control, text);
    } else if (failed) remark(`You typed: ${text}`);
  });
  return taken;
}

// A click elsewhere keeps what was typed.
export function leaveEditor() {
  if (editing && input.value !== editing.initial) return saveEditor({ stay: true });
  closeEditor();
}

// Also takes the keys that were pressed while the editor was still on its way.
function type({ name, text }) {
  input.focus();
  if (name === "Enter") saveEditor();
  else if (name === "Escape") closeEditor();
  else if (name === "Backspace") document.execCommand("delete");
  else if (text.length === 1) input.setRangeText(text, input.selectionStart, input.selectionEnd, "end");
}

const controlFor = (name) => item().querySelector(`[data-key~="${CSS.escape(name)}"]`);

function press(key) {
  if (busy) return waiting.push(key);
  if (editing) return type(key);
  if (performance.now() < mutedUntil) {
    mutedUntil = performance.now() + TYPING_MS;
    return tooSoon([key]);
  }
  const control = key.control?.isConnected ? key.control : controlFor(key.name);
  if (!control) {
    if (key.name in hooks.keys) hooks.keys[key.name]();
    else if (/^[aedr1-9]$/.test(key.name)) say(`The key ${key.name} does nothing here. Press ? for the keys.`);
    return;
  }
  const { action } = control.dataset;
  if (control.href) return control.click();
  if (control.dataset.edit) return openEditor(control);
  if (action === "help") return root.querySelector("[data-help]").showModal();
  if (action === "undo") return undo();
  if (action in hooks.actions) return hooks.actions[action]();
  if (hooks.defer(action, () => press({ name: key.name, text: "", meant: true }))) return;
  if (!NOT_DECISIONS.includes(action) && !key.meant && performance.now() < steadyAt) {
    steady(REACTION_MS);
    return tooSoon([key]);
  }
  const data = new FormData(item());
  if (control.name) data.set(control.name, control.value);
  step(action, data);
}

// On a Cyrillic or Arabic keyboard the key in the place of the Latin letter serves.
function nameOf(event) {
  const foreign = event.key.length === 1 && event.key > "~";
  const placed = /^(?:Key|Digit)(.)$/.exec(event.code);
  if (event.key === "؟") return "?";
  const name = foreign && placed ? placed[1] : event.key;
  return /^[a-z]$/i.test(name) ? (event.shiftKey ? "Shift+" : "") + name.toLowerCase() : name;
}

(embedded ? root : document).addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const key = { name: nameOf(event), text: event.key };
  if (event.target === input) {
    if (!["Enter", "Escape"].includes(key.name)) return;
    event.preventDefault();
    if (!event.repeat) type(key);
    return;
  }
  if (event.target.closest("input, select, textarea, dialog, [data-editor]")) return;
  if (["Enter", " "].includes(key.name) && event.target.closest("a, button, summary")) return;
  const typing = (busy || performance.now() < mutedUntil) && (event.key.length === 1 || /^(Back|Esc)/.test(key.name));
  if (!typing && !controlFor(key.name) && !(key.name in hooks.keys) && !/^\w$/.test(key.name)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  // A key that is held down moves on through the cells, but decides once.
  if (!event.repeat || key.name.startsWith("Arrow")) press(key);
}, true);

stage.addEventListener("click", async (event) => {
  const control = event.target.closest("[data-action]");
  if (!control) return;
  const key = { name: control.dataset.key?.split(" ")[0] ?? "click", text: "", control };
  if (!editing || input.value === editing.initial) {
    closeEditor();
    press(key);
  } else if ((await saveEditor()) && control.dataset.action === "accept" && controlFor(key.name)) {
    press({ ...key, meant: true });
  }
});
editor.querySelector("[data-save]").addEventListener("click", () => saveEditor());
editor.querySelector("[data-cancel]").addEventListener("click", closeEditor);
addEventListener("pagehide", () => {
  if (embedded || !field("place")) return;
  const url = new URL(root.dataset.step, location.href);
  url.searchParams.set("action", "leave");
  url.searchParams.set("place", field("place").value);
  fetch(url, { keepalive: true }).catch(() => {});
});
addEventListener("beforeunload", (event) => editing && input.value !== editing.initial && event.preventDefault());
stage.addEventListener("submit", (event) => event.preventDefault());
// The first item is new too. The page may have missed the start of what is being typed.
steady(REACTION_MS);

export const edit = () => controlFor("e") && openEditor(controlFor("e"));
