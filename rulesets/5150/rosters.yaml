# Example squads, made up for this tool. They are not Two Hour Wargames', and have no printed price.
rosters:
  militia:
    name: {en: Militia (example), ru: Ополчение (пример)}
    rep: 3
    models:
      - {name: Elder, rep: 4, weapons: [rifle]}
      - {name: Colonist, count: 5, weapons: [rifle]}
  gangers:
    name: {en: Gangers (example), ru: Бандиты (пример)}
    rep: 3
    models:
      - {name: Boss, rep: 5, weapons: [smg, axe]}
      - {name: Gunman, count: 3, weapons: [smg, grenade]}
      - {name: Thug, count: 3, weapons: [pistol, axe]}
  troopers:
    name: {en: Troopers (example), ru: Пехота (пример)}
    rep: 4
    models:
      - {name: Trooper, count: 3, weapons: [assault-rifle, grenade]}
      - {name: Medic, weapons: [assault-rifle], medic: true, equipment: true}
  heavy-weapons:
    name: {en: Heavy weapons team (example), ru: Тяжёлое оружие (пример)}
    rep: 4
    armour: hard
    models:
      - {name: Gunner, weapons: [machine-gun]}
      - {name: Rocketeer, weapons: [rocket-launcher, pistol]}
      - {name: Loader, weapons: [rifle]}
  breachers:
    name: {en: Breachers (example), ru: Штурмовики (пример)}
    rep: 4
    armour: hard
    night_vision: true
    models:
      - {name: Sergeant, rep: 5, weapons: [smg, flashbang]}
      - {name: Breacher, count: 3, weapons: [smg, flashbang, grenade]}
  sappers:
    name: {en: Sappers (example), ru: Сапёры (пример)}
    rep: 4
    armour: hard
    weapons: [rifle, grenade]
    models:
      - {name: Blaster, count: 2, remote: true}
      - {name: Sapper, count: 2, timer: true}
  armoured-marines:
    name: {en: Armoured marines (example), ru: Десант в броне (пример)}
    rep: 5
    armour: battle
    night_vision: true
    models:
      - {name: Marine, count: 2, weapons: [assault-rifle, grenade]}
  raiders:
    name: {en: Raiders (example), ru: Налётчики (пример)}
    rep: 4
    armour: exo
    weapons: [pistol, axe]
    models:
      - {name: Chief, rep: 5, mounted: true}
      - {name: Raider, count: 5}
