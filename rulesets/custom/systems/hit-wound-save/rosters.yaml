# Made-up units, as examples. Their prices are first guesses.
factions:
  order: {name: {en: The Order, ru: Орден}}
  horde: {name: {en: The Horde, ru: Орда}}
  exiles: {name: {en: The Exiles, ru: Изгнанники}}

upgrades:
  relic-plate: {name: {en: Relic plate, ru: Древняя броня}, points: 15, set: {save: 2+}}
  war-paint: {name: {en: War paint, ru: Боевая раскраска}, points: 10, abilities: [ward(6)]}

rosters:
  wardens:
    name: {en: Wardens, ru: Стражи}
    faction: order
    points: 100
    move: 6
    toughness: 4
    save: 3+
    hp: 2
    leadership: 6+
    control: 2
    upgrades: [relic-plate]
    models: [{count: 5}]
    weapons:
      - {name: {en: Carbine, ru: Карабин}, range: 24, attacks: 2, skill: 3+, strength: 4, ap: 1, damage: 1}
      - {name: {en: Knife, ru: Нож}, attacks: 2, skill: 3+, strength: 4, ap: 0, damage: 1}
  blade-brothers:
    name: {en: Blade brothers, ru: Братья клинка}
    faction: order
    points: 110
    move: 6
    toughness: 4
    save: 3+
    hp: 2
    leadership: 6+
    control: 1
    models: [{count: 5}]
    weapons:
      - {name: {en: Pistol, ru: Пистолет}, range: 12, attacks: 1, skill: 3+, strength: 4, ap: 0, damage: 1}
      - {name: {en: Sword, ru: Меч}, attacks: 4, skill: 3+, strength: 4, ap: 1, damage: 1, abilities: [sustained-hits(1)]}
  burners:
    name: {en: Burners, ru: Огнемётчики}
    faction: order
    points: 110
    move: 6
    toughness: 4
    save: 3+
    hp: 2
    leadership: 6+
    control: 1
    models: [{count: 5}]
    weapons:
      - {name: {en: Flamer, ru: Огнемёт}, range: 12, attacks: d6, skill: 3+, strength: 4, ap: 0, damage: 1, abilities: [torrent]}
      - {name: {en: Knife, ru: Нож}, attacks: 2, skill: 3+, strength: 4, ap: 0, damage: 1}
  bulwarks:
    name: {en: Bulwarks, ru: Оплот}
    faction: order
    points: 190
    move: 5
    toughness: 5
    save: 2+
    hp: 3
    leadership: 6+
    control: 1
    abilities: [invulnerable(4)]
    models: [{count: 5}]
    weapons:
      - {name: {en: Twin gun, ru: Спарка}, range: 24, attacks: 2, skill: 3+, strength: 4, ap: 0, damage: 1, abilities: [rapid-fire(2)]}
      - {name: {en: Mace, ru: Булава}, attacks: 3, skill: 4+, strength: 8, ap: 2, damage: 2}
  lance-team:
    name: {en: Lance team, ru: Расчёт копий}
    faction: order
    points: 130
    move: 5
    toughness: 4
    save: 3+
    hp: 2
    leadership: 6+
    control: 1
    models: [{count: 3}]
    weapons:
      - {name: {en: Heat lance, ru: Тепловое копьё}, range: 36, attacks: 1, skill: 3+, strength: 10, ap: 3, damage: d6}
      - {name: {en: Knife, ru: Нож}, attacks: 1, skill: 3+, strength: 4, ap: 0, damage: 1}
  war-walker:
    name: {en: War walker, ru: Боевой шагоход}
    faction: order
    points: 180
    move: 8
    toughness: 9
    save: 2+
    hp: 10
    leadership: 6+
    control: 3
    weapons:
      - {name: {en: Rotary gun, ru: Роторная пушка}, range: 30, attacks: 8, skill: 3+, strength: 6, ap: 1, damage: 1, abilities: [lethal-hits]}
      - {name: {en: Fist, ru: Кулак}, attacks: 4, skill: 3+, strength: 12, ap: 2, damage: 3}
  mob:
    name: {en: Mob, ru: Толпа}
    faction: horde
    points: 100
    move: 6
    toughness: 5
    save: 6+
    hp: 1
    leadership: 7+
    control: 2
    upgrades: [war-paint]
    models: [{count: 10}]
    weapons:
      - {name: {en: Pistol, ru: Пистолет}, range: 12, attacks: 1, skill: 5+, strength: 4, ap: 0, damage: 1}
      - {name: {en: Chopper, ru: Рубило}, attacks: 3, skill: 3+, strength: 4, ap: 1, damage: 1}
  runts:
    name: {en: Runts, ru: Мелюзга}
    faction: horde
    points: 90
    move: 6
    toughness: 2
    save: 7+
    hp: 1
    leadership: 8+
    control: 2
    models: [{count: 20}]
    weapons:
      - {name: {en: Popgun, ru: Пугач}, range: 12, attacks: 1, skill: 4+, strength: 3, ap: 0, damage: 1}
      - {name: {en: Stick, ru: Палка}, attacks: 1, skill: 5+, strength: 2, ap: 0, damage: 1}
  looters:
    name: {en: Looters, ru: Мародёры}
    faction: horde
    points: 100
    move: 6
    toughness: 5
    save: 5+
    hp: 1
    leadership: 7+
    control: 1
    models: [{count: 8}]
    weapons:
      - {name: {en: Big gun, ru: Большая пушка}, range: 36, attacks: 2, skill: 5+, strength: 8, ap: 1, damage: 2, abilities: [sustained-hits(1)]}
      - {name: {en: Knife, ru: Нож}, attacks: 2, skill: 3+, strength: 4, ap: 0, damage: 1}
  bikers:
    name: {en: Bikers, ru: Байкеры}
    faction: horde
    points: 130
    move: 12
    toughness: 6
    save: 4+
    hp: 3
    leadership: 7+
    control: 2
    models: [{count: 4}]
    weapons:
      - {name: {en: Bike guns, ru: Пулемёты}, range: 18, attacks: 3, skill: 5+, strength: 5, ap: 0, damage: 1, abilities: [rapid-fire(2)]}
      - {name: {en: Chopper, ru: Рубило}, attacks: 3, skill: 3+, strength: 4, ap: 1, damage: 1}
  brutes:
    name: {en: Brutes, ru: Громилы}
    faction: horde
    points: 150
    move: 6
    toughness: 5
    save: 4+
    hp: 2
    leadership: 7+
    control: 1
    abilities: [ward(6)]
    models: [{count: 6}]
    weapons:
      - {name: {en: Great chopper, ru: Большое рубило}, attacks: 3, skill: 3+, strength: 7, ap: 1, damage: 2}
  scrap-titan:
    name: {en: Scrap titan, ru: Титан из хлама}
    faction: horde
    points: 240
    move: 8
    toughness: 11
    save: 3+
    hp: 18
    leadership: 7+
    control: 5
    weapons:
      - {name: {en: Rockets, ru: Ракеты}, range: 24, attacks: 2d6, skill: 5+, strength: 9, ap: 2, damage: 3}
      - {name: {en: Claw, ru: Клешня}, attacks: 5, skill: 3+, strength: 14, ap: 3, damage: d6}
  militia:
    name: {en: Militia, ru: Ополчение}
    faction: exiles
    points: 90
    move: 7
    toughness: 3
    save: 4+
    hp: 1
    leadership: 7+
    control: 2
    upgrades: [war-paint]
    models: [{count: 10}]
    weapons:
      - {name: {en: Shard rifle, ru: Осколочная винтовка}, range: 18, attacks: 2, skill: 3+, strength: 4, ap: 1, damage: 1}
      - {name: {en: Knife, ru: Нож}, attacks: 1, skill: 3+, strength: 3, ap: 0, damage: 1}
  pathfinders:
    name: {en: Pathfinders, ru: Следопыты}
    faction: exiles
    points: 90
    move: 7
    toughness: 3
    save: 5+
    hp: 1
    leadership: 7+
    control: 1
    abilities: [invulnerable(5)]
    models: [{count: 5}]
    weapons:
      - {name: {en: Long rifle, ru: Длинная винтовка}, range: 36, attacks: 1, skill: 3+, strength: 4, ap: 2, damage: 2, abilities: [reroll-ones]}
      - {name: {en: Knife, ru: Нож}, attacks: 1, skill: 3+, strength: 3, ap: 0, damage: 1}
  dancers:
    name: {en: Dancers, ru: Танцоры}
    faction: exiles
    points: 120
    move: 9
    toughness: 3
    save: 6+
    hp: 1
    leadership: 6+
    control: 1
    abilities: [invulnerable(4)]
    models: [{count: 6}]
    weapons:
      - {name: {en: Glaive, ru: Глефа}, attacks: 4, skill: 3+, strength: 5, ap: 2, damage: 1, abilities: [lethal-hits]}
  sky-riders:
    name: {en: Sky riders, ru: Небесные всадники}
    faction: exiles
    points: 130
    move: 14
    toughness: 4
    save: 4+
    hp: 2
    leadership: 7+
    control: 2
    models: [{count: 4}]
    weapons:
      - {name: {en: Shard cannon, ru: Осколочная пушка}, range: 24, attacks: 3, skill: 3+, strength: 6, ap: 1, damage: 1}
      - {name: {en: Knife, ru: Нож}, attacks: 2, skill: 3+, strength: 3, ap: 0, damage: 1}
  stone-guard:
    name: {en: Stone guard, ru: Каменная стража}
    faction: exiles
    points: 180
    move: 5
    toughness: 7
    save: 2+
    hp: 3
    leadership: 6+
    control: 1
    abilities: [ward(5)]
    models: [{count: 4}]
    weapons:
      - {name: {en: Rift gun, ru: Разломная пушка}, range: 12, attacks: 1, skill: 4+, strength: 12, ap: 4, damage: d6}
      - {name: {en: Fists, ru: Кулаки}, attacks: 2, skill: 4+, strength: 5, ap: 1, damage: 1}
  sun-barge:
    name: {en: Sun barge, ru: Солнечная ладья}
    faction: exiles
    points: 180
    move: 12
    toughness: 9
    save: 3+
    hp: 12
    leadership: 7+
    control: 3
    weapons:
      - {name: {en: Sun cannon, ru: Солнечная пушка}, range: 48, attacks: d3+1, skill: 3+, strength: 12, ap: 3, damage: 3}
      - {name: {en: Ram, ru: Таран}, attacks: 3, skill: 4+, strength: 6, ap: 0, damage: 1}
