# What a ruleset of the game `custom` gets for all that it leaves out. docs/own-game.md explains each key.
format: 1
game: custom
length_unit: inches

stats:
  model:
    move: {default: 6, least: 0, name: {ru: движение}}
    hp: 1
  weapon:
    range: 0

turn:
  order: alternate
  group: 1
  first: same
  actions: 2
  units: false
  phases: {}
  shared_phases: []

engagement:
  within: 1
  melee_range: 2
  by: any
  shoot_into: 0
  shoot_from: false
  strike_back: false
  step_back: 0

transport:
  within: 3
  cost: 0
  seats: 1

default_scenario: standard
scenario:
  width: 36
  depth: 36
  zone: 6
  spacing: 6
  distance: null
  base: 1.2
  walls: 4
  wall_length: [3, 6]
  wall_thickness: 1
  barricades: 6
  barricade_length: [3, 5]
  barricade_thickness: 2
  patches: 1
  turns: 5
  victory: markers
  markers: 4
  marker_range: 3
  holding: most
  keeps: false
  scored: round
  kill_score: 0
  draw_margin: 0
  budget: 1000
  unspent: 0.05
  most_copies: 30
  most_models: 200
scenarios:
  standard: {}
  open: {walls: 0, barricades: 0, patches: 0}
  dense: {walls: 10, barricades: 12, patches: 2}
  duel: {walls: 0, barricades: 0, patches: 0, distance: 12, victory: kills, turns: 20}

assumptions:
  table:
    en: Terrain and markers are placed at random for each battle, and turned half round for the other side. Walls block
      moves and sight. A target has cover if a wall hides a part of it, or if it is in or just behind light terrain.
    ru: Местность и маркеры ставятся случайно в каждом бою, одинаково для обеих сторон. Стены закрывают путь и обзор.
      Цель в укрытии, если стена закрывает её часть либо она стоит в лёгкой местности или сразу за ней.
  units:
    en: A unit whose models keep together stands in one close round group. It moves, sees and measures as a whole, so all its
      models fight or none does. Its most numerous models are hit first, and it moves and tests as the last of them.
    ru: Отряд, модели которого держатся вместе, стоит плотной круглой группой. Он ходит, видит и меряет расстояния целиком,
      так что бьются либо все модели, либо ни одна. Первыми гибнут самые многочисленные, а ходит и проходит проверки он как последняя.
  markers:
    en: A marker that both sides contest is nobody's. A side that is wiped out keeps its score, and the other plays on.
    ru: Маркер, который оспаривают обе стороны, ничей. Уничтоженная сторона сохраняет свой счёт, а другая доигрывает.
