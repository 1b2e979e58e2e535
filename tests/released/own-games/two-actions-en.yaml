format: 1
game: custom
stats:
  model: {move: {default: 4}, hp: 10, toughness: {default: 4, least: 1, name: {ru: стойкость}}}
  weapon:
    range: 1
    min_range: 0
    attacks: {default: 3, least: 0, name: {ru: атаки}}
    strength: {default: 4, least: 1, name: {ru: сила}}
    damage: {default: 1, least: 0}
    crit_damage: {default: 3, least: 0, name: {ru: крит. урон}}
turn: {first: rolled}
engagement: {melee_range: 3, shoot_into: 3, shoot_from: true}
default_scenario: mixed
scenario:
  width: 30
  depth: 22
  zone: 4
  turns: 4
  victory: mixed
  most_copies: 15
  most_models: 15
scenarios: {mixed: {}, markers: {victory: markers}, kills: {victory: kills}}
factions:
  north: {name: {en: The North, ru: Север}}
  marsh: {name: {en: The Marsh, ru: Топь}}
  ember: {name: {en: The Embers, ru: Угли}}
upgrades:
  shield: {name: {en: Shield, ru: Щит}, points: 10, add: {toughness: 1}}
  whetstone: {name: {en: Whetstone, ru: Точило}, points: 10, add: {weapon.strength: 1}}
credit: {en: A starter system. Its units are made up., ru: Стартовая система. Её отряды выдуманы.}
tags: [fly]
attack:
  steps:
    toughness: target.toughness + (cover and not melee)
    needed: "if(weapon.strength > toughness, 3, weapon.strength = toughness, 4, 5)"
    crit_on: 6
    die: repeat(weapon.attacks)
    roll: d6
    damage: "if(roll >= crit_on, weapon.crit_damage, roll >= needed, weapon.damage, 0)"
rules:
  flight:
    effects:
      - {if: fly, set: {flies: 1}}
actions:
  move: {move: move, name: {en: move, ru: движение}}
  attack: {attack: any, name: {en: attack, ru: атака}}
  disengage: {move: 3, engaged: only, name: {en: disengage, ru: выход из боя}}
rosters:
  levy:
    name: {en: Levy, ru: Ополченец}
    faction: north
    points: 65
    move: 4
    toughness: 3
    hp: 8
    upgrades: [shield]
    weapons:
      - {name: {en: Spear, ru: Копьё}, range: 2, attacks: 2, strength: 3, damage: 1, crit_damage: 4}
  sled-hound:
    name: {en: Sled hound, ru: Ездовой пёс}
    faction: north
    points: 110
    move: 8
    toughness: 3
    hp: 10
    weapons:
      - {name: {en: Bite, ru: Укус}, range: 1, attacks: 4, strength: 3, damage: 1, crit_damage: 3}
  frost-giant:
    name: {en: Frost giant, ru: Ледяной великан}
    faction: north
    points: 290
    move: 5
    toughness: 5
    hp: 36
    weapons:
      - name: {en: Pine trunk, ru: Сосновый ствол}
        range: 2
        attacks: 3
        strength: 6
        damage: 4
        crit_damage: 8
  bog-guard:
    name: {en: Bog guard, ru: Болотный страж}
    faction: marsh
    points: 120
    move: 3
    toughness: 5
    hp: 20
    upgrades: [whetstone]
    weapons:
      - name: {en: Cleaver, ru: Тесак}
        range: 1
        attacks: 3
        strength: 4
        damage: 2
        crit_damage: 3
  forge-master:
    name: {en: Forge master, ru: Мастер горна}
    faction: ember
    points: 180
    move: 3
    toughness: 6
    hp: 25
    weapons:
      - name: {en: Great hammer, ru: Кувалда}
        range: 1
        attacks: 3
        strength: 5
        damage: 3
        crit_damage: 6
