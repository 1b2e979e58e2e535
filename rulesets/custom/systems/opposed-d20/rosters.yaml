# Made-up units, as examples. Their prices are first guesses.
factions:
  guild: {name: {en: The Guild, ru: Гильдия}}
  outlaws: {name: {en: The Outlaws, ru: Разбойники}}
  barrow: {name: {en: The Barrow, ru: Курган}}

upgrades:
  mail: {name: {en: Mail, ru: Кольчуга}, points: 10, add: {armour: 2, move: -1}}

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
  watchman:
    name: {en: Watchman, ru: Дозорный}
    faction: guild
    points: 60
    move: 6
    fight: 3
    shoot: 0
    armour: 12
    hp: 12
    weapons:
      - {name: {en: Sword, ru: Меч}, damage: 0}
  crossbowman:
    name: {en: Crossbowman, ru: Арбалетчик}
    faction: guild
    points: 70
    move: 5
    fight: 1
    shoot: 2
    armour: 11
    hp: 10
    weapons:
      - {name: {en: Dagger, ru: Кинжал}, damage: -1}
      - {name: {en: Crossbow, ru: Арбалет}, range: 24, damage: 2}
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
  champion:
    name: {en: Champion, ru: Поборник}
    faction: guild
    points: 100
    move: 5
    fight: 5
    shoot: 0
    armour: 13
    hp: 14
    weapons:
      - {name: {en: Great sword, ru: Двуручный меч}, damage: 2}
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
  cutpurse:
    name: {en: Cutpurse, ru: Карманник}
    faction: outlaws
    points: 35
    move: 7
    fight: 1
    shoot: 0
    armour: 10
    hp: 10
    weapons:
      - {name: {en: Dagger, ru: Кинжал}, damage: -1}
  cur:
    name: {en: Cur, ru: Дворняга}
    faction: outlaws
    points: 30
    move: 8
    fight: 1
    shoot: 0
    armour: 10
    hp: 8
    weapons:
      - {name: {en: Bite, ru: Укус}, damage: 0}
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
  bruiser:
    name: {en: Bruiser, ru: Вышибала}
    faction: outlaws
    points: 70
    move: 6
    fight: 4
    shoot: 0
    armour: 10
    hp: 14
    weapons:
      - {name: {en: Maul, ru: Кувалда}, damage: 2}
  duellist:
    name: {en: Duellist, ru: Дуэлянт}
    faction: outlaws
    points: 80
    move: 7
    fight: 5
    shoot: 0
    armour: 11
    hp: 12
    weapons:
      - {name: {en: Rapier, ru: Рапира}, damage: 0}
  chief:
    name: {en: Chief, ru: Атаман}
    faction: outlaws
    points: 110
    move: 7
    fight: 4
    shoot: 3
    armour: 12
    hp: 14
    weapons:
      - {name: {en: Sabre, ru: Сабля}, damage: 0}
      - {name: {en: Bow, ru: Лук}, range: 24, damage: 0}
  skeleton:
    name: {en: Skeleton, ru: Скелет}
    faction: barrow
    points: 30
    move: 6
    fight: 1
    shoot: 0
    armour: 10
    hp: 6
    weapons:
      - {name: {en: Rusty sword, ru: Ржавый меч}, damage: 0}
  shambler:
    name: {en: Shambler, ru: Шатун}
    faction: barrow
    points: 35
    move: 4
    fight: 1
    shoot: 0
    armour: 12
    hp: 12
    weapons:
      - {name: {en: Hands, ru: Руки}, damage: 0}
  bone-archer:
    name: {en: Bone archer, ru: Костяной лучник}
    faction: barrow
    points: 50
    move: 6
    fight: 0
    shoot: 1
    armour: 10
    hp: 6
    weapons:
      - {name: {en: Dagger, ru: Кинжал}, damage: -1}
      - {name: {en: Bow, ru: Лук}, range: 24, damage: 0}
  grave-hound:
    name: {en: Grave hound, ru: Могильный пёс}
    faction: barrow
    points: 55
    move: 9
    fight: 2
    shoot: 0
    armour: 10
    hp: 10
    weapons:
      - {name: {en: Bite, ru: Укус}, damage: 0}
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
  bone-colossus:
    name: {en: Bone colossus, ru: Костяной колосс}
    faction: barrow
    points: 130
    move: 5
    fight: 5
    shoot: 0
    armour: 13
    hp: 24
    weapons:
      - {name: {en: Fists, ru: Кулаки}, damage: 3}
