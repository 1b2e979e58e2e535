format: 1
game: "5150"
weapons:
  carbine: {name: {en: Carbine, ru: Карабин}, range: 30, dice: 2, impact: 2, against: {battle: NE}}
scenario: {budget: 200}
rosters:
  guards:
    name: {en: Guards, ru: Охрана}
    points: 100
    rep: 4
    armour: hard
    models:
      - {name: {en: Sergeant, ru: Сержант}, rep: 5, weapons: [smg, flashbang], night_vision: true}
      - {name: {en: Guard, ru: Охранник}, count: 3, weapons: [carbine, grenade]}
  бандиты:
    name: Бандиты
    rep: 3
    models:
      - {name: Громила, count: 5, weapons: [pistol, axe]}
