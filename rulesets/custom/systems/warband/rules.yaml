# A dozen lone models with injuries, spells and command points. It resembles Mordheim, by Games Workshop.
format: 1
game: custom
name: {en: Warband, ru: Ватага}
credit:
  en: A starter system. Its units are made up.
  ru: Стартовая система. Её отряды выдуманы.

stats:
  model:
    move: 4
    hp: 1
    fighting: {default: 3, least: 1, name: {ru: бой}}
    shooting: {default: 3, least: 1, most: 5, name: {ru: стрельба}}
    toughness: {default: 3, least: 1, name: {ru: стойкость}}
    save: {default: 7+, least: 2, name: {ru: спасбросок}}
    nerve: {default: 7, least: 2, most: 12, name: {ru: выдержка}, text: {en: A rout test passes on this or less on 2d6., ru: "Проверка бегства пройдена, если на 2d6 выпало не больше."}}
  weapon:
    range: 0
    attacks: {default: 1, least: 0, name: {ru: атаки}}
    strength: {default: 3, least: 1, name: {ru: сила}}

attack:
  steps:
    swing: repeat(weapon.attacks)
    hit_on: >-
      if(melee, if(attacker.fighting > target.fighting, 3, 4),
      min(7 - attacker.shooting + cover + attacker.moved + (2 * distance > weapon.range), 6))
    hit_roll: d6
    hits: hit_roll >= hit_on or (melee and (target.fallen or target.stunned))
    hit: repeat(hits)
    wound_roll: d6
    wound: repeat(wound_roll >= min(max(4 + target.toughness - weapon.strength, 2), 6))
    save_on: target.save + max(weapon.strength - 3, 0) - 3 * target.shielded
    save_roll: if(save_on <= 6, d6, 0)
    hurts: save_roll < save_on
    helpless: melee and target.stunned
    injury: if(hurts and target.hp_left = 1 and not helpless, d6, 0)   # only the last wound is rolled for
    damage: hurts and (injury = 0 or injury >= 4)
  add:
    target.fallen: injury = 1 or injury = 2
    target.stunned: injury = 3

counters:
  fallen: {most: 1, lasts: next-turn, name: {en: Fallen, ru: Сбит с ног}}
  stunned: {most: 1, name: {en: Stunned, ru: Оглушён}}
  shielded: {most: 1, lasts: 2, name: {en: Shielded, ru: Щит света}}
  watching: {most: 1, lasts: next-turn, name: {en: Overwatch, ru: Дозор}}

pools:
  command: {start: 1, each_round: 1, most: 3, name: {en: command points, ru: очки приказов}}

terrain:
  rubble: {name: {en: rubble, ru: завалы}, count: 2, size: [4, 7], cover: true, slow: 2, looks: sand}
  flood: {name: {en: flooded street, ru: затопленная улица}, count: 2, size: [3, 5], looks: marsh}

rules:
  recovery:
    name: {en: Coming round, ru: Приходит в себя}
    text: {en: A stunned model spends its next turn on that., ru: Оглушённый тратит на это свой следующий ход.}
    effects:
      - {when: turn-start, if: stunned, do: skip, set: {stunned: 0}}
  undertow:
    name: {en: Undertow, ru: Течение}
    text: {en: A model that moves through a flooded street is stunned on a 1 or 2., ru: Прошедший по затопленной улице оглушён на 1 или 2.}
    steps: {roll: "if(crossed_flood, d6, 6)"}
    effects:
      - {when: after-move, if: roll <= 2, add: {stunned: 1}}
  second-try:
    name: {en: Second try, ru: Вторая попытка}
    text: {en: A command point rerolls one miss of an attack., ru: Очко приказов позволяет перебросить один промах в атаке.}
    effects:
      - {when: attacking, optional: true, spend: {command: 1}, uses: 1, per: attack, if: not hits, reroll: hit_roll}
  rout:
    name: {en: Rout test, ru: Проверка бегства}
    text:
      en: A warband that is down to half rolls 2d6 as each round starts, and flees if that is over its best nerve.
      ru: Ватага, от которой осталось не больше половины, в начале раунда бросает 2d6 и бежит, если выпало больше её лучшей выдержки.
    steps: {roll: 2d6}
    effects:
      - {when: army-round-start, if: side.percent_left <= 50 and roll > nerve, whom: army, do: remove}

