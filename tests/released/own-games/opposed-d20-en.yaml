format: 1
game: custom
stats:
  model:
    hp: 10
    fight: {default: 0, name: {ru: бой}}
    shoot: {default: 0, name: {ru: стрельба}}
    armour: {default: 10, least: 0, text: {en: Taken off damage., ru: Вычитается из урона.}}
  weapon:
    damage:
      default: 0
      text: {en: Added to the winning total., ru: Прибавляется к выигравшему броску.}
turn: {group: 4, first: rolled}
scenario:
  walls: 10
  wall_thickness: 1.5
  barricades: 10
  turns: 8
  markers: 5
  holding: alone
  keeps: true
  scored: end
  budget: 500
  most_copies: 10
  most_models: 10
scenarios: {dense: {walls: 16, barricades: 16}}
assumptions:
  melee:
    en: "A model cannot leave a melee, and nobody shoots into one. One that is attacked fights with its best melee weapon, or else with no modifier."
    ru: "Из схватки нельзя выйти, и в неё не стреляют. Атакованная модель бьётся лучшим оружием ближнего боя, а без него — без модификатора."
factions:
  guild: {name: {en: The Guild, ru: Гильдия}}
  outlaws: {name: {en: The Outlaws, ru: Разбойники}}
  barrow: {name: {en: The Barrow, ru: Курган}}
upgrades: {mail: {name: {en: Mail, ru: Кольчуга}, points: 10, add: {armour: 2, move: -1}}}
credit: {en: A starter system. Its units are made up., ru: Стартовая система. Её отряды выдуманы.}
attack:
  steps:
    bonus: "if(melee, attacker.fight + 2 * attacker.friends, attacker.shoot)"
    their_bonus: "target.fight + if(melee, 2 * target.friends, 2 * cover)"
    roll: d20 + bonus
    their_roll: d20 + their_bonus
    damage: "if(roll > their_roll or (melee and roll = their_roll), roll + weapon.damage - target.armour, 0)"
    damage_back: "if(melee and their_roll >= roll, their_roll + target_weapon.damage - attacker.armour, 0)"
rules:
  wounded:
    name: {en: Wounded, ru: Ранен}
    effects:
      - {if: "hp_left <= 4", set: {actions: 1}}
      - {when: attacking, if: "hp_left <= 4", add: {bonus: -2}}
      - {when: attacked, if: "hp_left <= 4", add: {their_bonus: -2}}
actions:
  move: {name: {en: move, ru: движение}, move: "if(moved, move * 0.5, move)"}
  attack: {attack: any, most: 1, name: {en: attack, ru: атака}}
rosters:
  porter:
    name: {en: Porter, ru: Носильщик}
    faction: guild
    points: 35
    move: 6
    fight: 1
    shoot: 0
    armour: 10
    hp: 10
    upgrades: [mail]
    weapons:
      - {name: {en: Cudgel, ru: Дубинка}, damage: 0}
  halberdier:
    name: {en: Halberdier, ru: Алебардщик}
    faction: guild
    points: 65
    move: 6
    fight: 3
    shoot: 0
    armour: 11
    hp: 12
    upgrades: [mail]
    weapons:
      - {name: {en: Halberd, ru: Алебарда}, damage: 2}
  alchemist:
    name: {en: Alchemist, ru: Алхимик}
    faction: guild
    points: 95
    move: 6
    fight: 1
    shoot: 4
    armour: 10
    hp: 14
    weapons:
      - {name: {en: Staff, ru: Посох}, damage: -1}
      - {name: {en: Fire flask, ru: Огненная склянка}, range: 12, damage: 4}
  poacher:
    name: {en: Poacher, ru: Браконьер}
    faction: outlaws
    points: 65
    move: 7
    fight: 1
    shoot: 2
    armour: 11
    hp: 10
    weapons:
      - {name: {en: Dagger, ru: Кинжал}, damage: -1}
      - {name: {en: Bow, ru: Лук}, range: 24, damage: 0}
  barrow-knight:
    name: {en: Barrow knight, ru: Рыцарь кургана}
    faction: barrow
    points: 90
    move: 5
    fight: 4
    shoot: 0
    armour: 14
    hp: 14
    weapons:
      - {name: {en: Black sword, ru: Чёрный меч}, damage: 1}
