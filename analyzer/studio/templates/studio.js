"use strict";
// The server fills in every part of the page. This asks for them, and sends what the designer does.
const token = new URLSearchParams(location.search).get("token");
const view = document.getElementById("view");
const message = document.getElementById("message");
const withToken = (path, asked = {}) => `${path}${new URLSearchParams({...asked, token})}`;
const asks = {};  // for each part, what its own form has asked for
const refused = new Map();  // by a field's id: what was typed in it, why that was not taken, and where it is
let isRemoving = false;  // until the page shows it, the items after a removed one are not where they seem
let revision = -1;  // of the draft that the page shows
let askedFor = -1;  // the latest revision whose parts have been asked for
let news = {};  // the server's last event
let pending = 0;  // edits that the server has not answered yet
let queue = Promise.resolve();  // of actions, which are sent one at a time

// The view, and what is chosen in it, from the address.
function place() {
  const [name, first, second] = location.hash.slice(1).split("/").map(decodeURIComponent);
  if (name === "rules") return {view: name, section: first ?? "", id: second ?? ""};
  return {view: name || "units", id: first ?? ""};
}

// Change only what differs, so that the focus, half-typed text and open details all stay.
function morph(old, fresh) {
  const named = new Map([...old.children].filter(child => child.id).map(child => [child.id, child]));
  const ids = new Set([...fresh.children].map(child => child.id));
  for (const [id, child] of named) if (!ids.has(id)) child.remove();
  const nodes = [...fresh.childNodes];
  nodes.forEach((node, n) => {
    // A node with an id is matched by that, and any other by its place.
    const here = old.childNodes[n];
    let same = null;
    if (node.id) same = named.get(node.id);
    else if (!here?.id) same = here;
    const match = same?.nodeName === node.nodeName ? same : null;
    if (match !== here) old.insertBefore(match ?? node, here ?? null);
    if (match) update(match, node);
  });
  while (old.childNodes.length > nodes.length) old.lastChild.remove();
}

function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const isTyping = old === document.activeElement && old.dataset.typing !== undefined;
  const [value, checked] = [fresh.value, fresh.checked];
  for (const {name} of [...old.attributes]) if (!fresh.hasAttribute(name) && !["open", "data-typing"].includes(name)) old.removeAttribute(name);
  for (const {name, value} of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  if (!fresh.matches("[data-part], [data-keep]")) morph(old, fresh);
  if (old.matches("input, select, textarea") && old.dataset.do && !isTyping) {
    if (old.type === "checkbox") old.checked = checked;
    else old.value = value;
  }
}

// One request at a time for each part. If it is wanted again meanwhile, the answer is thrown away.
async function load(part, deep = true) {
  part.again = {deep: deep || part.again?.deep};
  if (part.loading) return;
  part.loading = true;
  try {
    while (part.again && part.isConnected) {
      const {deep} = part.again;
      const name = part === view ? place().view : part.dataset.part;
      const asked = [location.hash, news.revision].join();
      part.again = null;
      const answer = await fetch(withToken(`part/${name}?`, {...place(), ...asks[name]}));
      if (!answer.ok) continue;
      const rendered = await answer.json();
      const fresh = document.createElement("template");
      const focused = document.activeElement.id;
      if (rendered.lang !== document.documentElement.lang) return location.reload();
      if (part.again && asked !== [location.hash, news.revision].join()) { part.again.deep ||= deep; continue; }
      fresh.innerHTML = rendered.html;
      if (part === view && part.shown !== name) { part.replaceChildren(); for (const key in asks) delete asks[key]; }
      part.shown = name;
      morph(part, fresh.content);
      delete part.dataset.waiting;
      if (document.activeElement === document.body) document.getElementById(focused)?.focus();
      if (part === view) revision = Math.max(revision, rendered.revision);
      if (!pending && rendered.revision >= revision && (name === "unit" || !view.querySelector("[data-part=unit]"))) isRemoving = false;
      showRefused();
      if (deep) for (const inner of part.querySelectorAll("[data-part]")) load(inner);
      showProgress();
      fitTables();
    }
  } catch {
    document.getElementById("offline").hidden = false;
  } finally {
    part.loading = false;
  }
}

