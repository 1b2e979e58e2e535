rosters:
  deckhand:
    faction: pirates
    points: 20
    weapons: [{name: Cutlass, dice: 3}]
  sharpshooter:
    faction: pirates
    points: 30
    weapons: [{name: Musket, range: 18}, {name: Knife, dice: 1}]
  recruit:
    faction: marines
    points: 25
    weapons: [{name: Carbine, range: 12}, {name: Bayonet}]
  veteran:
    faction: marines
    points: 30
    guard: 2
    hp: 4
    weapons: [{name: Carbine, range: 12}, {name: Bayonet, dice: 3}]
  captain:
    faction: pirates
    points: 45
    guard: 2
    hp: 5
    abilities: [steady]
    weapons: [{name: Sabre, dice: 4}]
  sergeant:
    faction: marines
    points: 45
    hp: 4
    upgrades: [breastplate]
    weapons: [{name: Blunderbuss, range: 8, abilities: [scatter(2)]}, {name: Stock}]