abilities:
  leader:
    name: {en: Leader, ru: Вожак}
    text: {en: Friends within 6 reroll a 1 to hit., ru: Свои в пределах 6 перебрасывают 1 на попадание.}
    effects:
      - {when: attacking, whom: friends, within: 6, if: hit_roll = 1, reroll: hit_roll}
  charm:
    name: {en: Charm, ru: Оберег}
    text: {en: It stops the first hit of the battle., ru: Отводит первое попадание за бой.}
    effects:
      - {when: attacked, uses: 1, if: hits, set: {hits: 0}}
  frenzy:
    name: {en: Frenzy, ru: Бешенство}
    actions:
      frenzy:
        name: {en: Frenzy, ru: Бешенство}
        text: {en: It fights once more., ru: Дерётся ещё раз.}
        cost: 0
        uses: 1
        attack: melee
  overwatch:
    name: {en: Overwatch, ru: Дозор}
    text: {en: On watch it may shoot at an enemy that moves., ru: "В дозоре может выстрелить по врагу, который двигается."}
    actions:
      watch: {name: {en: Watch, ru: Встать в дозор}, cost: 2, engaged: never, add: {watching: 1}}
    effects:
      - {when: enemy-moved, optional: true, spend: {watching: 1}, do: attack, with: ranged}
  volatile:
    name: {en: Volatile, ru: Взрывоопасный}
    text: {en: "As it dies, everyone within 2 loses 1 HP on a 4+.", ru: "Когда он гибнет, все в пределах 2 теряют 1 HP на 4+."}
    steps: {roll: d6}
    effects:
      - {when: death, if: roll >= 4, whom: enemies, within: 2, do: wound, amount: 1}
      - {when: death, if: roll >= 4, whom: friends, within: 2, do: wound, amount: 1}
  healer:
    name: {en: Healer, ru: Лекарь}
    actions:
      tend:
        name: {en: Tend, ru: Перевязка}
        text:
          en: It regains 1 HP and comes round. Once a battle, a model that is out returns on a 4+.
          ru: Он восстанавливает 1 HP и приходит в себя. Раз за бой выбывший возвращается на 4+.
        target: friend
        within: 2
        most: 1
        engaged: never
        effects:
          - {whom: other, do: heal, amount: 1, set: {stunned: 0, fallen: 0}}
          - {whom: other, if: other.models = 0 and d6 >= 4, do: revive, amount: 1, uses: 1}
  lamp-lore:
    name: {en: Lamp lore, ru: Фонарная магия}
    uses: 1
    per: turn
    actions:
      shield:
        name: {en: Shield of light, ru: Щит света}
        text: {en: With 5+ on 2d6 its save is 3 better until the end of the next round., ru: При 5+ на 2d6 его спасбросок лучше на 3 до конца следующего раунда.}
        target: friend
        within: 12
        steps: {cast: (2d6) >= 5}
        effects: [{whom: other, if: cast, add: {shielded: 1}}]
      flare:
        name: {en: Flare, ru: Вспышка}
        text: {en: With 7+ on 2d6 it loses d2 HP., ru: При 7+ на 2d6 он теряет d2 HP.}
        target: enemy
        within: 12
        uses: 1
        steps: {cast: (2d6) >= 7}
        effects: [{whom: other, if: cast, do: wound, amount: d2}]
  damp-lore:
    name: {en: Damp lore, ru: Сырая магия}
    uses: 1
    per: turn
    actions:
      sleep:
        name: {en: Sleep, ru: Сон}
        text: {en: With 7+ on 2d6 it is stunned., ru: При 7+ на 2d6 он оглушён.}
        target: enemy
        within: 12
        steps: {cast: (2d6) >= 7}
        effects: [{whom: other, if: cast, add: {stunned: 1}}]
      surge:
        name: {en: Surge, ru: Волна}
        text: {en: With 5+ on 2d6 it is pushed 4 away., ru: При 5+ на 2d6 его отбрасывает на 4.}
        target: enemy
        within: 8
        steps: {cast: (2d6) >= 5}
        effects: [{whom: other, if: cast, do: push, amount: 4}]

turn: {order: alternate, actions: 2, leader: nerve}
actions:
  move: {move: move, name: {en: move, ru: идти}}
  shoot: {attack: ranged, most: 1, name: {en: shoot, ru: стрелять}}
  fight: {attack: melee, most: 1, name: {en: fight, ru: драться}}
  charge: {move: 2 * move, charge: true, attack: melee, cost: 2, name: {en: charge, ru: натиск}}
engagement: {by: charge}

scenario:
  walls: 8
  barricades: 2
  spacing: 3
  turns: 6
  markers: 4
  marker_range: 2
  scored: end
  kill_score: 2
  budget: 300
  most_models: 14
scenarios:
  dense: {walls: 14, barricades: 4}
