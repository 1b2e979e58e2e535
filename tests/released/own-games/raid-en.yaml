format: 1
game: custom
stats: {model: {move: 5, hp: 3, guard: 1}, weapon: {dice: 2}}
turn: {order: bag}
scenario: {width: 24, depth: 24, zone: 4, markers: 3, budget: 200}
name: Raid
attack:
  steps:
    roll: "(weapon.dice)d8"
    hits: "count(roll >= 5) + count(roll = 8)"
    guard_dice: target.guard + cover
    blocks: "count((guard_dice)d8 >= 6)"
    damage: "max(hits - blocks, 0)"
actions: {move: {move: move}, attack: {attack: any, most: 1}, break-off: {move: 2, engaged: only}}
counters: {rattled: {most: 1, lasts: turn}}
rules:
  nerve:
    steps: {roll: d8}
    effects:
      - {when: after-attacked, if: "lost > 0 and roll <= 4", add: {rattled: 1}}
      - {if: rattled, set: {actions: 1}}
abilities:
  steady:
    text: Friends within 6 add 2 to their nerve rolls.
    effects:
      - {when: nerve, whom: friends, within: 6, add: {roll: 2}}
  scatter:
    text: $x more dice within 4.
    params: {x: 1}
    effects:
      - {when: attacking, if: "distance <= 4", add: {weapon.dice: $x}}
upgrades: {breastplate: {points: 5, add: {guard: 1}}}
rosters:
  deckhand:
    faction: pirates
    points: 20
    weapons:
      - {name: Cutlass, dice: 3}
  sharpshooter:
    faction: pirates
    points: 30
    weapons:
      - {name: Musket, range: 18}
      - {name: Knife, dice: 1}
  recruit:
    faction: marines
    points: 25
    weapons:
      - {name: Carbine, range: 12}
      - {name: Bayonet}
  veteran:
    faction: marines
    points: 30
    guard: 2
    hp: 4
    weapons:
      - {name: Carbine, range: 12}
      - {name: Bayonet, dice: 3}
  captain:
    faction: pirates
    points: 45
    guard: 2
    hp: 5
    abilities: [steady]
    weapons:
      - {name: Sabre, dice: 4}
  sergeant:
    faction: marines
    points: 45
    hp: 4
    upgrades: [breastplate]
    weapons:
      - {name: Blunderbuss, range: 8, abilities: [scatter(2)]}
      - {name: Stock}
