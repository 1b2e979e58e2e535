# Lone models, and one opposed roll of d20 for both hit and damage. It resembles Frostgrave, by Joseph A. McCullough.
format: 1
game: custom
name: {en: Opposed d20, ru: Встречный d20}
credit:
  en: A starter system. Its units are made up.
  ru: Стартовая система. Её отряды выдуманы.

stats:
  model:
    move: {default: 6, titles: [M]}
    fight: {default: 0, name: {ru: бой}, titles: [F]}
    shoot: {default: 0, name: {ru: стрельба}, titles: [S]}
    armour: {default: 10, least: 0, titles: [A], text: {en: Taken off damage., ru: Вычитается из урона.}}
    hp: {default: 10, titles: [H]}
  weapon:
    range: 0
    damage: {default: 0, titles: [D, Damage modifier], text: {en: Added to the winning total., ru: Прибавляется к выигравшему броску.}}

attack:
  steps:
    bonus: if(melee, attacker.fight + 2 * attacker.friends, attacker.shoot)
    their_bonus: target.fight + if(melee, 2 * target.friends, 2 * cover)
    roll: d20 + bonus
    their_roll: d20 + their_bonus
    damage: if(roll > their_roll or (melee and roll = their_roll), roll + weapon.damage - target.armour, 0)
    damage_back: if(melee and their_roll >= roll, their_roll + target_weapon.damage - attacker.armour, 0)

rules:
  wounded:
    name: {en: Wounded, ru: Ранен}
    effects:
      - {if: hp_left <= 4, set: {actions: 1}}
      - {when: attacking, if: hp_left <= 4, add: {bonus: -2}}
      - {when: attacked, if: hp_left <= 4, add: {their_bonus: -2}}

turn: {group: 4, first: rolled}
actions:
  move:
    name: {en: move, ru: движение}
    move: if(moved, move * 0.5, move)
  attack: {attack: any, most: 1, name: {en: attack, ru: атака}}
engagement: {within: 1}

scenario:
  walls: 10
  wall_length: [3, 6]
  wall_thickness: 1.5
  barricades: 10
  turns: 8
  markers: 5
  holding: alone
  keeps: true
  scored: end
  budget: 500
  most_models: 10
  most_copies: 10
scenarios:
  dense: {walls: 16, barricades: 16}

assumptions:
  melee:
    en: A model cannot leave a melee, and nobody shoots into one. One that is attacked fights with its best melee weapon, or else
      with no modifier.
    ru: Из схватки нельзя выйти, и в неё не стреляют. Атакованная модель бьётся лучшим оружием ближнего боя, а без него — без модификатора.