function loadAll() {
  for (const part of view.querySelectorAll("[data-part]")) part.dataset.waiting = "";
  load(document.querySelector("header"));
  load(view);
}

// The open unit's price comes first, since that is what the designer is watching.
async function loadFigures() {
  const price = document.getElementById("price");
  if (price) await load(price, false);
  for (const part of view.querySelectorAll("[data-live]:not(#price)")) load(part, false);
}

// An edit is heard of twice, from its answer and from the news. Says whether this is the first time.
function catchUp(latest) {
  if (latest <= askedFor) return false;
  askedFor = latest;
  loadAll();
  return true;
}

function showProgress() {
  for (const bar of document.querySelectorAll("progress")) {
    const share = news.progress?.[bar.dataset.job];
    if (share) bar.value = share;
    else bar.removeAttribute("value");
  }
}

function say(text) {
  message.hidden = !text;
  message.firstChild.textContent = text ?? "";
}

// Text that was not taken stays in its field, with the reason, until it is mended or given up.
function showRefused() {
  for (const old of document.querySelectorAll(".refusal")) old.remove();
  for (const field of document.querySelectorAll("[data-refused]")) delete field.dataset.refused;
  for (const [id, {value, cause}] of refused) {
    const field = document.getElementById(id);
    if (!field) continue;
    field.dataset.refused = "";
    if (field.dataset.typing === undefined && field.type !== "checkbox") field.value = value;
    const note = Object.assign(document.createElement("p"), {className: "fault refusal", role: "alert", textContent: cause});
    field.parentElement.append(note);
  }
  document.body.classList.toggle("refusing", refused.size > 0);
}

function noteAnswer(field, cause) {
  if (!field) return;
  if (cause) refused.set(field.id, {...field, cause});
  else refused.delete(field.id);
  showRefused();
  if (cause) document.getElementById(field.id)?.parentElement.querySelector(".refusal")?.scrollIntoView({block: "nearest"});
}

// Actions go in order, each with the revision that the last one left.
function act(asked, field) {
  const isEdit = ["set", "add", "copy", "remove", "undo", "redo", "try", "take"].includes(asked.do);
  if (isEdit) pending += 1;
  document.body.classList.toggle("editing", pending > 0);
  queue = queue.then(async () => {
    if (["save", "save-as"].includes(asked.do) && refused.size) {
      location.hash = [...refused.values()][0].hash;
      return say(document.getElementById("mend-first").textContent);
    }
    try {
      const sent = {revision, ...asked};
      const answer = await fetch(withToken("act?"), {method: "POST", body: JSON.stringify(sent)});
      const done = await answer.text().then(text => text.startsWith("{") ? JSON.parse(text) : {error: text});
      say(field ? "" : done.error);
      noteAnswer(field, done.error);
      if (!done.error && ["reload", "open", "start", "remove"].includes(asked.do)) refused.clear();
      if (done.error) isRemoving = false;
      const hasChanged = isEdit && done.revision > sent.revision;
      if (isEdit || ["save", "reload"].includes(asked.do)) revision = done.revision ?? revision;
      if (done.go && `#${encodeURI(done.go)}` !== location.hash) location.hash = done.go;
      if (hasChanged) catchUp(done.revision);
      else if (!done.error || done.outdated) loadAll();
    } catch {
      const offline = document.getElementById("offline");
      offline.hidden = false;
      isRemoving = false;
      noteAnswer(field, offline.textContent);
    }
    if (isEdit) pending -= 1;
    document.body.classList.toggle("editing", pending > 0);
  });
}

const request = (source, value) => ({do: source.dataset.do, path: JSON.parse(source.dataset.path ?? "[]"), value});

function ask(name, values) {
  asks[name] = values;
  load(document.querySelector(`[data-part=${name}]`));
}

