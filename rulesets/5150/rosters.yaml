# Example squads, made up for this tool. They are not Two Hour Wargames', and have no printed price.
rosters:
  militia:
    name: {en: Militia (example), ru: Ополчение (пример)}
    rep: 3
    models:
      - {name: {en: Elder, ru: Староста}, rep: 4, weapons: [rifle]}
      - {name: {en: Colonist, ru: Колонист}, count: 5, weapons: [rifle]}
  gangers:
    name: {en: Gangers (example), ru: Бандиты (пример)}
    rep: 3
    models:
      - {name: {en: Boss, ru: Главарь}, rep: 5, weapons: [smg, axe]}
      - {name: {en: Gunman, ru: Стрелок}, count: 3, weapons: [smg, grenade]}
      - {name: {en: Thug, ru: Громила}, count: 3, weapons: [pistol, axe]}
  troopers:
    name: {en: Troopers (example), ru: Пехота (пример)}
    rep: 4
    models:
      - {name: {en: Trooper, ru: Пехотинец}, count: 3, weapons: [assault-rifle, grenade]}
      - name: {en: Field medic, ru: Санитар}
        weapons: [assault-rifle]
        medic: true
        equipment: true
  heavy-weapons:
    name: {en: Heavy weapons team (example), ru: Тяжёлое оружие (пример)}
    rep: 4
    armour: hard
    models:
      - {name: {en: Gunner, ru: Пулемётчик}, weapons: [machine-gun]}
      - {name: {en: Rocketeer, ru: Гранатомётчик}, weapons: [rocket-launcher, pistol]}
      - {name: {en: Loader, ru: Заряжающий}, weapons: [rifle]}
  breachers:
    name: {en: Breachers (example), ru: Штурмовики (пример)}
    rep: 4
    armour: hard
    night_vision: true
    models:
      - {name: {en: Sergeant, ru: Сержант}, rep: 5, weapons: [smg, flashbang]}
      - {name: {en: Breacher, ru: Штурмовик}, count: 3, weapons: [smg, flashbang, grenade]}
  sappers:
    name: {en: Sappers (example), ru: Сапёры (пример)}
    rep: 4
    armour: hard
    weapons: [rifle, grenade]
    models:
      - {name: {en: Blaster, ru: Подрывник}, count: 2, remote: true}
      - {name: {en: Sapper, ru: Сапёр}, count: 2, timer: true}
  armoured-marines:
    name: {en: Armoured marines (example), ru: Десант в броне (пример)}
    rep: 5
    armour: battle
    night_vision: true
    models:
      - {name: {en: Marine, ru: Десантник}, count: 2, weapons: [assault-rifle, grenade]}
  raiders:
    name: {en: Raiders (example), ru: Налётчики (пример)}
    rep: 4
    armour: exo
    weapons: [pistol, axe]
    models:
      - {name: {en: Chief, ru: Вожак}, rep: 5, mounted: true}
      - {name: {en: Raider, ru: Налётчик}, count: 5}
