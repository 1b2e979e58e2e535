# Made-up units, as examples. Their prices are first guesses.
factions:
  lanterns: {name: {en: The Lantern Company, ru: Фонарная рота}}
  cellars: {name: {en: The Cellar Folk, ru: Подвальный народ}}

scenario:
  slots: {leader: [1, 1], henchman: [2, 12], hero: [0, 1 per 150]}

upgrades:
  mail: {name: {en: Mail, ru: Кольчуга}, points: 4, set: {save: 5+}}
  charm: {name: {en: Charm, ru: Оберег}, points: 6, abilities: [charm]}
  bow:
    name: {en: Bow, ru: Лук}
    points: 8
    group: missile
    weapons: [{name: {en: Bow, ru: Лук}, range: 18}]
  pistol:
    name: {en: Pistol, ru: Пистолет}
    points: 8
    group: missile
    weapons: [{name: {en: Pistol, ru: Пистолет}, range: 8, strength: 4}]
  daggers:
    name: {en: Two daggers, ru: Два кинжала}
    points: 4
    replaces: Sword
    weapons: [{name: {en: Two daggers, ru: Два кинжала}, attacks: 2}]

rosters:
  captain:
    name: {en: Captain, ru: Капитан}
    faction: lanterns
    slot: leader
    points: 65
    hp: 2
    fighting: 4
    save: 5+
    nerve: 8
    abilities: [leader, charm]
    upgrades: [pistol]
    weapons:
      - {name: {en: Long sword, ru: Длинный меч}, attacks: 2}
  marshal:
    name: {en: Old marshal, ru: Старый воевода}
    faction: lanterns
    slot: leader
    points: 50
    hp: 2
    shooting: 4
    nerve: 9
    abilities: [leader]
    upgrades: [mail, bow, pistol]
    weapons:
      - {name: {en: Sword, ru: Меч}}
  watchman:
    name: {en: Watchman, ru: Стражник}
    faction: lanterns
    slot: henchman
    points: 25
    save: 6+
    upgrades: [mail(2), charm, bow]
    weapons:
      - {name: {en: Halberd, ru: Алебарда}, strength: 4}
  crossbowman:
    name: {en: Crossbowman, ru: Арбалетчик}
    faction: lanterns
    slot: henchman
    points: 35
    limit: 4
    abilities: [overwatch]
    upgrades: [mail]
    weapons:
      - {name: {en: Crossbow, ru: Арбалет}, range: 24, strength: 4, if: not moved}
      - {name: {en: Knife, ru: Нож}, strength: 2}
  surgeon:
    name: {en: Surgeon, ru: Лекарь}
    faction: lanterns
    slot: hero
    points: 25
    limit: 1
    fighting: 2
    abilities: [healer]
    weapons:
      - {name: {en: Knife, ru: Нож}, strength: 2}
  lamplighter:
    name: {en: Lamplighter, ru: Фонарщик}
    faction: lanterns
    slot: hero
    points: 45
    limit: 1
    fighting: 2
    abilities: [lamp-lore]
    weapons:
      - {name: {en: Staff, ru: Посох}}
  rat-king:
    name: {en: Rat king, ru: Крысиный король}
    faction: cellars
    slot: leader
    points: 60
    move: 5
    hp: 2
    fighting: 4
    nerve: 8
    abilities: [leader]
    upgrades: [mail, charm]
    weapons:
      - {name: {en: Twin blades, ru: Парные клинки}, attacks: 2}
  fence:
    name: {en: Fence, ru: Скупщик краденого}
    faction: cellars
    slot: leader
    points: 45
    move: 5
    hp: 2
    nerve: 8
    abilities: [leader]
    upgrades: [daggers, pistol]
    weapons:
      - {name: {en: Sword, ru: Меч}}
  cutpurse:
    name: {en: Cutpurse, ru: Карманник}
    faction: cellars
    slot: henchman
    points: 22
    move: 5
    nerve: 6
    upgrades: [daggers, pistol]
    weapons:
      - {name: {en: Sword, ru: Меч}}
      - {name: {en: Sling, ru: Праща}, range: 12, strength: 2}
  cellar-ogre:
    name: {en: Cellar ogre, ru: Подвальный огр}
    faction: cellars
    slot: hero
    points: 85
    limit: 1
    move: 5
    hp: 3
    toughness: 4
    abilities: [frenzy]
    weapons:
      - {name: {en: Beam, ru: Бревно}, attacks: 2, strength: 4}
  powder-rat:
    name: {en: Powder rat, ru: Пороховая крыса}
    faction: cellars
    slot: henchman
    points: 18
    limit: 3
    move: 6
    fighting: 2
    nerve: 5
    abilities: [volatile]
    weapons:
      - {name: {en: Teeth, ru: Зубы}, strength: 2}
  damp-witch:
    name: {en: Damp witch, ru: Сырая ведьма}
    faction: cellars
    slot: hero
    points: 45
    limit: 1
    fighting: 2
    abilities: [damp-lore]
    weapons:
      - {name: {en: Staff, ru: Посох}}