const local = {
  dismiss: () => say(""),
  page: button => ask("list", {...asks.list, page: button.value}),
  download: button => Object.assign(document.createElement("a"), {href: withToken(button.value), download: ""}).click(),
  watch: button => {
    const frame = Object.assign(document.createElement("iframe"), {src: withToken(`${button.value}&`), title: button.textContent});
    document.querySelector(".player").replaceChildren(frame);
    frame.scrollIntoView();
  },
  theme: () => {
    const isDark = (localStorage.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light")) === "dark";
    document.documentElement.dataset.theme = localStorage.theme = isDark ? "light" : "dark";
  },
};

addEventListener("click", event => {
  const button = event.target.closest("button");
  // A double click is one click. By the second, another button may be under the pointer.
  const isRepeatable = button?.dataset.local || ["undo", "redo"].includes(button?.dataset.do);
  if (button && event.detail > 1 && !isRepeatable) return event.preventDefault();
  if (["copy", "remove", "add", "try"].includes(button?.dataset.do)) {
    if (isRemoving) return;
    isRemoving = button.dataset.do === "remove";
  }
  if (button?.dataset.local) local[button.dataset.local](button);
  else if (button?.dataset.do) act(request(button, button.value));
});
addEventListener("input", ({target}) => {
  if (target.dataset.do) target.dataset.typing ??= "";
  const form = target.closest("form[data-asks]:not([data-on-submit])");
  if (form) ask(form.dataset.asks, Object.fromEntries(new FormData(form)));
});
addEventListener("change", ({target}) => {
  const outdated = target.dataset.typing === "outdated" ? {revision: -1} : {};
  delete target.dataset.typing;
  const field = target.dataset.do === "set" ? {id: target.id, value: target.value, hash: location.hash} : undefined;
  if (target.dataset.do) act({...request(target, target.type === "checkbox" ? target.checked : target.value), ...outdated}, field);
});
addEventListener("submit", event => {
  event.preventDefault();
  const form = event.target, data = new FormData(form);
  if (form.dataset.asks) return ask(form.dataset.asks, Object.fromEntries(data));
  const fields = Object.fromEntries([...data.keys()].map(key => [key, data.getAll(key)]));
  act({...request(form, data.get("value") ?? event.submitter?.value ?? ""), fields});
  if (form.dataset.do === "add") form.reset();
});
addEventListener("keydown", event => {
  const focused = document.activeElement;
  const isTyping = focused.dataset.typing !== undefined || (focused.name && focused.value);
  if (event.key === "Escape") {
    say("");
    if (refused.delete(focused.id)) { delete focused.dataset.typing; loadAll(); }
  }
  if (!(event.ctrlKey || event.metaKey)) return;
  // By the key's place, so that they work in a Russian layout too.
  const wanted = {KeyS: "save", KeyY: "redo", KeyZ: event.shiftKey ? "redo" : "undo", Enter: "commit"}[event.code];
  if (!wanted || (isTyping && ["undo", "redo"].includes(wanted))) return;
  event.preventDefault();
  focused.blur();  // which sends what is typed in it
  focused.focus();
  if (wanted !== "commit") act({do: wanted});
});
addEventListener("beforeunload", event => { if (refused.size) event.preventDefault(); });
addEventListener("hashchange", () => {
  loadAll();
  if (matchMedia("(max-width: 860px)").matches) { scrollTo(0, 0); view.focus({preventScroll: true}); }
});

const events = new EventSource(withToken("events?"));
events.onerror = () => { document.getElementById("offline").hidden = false; };
events.onmessage = event => {
  const before = news;
  news = JSON.parse(event.data);
  document.getElementById("offline").hidden = true;
  // Another tab's edit may have moved what is being typed into, so that is not sent as current.
  if (news.revision > revision && !pending && "typing" in document.activeElement.dataset) document.activeElement.dataset.typing = "outdated";
  if (!catchUp(news.revision) && news.figures !== before.figures) loadFigures();
  showProgress();
};
if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
