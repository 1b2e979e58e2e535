"use strict";
// Works out the steps of a recipe, as analysis/formula/recipe.py does.
const recipe = JSON.parse(document.getElementById("recipe").textContent);
const form = document.getElementById("unit");
const models = document.getElementById("models");

const total = (values) => values.reduce((a, b) => a + b, 0);
const FUNCTIONS = {
  "+": (...values) => total(values),
  "-": (a) => -a,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "=": (a, b) => a === b,
  "<>": (a, b) => a !== b,
  and: (...values) => values.every(Boolean),
  or: (...values) => values.some(Boolean),
  not: (a) => !a,
  if: (test, then, otherwise) => (test ? then : otherwise),
  min: Math.min,
  max: Math.max,
  abs: Math.abs,
  floor: Math.floor,
  sqrt: Math.sqrt,
  power: Math.pow,
  lookup(table, value) {
    const [direction, values, results] = recipe.tables[table];
    const worse = values.filter((each) => each * direction < value * direction).length;
    return results[Math.min(worse, values.length - 1)];
  },
};

// A scope is a weapon, a kind of model or the unit: what is known of it, and its parts.
function valueOf(expression, scope) {
  if (typeof expression === "number") return expression;
  if (typeof expression === "string") {
    return scope.known.has(expression) ? scope.known.get(expression) : valueOf(expression, scope.owner);
  }
  const [name, ...parts] = expression;
  if (name === "sum" || name === "best") {
    const values = scope.parts.map((part) => valueOf(parts[0], part));
    return name === "best" && values.length ? Math.max(...values) : total(values);
  }
  return Number(FUNCTIONS[name](...parts.map((part) => valueOf(part, scope))));
}

const boxOf = (fieldset, name) => [...fieldset.elements].find((box) => box.name === name);

function scopeOf(fieldset, owner) {
  const holder = fieldset.dataset.holder;
  const read = (name, usual) => {
    const box = boxOf(fieldset, name);
    if (box.type === "checkbox") return Number(box.checked);
    if (!box.validity.valid) return NaN;
    return box.value === "" ? usual : box.valueAsNumber;
  };
  const known = new Map(recipe.inputs[holder].map((box) => [box.name, read(box.name, box.usual)]));
  if (holder === "model") known.set("#count", read("#count", 1));
  else known.set("#melee", Number(holder === "melee"));
  const scope = { known, owner, working: fieldset.querySelector(".working") };
  scope.parts = [...fieldset.querySelectorAll("fieldset")].map((part) => scopeOf(part, scope));
  return scope;
}

const inWords = (value) =>
  Number.isFinite(value) ? value.toLocaleString(document.documentElement.lang, { maximumFractionDigits: 2 }) : "–";

function update() {
  const unit = { known: new Map(Object.entries(recipe.constants)), working: document.getElementById("working") };
  unit.parts = [...models.children].map((fieldset) => scopeOf(fieldset, unit));
  const size = valueOf(["sum", "#count"], unit);
  unit.known.set("#models", size);
  const levels = [unit.parts.flatMap((model) => model.parts), unit.parts, [unit]];
  for (const step of recipe.steps) {
    for (const scope of levels[step.level]) scope.known.set(step.name, valueOf(step.value, scope));
  }
  levels.forEach((scopes, level) => {
    const shown = recipe.steps.filter((step) => step.level === level && step.title && step.name !== "#price");
    for (const scope of scopes) {
      scope.working.textContent = shown.map((step) => `${step.title} ${inWords(scope.known.get(step.name))}`).join(" · ");
    }
  });
  const isSound = size > 0 && !form.querySelector("input:invalid");
  document.getElementById("price").value = inWords(isSound ? unit.known.get("#price") : NaN);
  document.getElementById("outside").hidden = !unit.known.get("#outside");
}

function add(holder, list, values) {
  const fieldset = document.getElementById(holder).content.firstElementChild.cloneNode(true);
  for (const input of recipe.inputs[holder]) {
    const box = boxOf(fieldset, input.name);
    const value = Object.hasOwn(values, input.key) ? values[input.key] : input.usual;
    if (input.is_ability) box.checked = Boolean(value);
    else if (!input.is_optional || value !== input.usual) box.value = value;
  }
  return list.appendChild(fieldset);
}

function startFrom(roster) {
  models.replaceChildren();
  for (const kind of recipe.rosters[roster]) {
    const fieldset = add("model", models, kind.values);
    boxOf(fieldset, "#count").value = kind.count;
    for (const [holder, values] of kind.weapons) add(holder, fieldset.querySelector(".weapons"), values);
  }
  update();
}

form.addEventListener("input", ({ target }) => (target.id === "roster" ? startFrom(target.selectedIndex) : update()));
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("click", ({ target }) => {
  const fieldset = target.closest("fieldset");
  if (target.dataset.add) add(target.dataset.add, fieldset ? fieldset.querySelector(".weapons") : models, {});
  else if ("remove" in target.dataset) fieldset.remove();
  else return;
  update();
});
startFrom(document.getElementById("roster").selectedIndex);
