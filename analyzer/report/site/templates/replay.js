"use strict";
const $ = id => document.getElementById(id);
const battle = JSON.parse($("battle").textContent);
const last = battle.frames.length - 1;
const turns = [...$("log").children];
const fontSize = Math.max(battle.width, battle.depth) / 55;  // in the table's units
const reducesMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
const flipped = ([x, y]) => [x, battle.depth - y];  // the table's y runs up, and the page's down
let shown = 0;  // the turn
let timer = null;  // while it plays

function add(parent, shape, attributes = {}) {
  const element = parent.appendChild(document.createElementNS($("table").namespaceURI, shape));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function drawTerrain() {
  $("table").setAttribute("viewBox", [-fontSize, -fontSize, battle.width + 2 * fontSize, battle.depth + 2 * fontSize]);
  add($("table"), "rect", {class: "ground", width: battle.width, height: battle.depth});
  for (const {ground, at, radius} of battle.patches)
    add($("table"), "circle", {class: ground, cx: at[0], cy: flipped(at)[1], r: radius});
  for (const [kind, boxes] of [["barricade", battle.barricades], ["wall", battle.walls]])
    for (const [x, y, width, height] of boxes)
      add($("table"), "rect", {class: kind, x, y: battle.depth - y - height, width, height});
}

function drawToken(token, before, routes) {
  const place = at => ({transform: `translate(${flipped(at).map(n => n + "px")})`});
  const group = add(models, "g", {class: `token side-${token.side}`});
  Object.assign(group.style, place(token.at));
  if (token.health <= 0) {
    add(group, "text", {"font-size": 1.4 * fontSize, y: fontSize / 2, opacity: 0.5}).textContent = "×";
    return;
  }
  add(group, "circle", {class: "base", r: token.radius, "fill-opacity": 0.15 + 0.85 * token.health});
  if (token.aloft) add(group, "circle", {class: "ring", r: token.radius + fontSize / 2});
  add(group, "text", {"font-size": fontSize, y: -token.radius - fontSize / 4}).textContent = token.label;
  if (before && String(before.at) !== String(token.at)) {
    const route = routes.find(points => String(points[0]) === String(before.at)) ?? [before.at];
    group.animate([...route, token.at].map(place), 600);
  }
}

function show(turn) {
  turn = Math.min(Math.max(turn, 0), last);
  const frame = battle.frames[turn];
  const isAnimated = turn === shown + 1 && !reducesMotion;
  const before = isAnimated ? battle.frames[shown].tokens : [];
  shown = turn;
  models.replaceChildren();
  for (const [x, y, width, height] of frame.doors)
    add(models, "rect", {class: "door", x, y: battle.depth - y - height, width, height});
  for (const {at, radius, holder} of frame.markers) {
    const marker = add(models, "g", {class: `marker side-${holder}`, transform: `translate(${flipped(at)})`});
    add(marker, "circle", {r: radius});
    add(marker, "rect", {x: -fontSize / 2, y: -fontSize / 2, width: fontSize, height: fontSize, transform: "rotate(45)"});
  }
  for (const [at, r] of frame.hazards) add(models, "circle", {class: "hazard", cx: at[0], cy: flipped(at)[1], r});
  for (const [side, route] of frame.moves)
    add(models, "polyline", {class: `side-${side}`, points: route.map(flipped).join(" ")});
  for (const [side, ...ends] of frame.attacks)
    add(models, "polyline", {class: `attack side-${side}`, points: ends.map(flipped).join(" ")});
  const routes = frame.moves.map(([, route]) => route);
  for (const token of frame.tokens) drawToken(token, token.label && before.find(old => old.label === token.label), routes);
  turns.forEach((section, n) => { section.hidden = n > turn; section.classList.toggle("past", n < turn); });
  $("log").scrollTop = turns[turn].offsetTop;
  let title = frame.title;
  if (frame.score) title += ` (${frame.score.join(":")})`;
  if (turn === last) title += `. ${battle.ending}`;
  $("title").textContent = title;
  $("turn").value = turn;
  if (turn === last) pause();
}

function pause() {
  clearInterval(timer);
  timer = null;
  $("play").textContent = $("play").dataset.play;
}

function play() {
  timer = setInterval(() => show(shown + 1), 1400);
  $("play").textContent = $("play").dataset.pause;
  show(shown === last ? 0 : shown + 1);
}

const goTo = turn => { pause(); show(turn); };
$("play").onclick = () => timer ? pause() : play();
$("step").onclick = () => goTo(shown + 1);
$("back").onclick = () => goTo(shown - 1);
$("turn").oninput = event => goTo(Number(event.target.value));
document.onkeydown = event => {
  const step = {ArrowLeft: -1, ArrowRight: 1}[event.key];
  if (step && event.target !== $("turn")) goTo(shown + step);
};
drawTerrain();
const models = add($("table"), "g");
show(0);
