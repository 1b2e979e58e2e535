format: 1
game: urban
scenario: {budget: 200, width: 60, depth: 60, walls: 2, barricades: 2, turns: 10}
rosters:
  first:
    name: "</script><blink>x"
    points: 50
    hp: 9
    speed: 12
    weapons: [{name: "=1+1", damage: 2d6, range: 20}]
  second:
    name: "$5 $6 \\frac [red] ../x"
    hp: 9
    speed: 12
    weapons: [{name: Rifle, damage: 3d6, range: 30}]
  третий:
    name: Стрелец
    points: 50
    hp: 9
    speed: 12
    weapons: [{name: Пищаль, damage: 1d12, range: 25}]
    abilities: [{name: <i>Bribery</i>, modelled: false}]
  pikes:
    points: 60
    hp: 12
    defence: 3
    speed: 14
    weapons: [{name: Pike, damage: 2d10, melee: true, range: 5}]
  hero:
    name: Twin
    points: 40  # Far too cheap
    hp: 24
    speed: 14
    weapons: [{name: Pistol, damage: 3d6, melee: true, range: 20}]
    abilities: [return-fire]
  wizard:
    name: Twin
    points: 70
    hp: 12
    speed: 14
    weapons: [{name: Bolt, damage: 2d8, type: magic, range: 30}]
