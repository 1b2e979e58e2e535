# Squads that take orders drawn from a bag, and are pinned by fire. It resembles Bolt Action, by Warlord Games.
format: 1
game: custom
name: {en: Platoon, ru: Взвод}
credit:
  en: A starter system. Its units are made up.
  ru: Стартовая система. Её отряды выдуманы.
tags: [vehicle, armoured]

stats:
  model:
    move: 6
    hp: 1
    defence: {default: 4, least: 2, better: higher, name: {ru: защита}, text: {en: The roll that a hit needs to do harm., ru: "Бросок, который нужен, чтобы попадание нанесло урон."}}
    morale: {default: 9, least: 2, most: 12, name: {ru: мораль}, text: {en: A test passes on this or less on 2d6., ru: "Проверка пройдена, если на 2d6 выпало не больше."}}
  weapon:
    range: 0
    min_range: 0
    shots: {default: 1, least: 0, name: {ru: выстрелы}}
    pen: {default: 0, least: 0, name: {ru: пробитие}, text: {en: It is added to the roll for harm., ru: Прибавляется к броску на урон.}}
    hits: {default: 1, least: 1, name: {ru: попадания}, text: {en: The hits that one shell makes on infantry., ru: Сколько попаданий один снаряд наносит пехоте.}}

attack:
  models: in-range
  steps:
    shot: repeat(weapon.shots)
    aim: >-
      (distance <= 6) - (2 * distance > weapon.range) - attacker.moved - attacker.pins
      - cover - 2 * target.down - (target.models <= 2 and not target.vehicle)
    need: if(melee, 1, 3 - aim)
    hit_roll: if(melee, 6, d6)
    lucky_roll: if(need > 6 and hit_roll = 6, d6, 0)
    lands: (hit_roll > 1 and hit_roll >= need) or lucky_roll = 6
    hit: repeat(lands * if(target.vehicle, 1, weapon.hits))
    harm_roll: d6
    harms: harm_roll > 1 and harm_roll + weapon.pen >= target.defence
    wreck: if(harms and target.armoured, d6, 0)   # 1: the crew goes down; 2 or 3: it is immobilised; 4 or more: it is destroyed
    damage: harms and (not target.armoured or wreck >= 4)
  add:
    target.down: wreck = 1
    target.immobilised: wreck = 2 or wreck = 3
  add_once:
    target.pins: not melee and weapon.pen + 6 >= target.defence

counters:
  pins: {most: 12, name: {en: pins, ru: подавление}}
  down: {most: 1, lasts: round, name: {en: Down, ru: Залечь}}
  ambush: {most: 1, lasts: round, name: {en: Ambush, ru: Засада}}
  immobilised: {most: 1, name: {en: a broken track, ru: разбитая ходовая}}
  ranged_in: {most: 4, name: {en: ranging, ru: пристрелка}}

terrain:
  woods: {name: {en: woods, ru: лес}, count: 4, size: [7, 10], cover: true, slow: "if(vehicle, 3, 1.5)"}

