# Made-up units, as examples. Their prices are first guesses.
factions:
  guard: {name: {en: The Guard, ru: Гвардия}}
  swarm: {name: {en: The Swarm, ru: Рой}}
  machines: {name: {en: The Machines, ru: Машины}}

upgrades:
  flak-vests: {name: {en: Flak vests, ru: Бронежилеты}, points: 20, add: {defence: -1}}
  camouflage: {name: {en: Camouflage, ru: Маскировка}, points: 10, abilities: [stealth]}

rosters:
  conscripts:
    name: {en: Conscripts, ru: Призывники}
    faction: guard
    points: 110
    quality: 5+
    defence: 5+
    upgrades: [flak-vests]
    models: [{count: 10}]
    weapons:
      - {name: {en: Rifle, ru: Винтовка}, range: 24, attacks: 1}
      - {name: {en: Knife, ru: Нож}, attacks: 1}
  veterans:
    name: {en: Veterans, ru: Ветераны}
    faction: guard
    points: 110
    quality: 4+
    defence: 4+
    abilities: [fearless]
    upgrades: [camouflage]
    models: [{count: 5}]
    weapons:
      - {name: {en: Carbine, ru: Карабин}, range: 18, attacks: 2}
      - {name: {en: Knife, ru: Нож}, attacks: 1}
  rangers:
    name: {en: Rangers, ru: Егеря}
    faction: guard
    points: 120
    quality: 4+
    defence: 5+
    abilities: [scout, stealth]
    models: [{count: 3}]
    weapons:
      - {name: {en: Marksman rifle, ru: Снайперская винтовка}, range: 30, attacks: 1, ap: 1, abilities: [reliable]}
      - {name: {en: Knife, ru: Нож}, attacks: 1}
  lancers:
    name: {en: Lancers, ru: Уланы}
    faction: guard
    points: 120
    quality: 4+
    defence: 5+
    abilities: [fast, impact(1)]
    models: [{count: 5}]
    weapons:
      - {name: {en: Sabre, ru: Сабля}, attacks: 2}
  field-gun:
    name: {en: Field gun, ru: Полевая пушка}
    faction: guard
    points: 120
    quality: 4+
    defence: 4+
    hp: 3
    abilities: [slow]
    weapons:
      - {name: {en: Shell, ru: Снаряд}, range: 36, attacks: 2, ap: 1, abilities: [blast(3)]}
      - {name: {en: Knife, ru: Нож}, attacks: 1}
  tank:
    name: {en: Tank, ru: Танк}
    faction: guard
    points: 330
    quality: 4+
    defence: 2+
    hp: 9
    abilities: [fast, impact(3)]
    weapons:
      - {name: {en: Cannon, ru: Орудие}, range: 30, attacks: 2, ap: 3, abilities: [deadly(3)]}
      - {name: {en: Machine gun, ru: Пулемёт}, range: 24, attacks: 4}
  crawlers:
    name: {en: Crawlers, ru: Ползуны}
    faction: swarm
    points: 110
    quality: 5+
    defence: 6+
    abilities: [fast]
    models: [{count: 10}]
    weapons:
      - {name: {en: Claws, ru: Когти}, attacks: 2}
  spitters:
    name: {en: Spitters, ru: Плевуны}
    faction: swarm
    points: 110
    quality: 5+
    defence: 5+
    models: [{count: 10}]
    weapons:
      - {name: {en: Acid, ru: Кислота}, range: 12, attacks: 1, ap: 1}
      - {name: {en: Claws, ru: Когти}, attacks: 1}
  rippers:
    name: {en: Rippers, ru: Потрошители}
    faction: swarm
    points: 150
    quality: 3+
    defence: 4+
    abilities: [furious, scout]
    models: [{count: 5}]
    weapons:
      - {name: {en: Talons, ru: Серпы}, attacks: 3, abilities: [rending]}
  burrowers:
    name: {en: Burrowers, ru: Землерои}
    faction: swarm
    points: 160
    quality: 4+
    defence: 4+
    hp: 3
    abilities: [ambush]
    models: [{count: 3}]
    weapons:
      - {name: {en: Jaws, ru: Жвала}, attacks: 3, ap: 1}
  brood-guard:
    name: {en: Brood guard, ru: Стражи выводка}
    faction: swarm
    points: 190
    quality: 4+
    defence: 3+
    hp: 3
    abilities: [regeneration, fearless]
    models: [{count: 3}]
    weapons:
      - {name: {en: Spines, ru: Шипы}, range: 18, attacks: 2}
      - {name: {en: Claws, ru: Когти}, attacks: 2}
  brood-mother:
    name: {en: Brood mother, ru: Матка}
    faction: swarm
    points: 340
    quality: 3+
    defence: 2+
    hp: 12
    abilities: [fearless, impact(3)]
    weapons:
      - {name: {en: Scythes, ru: Косы}, attacks: 6, ap: 2}
      - {name: {en: Crush, ru: Хватка}, attacks: 1, ap: 4, abilities: [deadly(3)]}
  drones:
    name: {en: Drones, ru: Дроны}
    faction: machines
    points: 100
    quality: 5+
    defence: 4+
    abilities: [fast]
    upgrades: [camouflage]
    models: [{count: 5}]
    weapons:
      - {name: {en: Beam, ru: Луч}, range: 18, attacks: 2}
      - {name: {en: Knife, ru: Нож}, attacks: 1}
  sentinels:
    name: {en: Sentinels, ru: Часовые}
    faction: machines
    points: 150
    quality: 3+
    defence: 3+
    abilities: [slow, regeneration]
    models: [{count: 5}]
    weapons:
      - {name: {en: Arc rifle, ru: Дуговая винтовка}, range: 24, attacks: 1, ap: 1}
      - {name: {en: Knife, ru: Нож}, attacks: 1}
  reapers:
    name: {en: Reapers, ru: Жнецы}
    faction: machines
    points: 150
    quality: 3+
    defence: 3+
    abilities: [slow, fearless]
    models: [{count: 5}]
    weapons:
      - {name: {en: Saw, ru: Пила}, attacks: 2, ap: 2}
  phantoms:
    name: {en: Phantoms, ru: Фантомы}
    faction: machines
    points: 130
    quality: 3+
    defence: 4+
    abilities: [ambush, stealth]
    models: [{count: 3}]
    weapons:
      - {name: {en: Needler, ru: Игломёт}, range: 12, attacks: 3, abilities: [rending]}
      - {name: {en: Knife, ru: Нож}, attacks: 1}
  turret:
    name: {en: Turret, ru: Турель}
    faction: machines
    points: 140
    quality: 3+
    defence: 2+
    hp: 3
    abilities: [slow]
    weapons:
      - {name: {en: Lance, ru: Копьё}, range: 36, attacks: 2, ap: 4, abilities: [deadly(3)]}
  strider:
    name: {en: Strider, ru: Шагоход}
    faction: machines
    points: 300
    quality: 3+
    defence: 2+
    hp: 9
    abilities: [fearless]
    weapons:
      - {name: {en: Storm gun, ru: Штурмовая пушка}, range: 24, attacks: 6, ap: 1}
      - {name: {en: Stomp, ru: Топот}, attacks: 3, ap: 1}
