# Made-up units, as examples. Their prices are first guesses.
factions:
  league: {name: {en: The River League, ru: Речная лига}}
  crown: {name: {en: The Mountain Crown, ru: Горная корона}}

scenario:
  slots: {officer: [1, 1], squad: [2, 6], vehicle: [0, 1 per 300]}

upgrades:
  machine-gun:
    name: {en: Light machine gun, ru: Ручной пулемёт}
    points: 20
    group: special
    models: 1
    replaces: Rifle
    weapons: [{name: {en: Light machine gun, ru: Ручной пулемёт}, range: 36, shots: 4}]
  tank-rifle:
    name: {en: Anti-tank rifle, ru: Противотанковое ружьё}
    points: 10
    group: special
    models: 1
    replaces: Rifle
    weapons: [{name: {en: Anti-tank rifle, ru: Противотанковое ружьё}, range: 36, pen: 3}]
  veterans: {name: {en: Veterans, ru: Ветераны}, points: 20, add: {defence: 1, morale: 1}}

rosters:
  rifle-section:
    name: {en: Rifle section, ru: Стрелковое отделение}
    faction: league
    slot: squad
    points: 110
    upgrades: [tank-rifle, veterans]
    models:
      - {name: {en: Rifleman, ru: Стрелок}, count: 7, weapons: [{name: {en: Rifle, ru: Винтовка}, range: 24}, {name: {en: Bayonet, ru: Штык}}]}
      - {name: {en: Gunner, ru: Пулемётчик}, weapons: [{name: {en: Light machine gun, ru: Ручной пулемёт}, range: 36, shots: 4}, {name: {en: Bayonet, ru: Штык}}]}
      - {name: {en: Corporal, ru: Капрал}, weapons: [{name: {en: Machine pistol, ru: Автомат}, range: 12, shots: 2, abilities: [assault]}, {name: {en: Bayonet, ru: Штык}}]}
  militia:
    name: {en: Militia, ru: Ополченцы}
    faction: league
    slot: squad
    points: 70
    upgrades: [machine-gun, tank-rifle]
    defence: 3
    morale: 8
    models: [{count: 10}]
    weapons:
      - {name: {en: Rifle, ru: Винтовка}, range: 24}
      - {name: {en: Bayonet, ru: Штык}}
  raiders:
    name: {en: Raiders, ru: Рейдеры}
    faction: league
    slot: squad
    points: 90
    defence: 5
    morale: 10
    models: [{count: 5}]
    weapons:
      - {name: {en: Machine pistol, ru: Автомат}, range: 12, shots: 2, abilities: [assault]}
      - {name: {en: Knife, ru: Нож}, shots: 2}
  rocket-team:
    name: {en: Rocket team, ru: Гранатомётчики}
    faction: league
    points: 45
    limit: 2
    models:
      - {name: {en: Loader, ru: Заряжающий}, weapons: [{name: {en: Rifle, ru: Винтовка}, range: 24}, {name: {en: Bayonet, ru: Штык}}]}
      - {name: {en: Gunner, ru: Наводчик}, weapons: [{name: {en: Rocket launcher, ru: Гранатомёт}, range: 24, pen: 5}, {name: {en: Bayonet, ru: Штык}}]}
  scout-car:
    name: {en: Scout car, ru: Бронеавтомобиль}
    faction: league
    slot: vehicle
    points: 80
    limit: 1
    tags: [vehicle, armoured]
    move: 12
    defence: 7
    weapons:
      - {name: {en: Heavy machine gun, ru: Тяжёлый пулемёт}, range: 36, shots: 3, pen: 1}
  grenadiers:
    name: {en: Grenadiers, ru: Гренадеры}
    faction: crown
    slot: squad
    points: 120
    upgrades: [machine-gun, tank-rifle]
    defence: 5
    morale: 10
    models:
      - {name: {en: Grenadier, ru: Гренадер}, count: 5, weapons: [{name: {en: Rifle, ru: Винтовка}, range: 24}, {name: {en: Bayonet, ru: Штык}}]}
      - {name: {en: Gunner, ru: Пулемётчик}, weapons: [{name: {en: Light machine gun, ru: Ручной пулемёт}, range: 36, shots: 4}, {name: {en: Bayonet, ru: Штык}}]}
      - {name: {en: Sergeant, ru: Сержант}, weapons: [{name: {en: Machine pistol, ru: Автомат}, range: 12, shots: 2, abilities: [assault]}, {name: {en: Bayonet, ru: Штык}}]}
  highlanders:
    name: {en: Highlanders, ru: Горцы}
    faction: crown
    slot: squad
    points: 90
    upgrades: [machine-gun, veterans]
    abilities: [stubborn]
    models: [{count: 8}]
    weapons:
      - {name: {en: Rifle, ru: Винтовка}, range: 24}
      - {name: {en: Bayonet, ru: Штык}}
  gun-team:
    name: {en: Machine gun team, ru: Пулемётный расчёт}
    faction: crown
    points: 55
    limit: 2
    models:
      - {name: {en: Loader, ru: Заряжающий}, count: 2, weapons: [{name: {en: Bayonet, ru: Штык}}]}
      - {name: {en: Gunner, ru: Пулемётчик}, weapons: [{name: {en: Machine gun, ru: Станковый пулемёт}, range: 36, shots: 6, if: not moved}, {name: {en: Bayonet, ru: Штык}}]}
  light-tank:
    name: {en: Light tank, ru: Лёгкий танк}
    faction: crown
    slot: vehicle
    points: 130
    limit: 1
    tags: [vehicle, armoured]
    move: 9
    defence: 8
    weapons:
      - {name: {en: Cannon, ru: Пушка}, range: 48, pen: 4, hits: d2}
      - {name: {en: Hull machine gun, ru: Курсовой пулемёт}, range: 36, shots: 4, extra: true}
  lieutenant:
    name: {en: Lieutenant, ru: Лейтенант}
    slot: officer
    points: 40
    joins: [rifle-section, militia, raiders, grenadiers, highlanders]
    morale: 10
    abilities: [officer(2)]
    models: [{count: 2}]
    weapons:
      - {name: {en: Machine pistol, ru: Автомат}, range: 12, shots: 2, abilities: [assault]}
      - {name: {en: Bayonet, ru: Штык}}
  major:
    name: {en: Major, ru: Майор}
    slot: officer
    points: 65
    defence: 5
    morale: 10
    abilities: [officer(4)]
    models: [{count: 3}]
    weapons:
      - {name: {en: Machine pistol, ru: Автомат}, range: 12, shots: 2, abilities: [assault]}
      - {name: {en: Bayonet, ru: Штык}}
  truck:
    name: {en: Truck, ru: Грузовик}
    slot: vehicle
    points: 40
    carries: 12
    tags: [vehicle]
    move: 12
    defence: 6
    weapons:
      - {name: {en: Machine gun, ru: Пулемёт}, range: 36, shots: 3}
  medic:
    name: {en: Medic, ru: Санитар}
    points: 30
    limit: 1
    joins: [rifle-section, militia, raiders, grenadiers, highlanders]
    defence: 5
    morale: 10
    abilities: [medic]
    weapons:
      - {name: {en: Pistol, ru: Пистолет}, range: 6, abilities: [assault]}
  mortar:
    name: {en: Mortar team, ru: Миномётный расчёт}
    points: 60
    limit: 1
    abilities: [ranging]
    models:
      - {name: {en: Loader, ru: Заряжающий}, count: 2, weapons: [{name: {en: Bayonet, ru: Штык}}]}
      - {name: {en: Gunner, ru: Наводчик}, weapons: [{name: {en: Mortar, ru: Миномёт}, range: 60, min_range: 12, pen: 2, hits: d6, area: 2, indirect: true, if: not moved}, {name: {en: Bayonet, ru: Штык}}]}