rules:
  order-test:
    name: {en: Order test, ru: Проверка приказа}
    text:
      en: A pinned unit rolls 2d6 against its morale less its pins. Over that, it loses its turn and goes down; otherwise it sheds a pin.
      ru: Подавленный отряд бросает 2d6 против морали за вычетом подавления. Если выпало больше, он теряет ход и залегает; иначе подавление снижается на 1.
    steps: {roll: "if(pins > 0, 2d6, 0)", bonus: 0, failed: pins > 0 and roll > morale + bonus - pins}
    effects:
      - {when: turn-start, if: failed, do: skip, add: {down: 1}}
      - {when: turn-start, if: pins > 0 and not failed, add: {pins: -1}}
  breaking:
    name: {en: Morale, ru: Мораль}
    text:
      en: A unit that is shot at flees if its pins reach its morale. If it has just lost half its models, it also flees on 2d6 over its morale less its pins.
      ru: Обстрелянный отряд бежит, если подавление сравнялось с моралью. Потеряв разом половину моделей, он бежит и тогда, когда на 2d6 выпало больше морали за вычетом подавления.
    steps: {roll: "if(lost >= models and lost > 0, 2d6, 0)", bonus: 0}
    effects:
      - {when: after-attacked, if: not melee and (pins >= morale or (roll > 0 and roll > morale + bonus - pins)), do: remove}
  overrun:
    name: {en: Overrun, ru: Разгром}
    text: {en: The loser of an assault is destroyed., ru: Проигравший рукопашную уничтожен.}
    effects:
      - {when: lost-melee, do: remove}
  take-cover:
    name: {en: Take cover, ru: В укрытие}
    text:
      en: Infantry that is shot at before its turn may give that turn up, and go down.
      ru: Пехота, по которой стреляют до её хода, может отдать этот ход и залечь.
    effects:
      - {when: targeted, optional: true, if: not (melee or vehicle or acted or down), do: skip, add: {down: 1}}
  ambush:
    name: {en: Ambush, ru: Засада}
    text: {en: A unit in ambush may fire at an enemy that moves., ru: "Отряд в засаде может выстрелить по врагу, который двигается."}
    effects:
      - {when: enemy-moved, optional: true, spend: {ambush: 1}, do: attack, with: ranged}
  tracks:
    name: {en: Broken track, ru: Разбитая ходовая}
    text: {en: A vehicle with a broken track cannot move., ru: Машина с разбитой ходовой не может двигаться.}
    effects:
      - {if: immobilised, set: {move: 0}}
  bailing-out:
    name: {en: Bailing out, ru: Из горящей машины}
    text:
      en: A unit that leaves a wreck loses a man on a 4+ for every three that it has, takes a pin, and goes down.
      ru: Отряд, покинувший подбитую машину, теряет бойца на 4+ за каждых трёх, получает подавление и залегает.
    steps: {man: repeat(ceil(models / 3)), roll: d6}
    effects:
      - {when: bail-out, if: roll >= 4, do: wound, amount: 1}
      - {when: bail-out, if: man = 1, add: {pins: 1, down: 1}}

abilities:
  officer:
    name: {en: Officer, ru: Офицер}
    text: {en: Friends within 12 add $x to their morale., ru: Свои в пределах 12 прибавляют $x к морали.}
    params: {x: 1}
    stacks: highest
    effects:
      - {when: order-test, whom: friends, within: 12, add: {bonus: $x}}
      - {when: breaking, whom: friends, within: 12, add: {bonus: $x}}
  medic:
    name: {en: Medic, ru: Санитар}
    text: {en: A 5+ saves each man who is shot within 6., ru: Бросок 5+ спасает каждого подстреленного в пределах 6.}
    effects:
      - {when: attacked, whom: friends, within: 6, if: damage and not melee and not target.vehicle and d6 >= 5, set: {damage: 0}}
  assault:
    name: {en: Assault, ru: Штурмовое}
    text: {en: It fires as well on the move., ru: На ходу стреляет не хуже.}
    effects:
      - {when: attacking, if: moved, add: {aim: 1}}
  ranging:
    name: {en: Ranging, ru: Пристрелка}
    text:
      en: It hits on a 6, and on one less for each earlier shot since it last moved.
      ru: Попадает на 6 и на единицу легче за каждый выстрел с тех пор, как отряд двигался.
    effects:
      - {when: attacking, if: weapon.min_range > 0, set: {need: 6 - ranged_in}}
      - {when: after-attack, if: not melee, add: {ranged_in: 1}}
      - {when: after-move, set: {ranged_in: 0}}
  stubborn:
    name: {en: Stubborn, ru: Упорные}
    text: {en: It rerolls a failed order test., ru: Перебрасывает проваленную проверку приказа.}
    effects:
      - {when: order-test, if: failed, reroll: roll}

turn: {order: bag, actions: 1, units: true}
actions:
  fire: {attack: ranged, name: {en: fire, ru: огонь}}
  advance: {move: move, attack: ranged, name: {en: advance, ru: наступать}}
  run: {move: 2 * move, name: {en: run, ru: бегом}}
  assault: {move: 2 * move, charge: true, attack: melee, if: not vehicle, engaged: any, name: {en: assault, ru: штурм}}
  down: {if: not vehicle, add: {down: 1}, name: {en: Down, ru: Залечь}, text: {en: It is 2 harder to hit this round., ru: До конца раунда попасть по нему труднее на 2.}}
  ambush: {add: {ambush: 1}, name: {en: Ambush, ru: Засада}}
  rally: {if: pins > 0, add: {pins: -d6}, name: {en: Rally, ru: Сбор}}
engagement: {by: charge, strike_back: true, step_back: 2}
transport: {within: 2, seats: not vehicle}

scenario:
  width: 72
  depth: 48
  zone: 12
  spacing: 8
  walls: 6
  barricades: 10
  turns: 6
  markers: 3
  scored: end
  holding: alone
  budget: 600
  most_copies: 4
scenarios:
  dense: {walls: 12, barricades: 18}
