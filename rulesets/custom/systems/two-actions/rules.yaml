# Lone fighters with two actions each, and one roll to hit. It resembles Warcry, by Games Workshop.
format: 1
game: custom
name: {en: Two actions, ru: Два действия}
credit:
  en: A starter system. Its units are made up.
  ru: Стартовая система. Её отряды выдуманы.

stats:
  model:
    move: {default: 4, titles: [M, Mv]}
    toughness: {default: 4, least: 1, name: {ru: стойкость}, titles: [T]}
    hp: {default: 10, titles: [W]}
  weapon:
    min_range: {default: 0, titles: [Minimum range]}
    range: {default: 1, titles: [R, Max range]}
    attacks: {default: 3, least: 0, name: {ru: атаки}, titles: [A, Att]}
    strength: {default: 4, least: 1, name: {ru: сила}, titles: [S, Str]}
    damage: {default: 1, least: 0, titles: [D, Hit damage]}
    crit_damage: {default: 3, least: 0, name: {ru: крит. урон}, titles: [Crit, Critical, Critical damage, Crit dmg]}
tags: [fly]

attack:
  steps:
    toughness: target.toughness + (cover and not melee)
    needed: if(weapon.strength > toughness, 3, weapon.strength = toughness, 4, 5)
    crit_on: 6
    die: repeat(weapon.attacks)
    roll: d6
    damage: if(roll >= crit_on, weapon.crit_damage, roll >= needed, weapon.damage, 0)

rules:
  flight:
    effects:
      - {if: fly, set: {flies: 1}}

turn: {first: rolled}
actions:
  move: {move: move, name: {en: move, ru: движение}}
  attack: {attack: any, name: {en: attack, ru: атака}}
  disengage: {move: 3, engaged: only, name: {en: disengage, ru: выход из боя}}
engagement: {within: 1, melee_range: 3, shoot_into: 3, shoot_from: true}

default_scenario: mixed
scenario:
  width: 30
  depth: 22
  zone: 4
  turns: 4
  victory: mixed
  markers: 4
  most_models: 15
  most_copies: 15
scenarios:
  mixed: {}
  markers: {victory: markers}
  kills: {victory: kills}
