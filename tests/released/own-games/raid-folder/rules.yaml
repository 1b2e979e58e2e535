format: 1
game: custom
name: Raid

stats:
  model: {move: 5, guard: 1, hp: 3}
  weapon: {range: 0, dice: 2}

attack:
  steps:
    roll: (weapon.dice)d8
    hits: count(roll >= 5) + count(roll = 8)
    guard_dice: target.guard + cover
    blocks: count((guard_dice)d8 >= 6)
    damage: max(hits - blocks, 0)
turn: {order: bag, actions: 2}
actions:
  move: {move: move}
  attack: {attack: any, most: 1}
  break-off: {move: 2, engaged: only}

scenario:
  width: 24
  depth: 24
  zone: 4
  turns: 5
  markers: 3
  budget: 200
counters:
  rattled: {most: 1, lasts: turn}

rules:
  nerve:
    steps: {roll: d8}
    effects:
      - {when: after-attacked, if: lost > 0 and roll <= 4, add: {rattled: 1}}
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
      - {when: attacking, if: distance <= 4, add: {weapon.dice: $x}}

upgrades:
  breastplate: {points: 5, add: {guard: 1}}
