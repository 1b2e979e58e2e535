# Units that test Quality to hit and Defence to block. It resembles the games of One Page Rules.
format: 1
game: custom
name: {en: Quality and defence, ru: Качество и защита}
credit:
  en: A starter system. Its units are made up.
  ru: Стартовая система. Её отряды выдуманы.

stats:
  model:
    move: {default: 6, column: false}
    quality: {default: 4+, least: 2, most: 6, titles: [Qua], text: {en: To hit and for morale., ru: Для попаданий и боевого духа.}}
    defence: {default: 4+, least: 2, most: 6, titles: [D], text: {en: To block a hit., ru: Чтобы отразить попадание.}}
    hp: {default: 1, titles: [Tough, W]}
  weapon:
    range: {default: 0, titles: [R]}
    attacks: {default: 1, least: 0, name: {ru: атаки}, titles: [A, Att, Atk]}
    ap: {default: 0, unsigned: true, name: {ru: бронебойность}}

attack:
  weapons: all
  steps:
    attack: repeat(weapon.attacks)
    hit_roll: d6
    hit_on: if(melee and attacker.fought, 6, attacker.quality)
    hit_bonus: 0
    hits: hit_roll = 6 or (hit_roll > 1 and hit_roll + hit_bonus >= hit_on)
    added_hits: 0
    hit: repeat(hits + added_hits)   # the first is the one that was rolled
    copies: 1
    copy: repeat(copies)
    shelter: cover and not melee
    block_roll: d6
    blocked: block_roll = 6 or (block_roll > 1 and block_roll >= target.defence + weapon.ap - shelter)
    wounds: 1
    damage: if(blocked, 0, wounds)

counters:
  shaken: {most: 1, name: {en: Shaken, ru: Шок}, harm: 0.3}
  fought: {most: 1, lasts: round, name: {en: has fought, ru: уже бился}, harm: 0}

rules:
  fatigue:
    effects:
      - {when: after-attack, if: melee, add: {fought: 1}}
  morale:
    name: {en: Morale, ru: Боевой дух}
    steps:
      roll: d6
      failed: roll = 1 or (roll < 6 and roll < quality)
    effects:
      - {when: lost-melee, if: failed, add: {shaken: 1}}
      - {when: lost-melee, if: failed and percent_left <= 50, do: remove}
      - {when: after-attacked, if: not melee and lost > 0 and percent_left <= 50 and failed, add: {shaken: 1}}
  shock:
    name: {en: Shaken, ru: Шок}
    effects:
      - {if: shaken, set: {control: 0}}
      - {when: turn-start, if: shaken, do: skip, set: {shaken: 0}}

turn: {units: true, actions: 1, first: finished}
actions:
  hold: {attack: ranged, name: {en: hold, ru: стоять}}
  advance: {move: move, attack: ranged, engaged: any, name: {en: advance, ru: наступать}}
  rush: {move: 2 * move, engaged: any, name: {en: rush, ru: бежать}}
  charge: {move: 2 * move, charge: true, attack: melee, engaged: any, name: {en: charge, ru: натиск}}
engagement: {within: 0.5, by: charge, shoot_into: 1000, shoot_from: true, strike_back: true, step_back: 1}

scenario:
  width: 72
  depth: 48
  zone: 12
  spacing: 10
  walls: 8
  wall_length: [4, 8]
  wall_thickness: 2
  barricades: 10
  barricade_length: [5, 8]
  barricade_thickness: 4
  turns: 4
  markers: [3, 5]
  holding: alone
  keeps: true
  scored: end
scenarios:
  dense: {walls: 14, barricades: 18}
