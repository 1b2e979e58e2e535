# The example battle of battlesim 0.3.7, with its figures, on flat ground. Armour is counted as HP.
format: 1
game: custom
stats:
  model: {accuracy: 0, dodge: 0}
  weapon: {damage: 0}
attack:
  steps:
    chance: attacker.accuracy * (100 - target.dodge) * (15 - distance) / 150
    damage: if(d1000 <= chance, weapon.damage, 0)
turn: {order: sides, actions: 1}
engagement: {within: 0, melee_range: 0, shoot_into: 100, shoot_from: true}
scenario: {walls: 0, barricades: 0, base: 0.1, spacing: 2, victory: kills, turns: 100}
scenarios: {standard: {distance: 14}}
rosters:
  droid: {hp: 55, move: 0.5, accuracy: 30, dodge: 35, weapons: [{name: Blaster, range: 2.5, damage: 15}]}
  clone: {hp: 85, move: 0.7, accuracy: 65, dodge: 75, weapons: [{name: Rifle, range: 3, damage: 16}]}
