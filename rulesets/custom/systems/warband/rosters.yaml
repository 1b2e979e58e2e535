# Made-up units, as examples. Their prices are first guesses.
factions:
  lanterns: {name: {en: The Lantern Company, ru: Фонарная рота}}
  cellars: {name: {en: The Cellar Folk, ru: Подвальный народ}}

upgrades:
  mail: {name: {en: Mail, ru: Кольчуга}, points: 8, set: {save: 5+}}
  charm: {name: {en: Charm, ru: Оберег}, points: 6, abilities: [charm]}

rosters:
  captain:
    name: {en: Captain, ru: Капитан}
    faction: lanterns
    points: 65
    limit: 1
    hp: 2
    fighting: 4
    save: 5+
    nerve: 8
    abilities: [leader, charm]
    weapons:
      - {name: {en: Long sword, ru: Длинный меч}, attacks: 2}
  watchman:
    name: {en: Watchman, ru: Стражник}
    faction: lanterns
    points: 25
    save: 6+
    upgrades: [mail, charm]
    weapons:
      - {name: {en: Halberd, ru: Алебарда}, strength: 4}
  crossbowman:
    name: {en: Crossbowman, ru: Арбалетчик}
    faction: lanterns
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
    points: 25
    limit: 1
    fighting: 2
    abilities: [healer]
    weapons:
      - {name: {en: Knife, ru: Нож}, strength: 2}
  lamplighter:
    name: {en: Lamplighter, ru: Фонарщик}
    faction: lanterns
    points: 45
    limit: 1
    fighting: 2
    abilities: [lamp-lore]
    weapons:
      - {name: {en: Staff, ru: Посох}}
  rat-king:
    name: {en: Rat king, ru: Крысиный король}
    faction: cellars
    points: 60
    limit: 1
    move: 5
    hp: 2
    fighting: 4
    nerve: 8
    abilities: [leader]
    upgrades: [charm]
    weapons:
      - {name: {en: Twin blades, ru: Парные клинки}, attacks: 2}
  cutpurse:
    name: {en: Cutpurse, ru: Карманник}
    faction: cellars
    points: 22
    move: 5
    nerve: 6
    weapons:
      - {name: {en: Sword, ru: Меч}}
      - {name: {en: Sling, ru: Праща}, range: 12, strength: 2}
  cellar-ogre:
    name: {en: Cellar ogre, ru: Подвальный огр}
    faction: cellars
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
    points: 45
    limit: 1
    fighting: 2
    abilities: [damp-lore]
    weapons:
      - {name: {en: Staff, ru: Посох}}
