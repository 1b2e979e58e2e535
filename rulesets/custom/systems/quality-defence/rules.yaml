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

abilities:
  rending:
    name: {en: Rending, ru: Разрыв}
    text:
      en: A natural 6 to hit has 4 more ap, and the weapon ignores Regeneration.
      ru: Натуральная 6 на попадание даёт ещё 4 бронебойности, и оружие игнорирует Регенерацию.
    effects:
      - {when: attacking, if: hit_roll = 6 and hit = 1, add: {weapon.ap: 4}}
  blast:
    name: {en: Blast, ru: Взрыв}
    text:
      en: Each hit becomes $x, or as many as the target has models. Cover does not help.
      ru: Каждое попадание превращается в $x, но не больше, чем моделей у цели. Укрытие не помогает.
    params: {x: 3}
    effects:
      - when: attacking
        set:
          copies: min($x, target.models)
          shelter: 0
  deadly:
    name: {en: Deadly, ru: Смертельное}
    text:
      en: Each failed block is $x damage on one model. Such weapons attack first.
      ru: Каждый проваленный блок наносит одной модели $x урона. Такое оружие атакует первым.
    params: {x: 3}
    first: true
    effects:
      - {when: attacking, set: {wounds: $x}}
  reliable:
    name: {en: Reliable, ru: Надёжное}
    text: {en: It attacks with Quality 2+., ru: Атакует с Качеством 2+.}
    effects:
      - {when: attacking, set: {quality: 2}}
  regeneration:
    name: {en: Regeneration, ru: Регенерация}
    text: {en: A 5+ cancels each point of damage., ru: Бросок 5+ отменяет каждую единицу урона.}
    effects:
      - {when: attacked, if: not weapon.rending, set: {damage: count((damage)d6 < 5)}}
  furious:
    name: {en: Furious, ru: Ярость}
    text: {en: On the charge a 6 to hit adds a hit., ru: При натиске 6 на попадание добавляет ещё одно.}
    effects:
      - {when: attacking, if: charged and melee and not weapon.trample and hit_roll = 6, add: {added_hits: 1}}
  stealth:
    name: {en: Stealth, ru: Скрытность}
    text: {en: −1 to be hit from over 9 away., ru: −1 к попаданию по нему дальше чем с 9.}
    effects:
      - {when: attacked, if: distance > 9, add: {hit_bonus: -1}}
  fast:
    name: {en: Fast, ru: Быстрый}
    text: {en: It advances 2 farther and rushes or charges 4 farther., ru: Идёт на 2 дальше и бежит на 4 дальше.}
    effects:
      - add: {move: 2}
  slow:
    name: {en: Slow, ru: Медленный}
    text: {en: It advances 2 less and rushes or charges 4 less., ru: Идёт на 2 меньше и бежит на 4 меньше.}
    effects:
      - add: {move: -2}
  fearless:
    name: {en: Fearless, ru: Бесстрашие}
    text: {en: A 4+ undoes a failed morale test., ru: Бросок 4+ отменяет проваленную проверку боевого духа.}
    effects:
      - {when: morale, if: failed and d6 >= 4, set: {failed: 0}}
  impact:
    name: {en: Impact, ru: Таран}
    text: {en: On the charge $x more dice hit on 2+., ru: При натиске ещё $x кубика попадают на 2+.}
    params: {x: 3}
    stacks: add
    weapon: {attacks: $x, abilities: [trample]}
  trample:
    name: {en: Trample, ru: Удар с разгона}
    text: {en: The weapon works only on the charge and hits on 2+., ru: Оружие действует только при натиске и попадает на 2+.}
    effects:
      - {when: attacking, set: {hit_on: 2}}
      - {when: attacking, if: not charged or striking_back, set: {weapon.attacks: 0}}
  ambush:
    name: {en: Ambush, ru: Засада}
    text: {en: It arrives from round 2 over 9 from any enemy., ru: Выходит со второго раунда дальше 9 от врагов.}
    effects:
      - set: {arrives: 2, arrives_beyond: 9}
  scout:
    name: {en: Scout, ru: Разведка}
    text: {en: It deploys up to 12 farther on., ru: Выставляется до 12 дальше вперёд.}
    effects:
      - set: {head_start: 12}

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
