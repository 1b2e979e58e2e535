# Rolls to hit, to wound and to save, in whole turns of phases. It resembles Warhammer 40,000, by Games Workshop.
format: 1
game: custom
name: {en: "Hit, wound and save", ru: "Попасть, ранить, спастись"}
credit:
  en: A starter system. Its units are made up.
  ru: Стартовая система. Её отряды выдуманы.

stats:
  model:
    move: {default: 6, titles: [M, Mv, Movement]}
    toughness: {default: 4, least: 1, name: {ru: стойкость}, titles: [T]}
    save: {default: 7+, least: 2, name: {ru: спасбросок}, titles: [Sv], text: {en: 7+ is no save., ru: 7+ значит без спасброска.}}
    hp: {default: 1, titles: [W]}
    leadership: {default: 7+, least: 2, most: 12, name: {ru: лидерство}, titles: [Ld]}
    control: {default: 1, least: 0, name: {ru: контроль}, titles: [OC, Objective control]}
  weapon:
    range: {default: 0, titles: [R]}
    attacks: {default: 1, least: 0, name: {ru: атаки}, titles: [A, Att]}
    skill: {default: 4+, least: 2, none: torrent, name: {ru: навык}, titles: [BS, WS, BS/WS, WS/BS, Hit]}
    strength: {default: 4, least: 1, name: {ru: сила}, titles: [S, Str]}
    ap: {default: 0, unsigned: true, name: {ru: бронебойность}, titles: [Armour penetration, Rend]}
    damage: {default: 1, least: 1, titles: [D]}

# Those that abilities read. If you list your own, keep the ones that your weapons are against.
tags: [infantry, vehicle, monster, fly, psyker, character, epic-hero, titanic, walker,
  mounted, beast, swarm, aircraft, fortification, daemon, chaos]

attack:
  steps:
    attack: repeat(weapon.attacks)
    hit_roll: d6
    hit_bonus: 0
    hits: hit_roll = 6 or (hit_roll > 1 and hit_roll + max(-1, min(1, hit_bonus)) >= weapon.skill)
    added_hits: 0
    hit: repeat(hits + added_hits)   # the first is the one that was rolled
    wound_on: if(weapon.strength >= 2 * target.toughness, 2, weapon.strength > target.toughness, 3,
      weapon.strength = target.toughness, 4, 2 * weapon.strength <= target.toughness, 6, 5)
    wound_roll: d6
    wound_bonus: 0
    wounds: wound_roll = 6 or (wound_roll > 1 and wound_roll + max(-1, min(1, wound_bonus)) >= wound_on)
    wound: repeat(wounds)
    shelter: cover and not melee and (target.save > 3 or weapon.ap > 0)
    save_on: target.save + weapon.ap - shelter
    save_roll: d6
    blow: repeat(save_roll = 1 or save_roll < save_on)
    harm: max(weapon.damage, 1)
    ward_on: 7
    damage: if(ward_on > 6, harm, count((harm)d6 < ward_on))

counters:
  shocked: {most: 1, lasts: round, name: {en: Shocked, ru: Шок}}
  fell_back: {most: 1, lasts: turn, name: {en: fell back, ru: отступил}, harm: 0}

rules:
  morale:
    name: {en: Morale, ru: Боевой дух}
    steps:
      roll: 2d6
    effects:
      - {when: turn-start, if: percent_left < 50 and roll < leadership, add: {shocked: 1}}
      - {if: shocked, set: {control: 0}}

turn:
  order: sides
  units: true
  actions: 1
  phases:
    movement: [move, fall-back]
    shooting: [shoot]
    charges: [charge]
    fighting: [fight]
  shared_phases: [fighting]
actions:
  move: {move: move, name: {en: move, ru: движение}}
  fall-back: {move: move, engaged: only, add: {fell_back: 1}, name: {en: fall back, ru: отступление}}
  shoot: {attack: ranged, if: not fell_back, name: {en: shoot, ru: стрельба}}
  charge: {move: 2d6, charge: true, if: not fell_back, name: {en: charge, ru: натиск}}
  fight: {attack: melee, engaged: only, name: {en: fight, ru: схватка}}
engagement: {within: 1, by: charge}

scenario:
  width: 60
  depth: 44
  zone: 10
  spacing: 8
  walls: 8
  wall_length: [4, 8]
  wall_thickness: 2
  barricades: 8
  barricade_length: [5, 8]
  barricade_thickness: 4
  turns: 5
  markers: 5
  scored: turn
  most_copies: 3
scenarios:
  dense: {walls: 14, barricades: 16}

assumptions:
  shooting:
    en: An engaged unit neither shoots nor is shot at. A model attacks with its best weapon, and with any that is `extra`.
      A side scores the markers that it holds at the end of its own turn.
    ru: Отряд в схватке не стреляет, и в него не стреляют. Модель атакует лучшим оружием и тем, что помечено `extra`.
      Сторона получает очки за маркеры, которые держит в конце своего хода.
