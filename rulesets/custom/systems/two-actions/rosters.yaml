# Made-up units, as examples. Their prices are first guesses.
factions:
  north: {name: {en: The North, ru: Север}}
  marsh: {name: {en: The Marsh, ru: Топь}}
  ember: {name: {en: The Embers, ru: Угли}}

upgrades:
  shield: {name: {en: Shield, ru: Щит}, points: 10, add: {toughness: 1}}
  whetstone: {name: {en: Whetstone, ru: Точило}, points: 10, add: {weapon.strength: 1}}

rosters:
  levy:
    name: {en: Levy, ru: Ополченец}
    faction: north
    points: 65
    move: 4
    toughness: 3
    hp: 8
    upgrades: [shield]
    weapons:
      - {name: {en: Spear, ru: Копьё}, range: 2, attacks: 2, strength: 3, damage: 1, crit_damage: 4}
  housecarl:
    name: {en: Housecarl, ru: Дружинник}
    faction: north
    points: 110
    move: 4
    toughness: 5
    hp: 14
    upgrades: [whetstone]
    weapons:
      - {name: {en: Axe, ru: Топор}, range: 1, attacks: 3, strength: 4, damage: 1, crit_damage: 4}
  trapper:
    name: {en: Trapper, ru: Зверолов}
    faction: north
    points: 100
    move: 5
    toughness: 3
    hp: 10
    weapons:
      - {name: {en: Knife, ru: Нож}, range: 1, attacks: 3, strength: 3, damage: 1, crit_damage: 3}
      - {name: {en: Bow, ru: Лук}, min_range: 3, range: 15, attacks: 2, strength: 3, damage: 1, crit_damage: 3}
  sled-hound:
    name: {en: Sled hound, ru: Ездовой пёс}
    faction: north
    points: 110
    move: 8
    toughness: 3
    hp: 10
    weapons:
      - {name: {en: Bite, ru: Укус}, range: 1, attacks: 4, strength: 3, damage: 1, crit_damage: 3}
  jarl:
    name: {en: Jarl, ru: Ярл}
    faction: north
    points: 190
    move: 4
    toughness: 5
    hp: 24
    weapons:
      - {name: {en: Long axe, ru: Секира}, range: 2, attacks: 4, strength: 4, damage: 2, crit_damage: 5}
  frost-giant:
    name: {en: Frost giant, ru: Ледяной великан}
    faction: north
    points: 290
    move: 5
    toughness: 5
    hp: 36
    weapons:
      - {name: {en: Pine trunk, ru: Сосновый ствол}, range: 2, attacks: 3, strength: 6, damage: 4, crit_damage: 8}
  mudling:
    name: {en: Mudling, ru: Грязевик}
    faction: marsh
    points: 50
    move: 5
    toughness: 2
    hp: 6
    weapons:
      - {name: {en: Claws, ru: Когти}, range: 1, attacks: 3, strength: 3, damage: 1, crit_damage: 2}
  reed-stalker:
    name: {en: Reed stalker, ru: Камышовый ловчий}
    faction: marsh
    points: 90
    move: 6
    toughness: 3
    hp: 8
    weapons:
      - {name: {en: Knife, ru: Нож}, range: 1, attacks: 2, strength: 3, damage: 1, crit_damage: 3}
      - {name: {en: Darts, ru: Дротики}, range: 8, attacks: 2, strength: 3, damage: 1, crit_damage: 3}
  bog-guard:
    name: {en: Bog guard, ru: Болотный страж}
    faction: marsh
    points: 120
    move: 3
    toughness: 5
    hp: 20
    upgrades: [whetstone]
    weapons:
      - {name: {en: Cleaver, ru: Тесак}, range: 1, attacks: 3, strength: 4, damage: 2, crit_damage: 3}
  giant-gnat:
    name: {en: Giant gnat, ru: Гигантский комар}
    faction: marsh
    points: 130
    move: 10
    toughness: 3
    hp: 10
    tags: [fly]
    weapons:
      - {name: {en: Sting, ru: Жало}, range: 1, attacks: 3, strength: 4, damage: 1, crit_damage: 4}
  marsh-witch:
    name: {en: Marsh witch, ru: Болотная ведьма}
    faction: marsh
    points: 150
    move: 4
    toughness: 3
    hp: 18
    weapons:
      - {name: {en: Staff, ru: Посох}, range: 2, attacks: 3, strength: 3, damage: 1, crit_damage: 4}
      - {name: {en: Hex, ru: Сглаз}, min_range: 3, range: 7, attacks: 2, strength: 3, damage: 3, crit_damage: 6}
  old-toad:
    name: {en: Old toad, ru: Старая жаба}
    faction: marsh
    points: 220
    move: 4
    toughness: 4
    hp: 38
    weapons:
      - {name: {en: Tongue, ru: Язык}, range: 3, attacks: 3, strength: 5, damage: 3, crit_damage: 6}
  ash-thrall:
    name: {en: Ash thrall, ru: Пепельный раб}
    faction: ember
    points: 60
    move: 4
    toughness: 3
    hp: 10
    upgrades: [shield]
    weapons:
      - {name: {en: Club, ru: Дубина}, range: 1, attacks: 3, strength: 3, damage: 1, crit_damage: 3}
  forge-guard:
    name: {en: Forge guard, ru: Страж горна}
    faction: ember
    points: 125
    move: 3
    toughness: 6
    hp: 15
    weapons:
      - {name: {en: Hammer, ru: Молот}, range: 1, attacks: 2, strength: 5, damage: 2, crit_damage: 5}
  gunner:
    name: {en: Gunner, ru: Стрелок}
    faction: ember
    points: 130
    move: 3
    toughness: 4
    hp: 12
    weapons:
      - {name: {en: Stock, ru: Приклад}, range: 1, attacks: 2, strength: 3, damage: 1, crit_damage: 2}
      - {name: {en: Long gun, ru: Длинное ружьё}, min_range: 6, range: 20, attacks: 2, strength: 4, damage: 2, crit_damage: 4}
  cinder-dancer:
    name: {en: Cinder dancer, ru: Танцор на углях}
    faction: ember
    points: 135
    move: 6
    toughness: 3
    hp: 12
    weapons:
      - {name: {en: Two blades, ru: Два клинка}, range: 1, attacks: 5, strength: 4, damage: 2, crit_damage: 4}
  forge-master:
    name: {en: Forge master, ru: Мастер горна}
    faction: ember
    points: 180
    move: 3
    toughness: 6
    hp: 25
    weapons:
      - {name: {en: Great hammer, ru: Кувалда}, range: 1, attacks: 3, strength: 5, damage: 3, crit_damage: 6}
  fire-drake:
    name: {en: Fire drake, ru: Огненный змей}
    faction: ember
    points: 280
    move: 10
    toughness: 4
    hp: 28
    tags: [fly]
    weapons:
      - {name: {en: Jaws, ru: Пасть}, range: 1, attacks: 4, strength: 5, damage: 2, crit_damage: 5}
