# Made-up units, as examples. Their prices are first guesses.
factions:
  league: {name: {en: The River League, ru: Речная лига}}
  crown: {name: {en: The Mountain Crown, ru: Горная корона}}

rosters:
  rifle-section:
    name: {en: Rifle section, ru: Стрелковое отделение}
    faction: league
    points: 110
    models:
      - {name: {en: Rifleman, ru: Стрелок}, count: 7, weapons: [{name: {en: Rifle, ru: Винтовка}, range: 24}, {name: {en: Bayonet, ru: Штык}}]}
      - {name: {en: Gunner, ru: Пулемётчик}, weapons: [{name: {en: Light machine gun, ru: Ручной пулемёт}, range: 36, shots: 4}, {name: {en: Bayonet, ru: Штык}}]}
      - {name: {en: Corporal, ru: Капрал}, weapons: [{name: {en: Machine pistol, ru: Автомат}, range: 12, shots: 2, abilities: [assault]}, {name: {en: Bayonet, ru: Штык}}]}
  militia:
    name: {en: Militia, ru: Ополченцы}
    faction: league
    points: 70
    defence: 3
    morale: 8
    models: [{count: 10}]
    weapons:
      - {name: {en: Rifle, ru: Винтовка}, range: 24}
      - {name: {en: Bayonet, ru: Штык}}
  raiders:
    name: {en: Raiders, ru: Рейдеры}
    faction: league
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
    points: 120
    defence: 5
    morale: 10
    models:
      - {name: {en: Grenadier, ru: Гренадер}, count: 5, weapons: [{name: {en: Rifle, ru: Винтовка}, range: 24}, {name: {en: Bayonet, ru: Штык}}]}
      - {name: {en: Gunner, ru: Пулемётчик}, weapons: [{name: {en: Light machine gun, ru: Ручной пулемёт}, range: 36, shots: 4}, {name: {en: Bayonet, ru: Штык}}]}
      - {name: {en: Sergeant, ru: Сержант}, weapons: [{name: {en: Machine pistol, ru: Автомат}, range: 12, shots: 2, abilities: [assault]}, {name: {en: Bayonet, ru: Штык}}]}
  highlanders:
    name: {en: Highlanders, ru: Горцы}
    faction: crown
    points: 90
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
    points: 40
    limit: 1
    morale: 10
    abilities: [officer(2)]
    models: [{count: 2}]
    weapons:
      - {name: {en: Machine pistol, ru: Автомат}, range: 12, shots: 2, abilities: [assault]}
      - {name: {en: Bayonet, ru: Штык}}
  medic:
    name: {en: Medic, ru: Санитар}
    points: 30
    limit: 1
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
