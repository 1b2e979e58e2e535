format: 1
game: urban
name: {en: Urban, ru: Варгейм Урбана}
credit:
  en: An untitled skirmish game by Lev Urban. Its rules and units are his.
  ru: Безымянный варгейм Льва Урбана. Правила и юниты принадлежат ему.

rosters:
  # The author's own units

  elves:
    name: {en: Elves, ru: Эльфы}
    points: 100
    hp: 8
    speed: 18
    abilities: [elven-accuracy]
    models:
      - name: {en: Bardiche, ru: Бердыш}
        defence: 3
        weapons:
          - &bardiche {name: {en: Bardiche axe, ru: Бердыш}, damage: 1d10, melee: true}
      - name: {en: Archer, ru: Лучник}
        defence: 3
        weapons:
          - {name: {en: Longbow, ru: Длинный лук}, damage: 1d8, range: 60, indirect: true}
      - name: {en: Swordsman with shield, ru: Мечник со щитом}
        count: 2
        defence: 4
        weapons:
          - &sword {name: {en: Sword, ru: Меч}, damage: 2d6, melee: true}
      - name: {en: Bardiche with shield, ru: Бердыш со щитом}
        defence: 4
        weapons: [*bardiche]

  knights:
    name: {en: Knights, ru: Рыцари}
    points: 110
    hp: 14
    speed: 14
    models:
      - name: {en: Swordsman, ru: Рыцарь с двуручником}
        count: 2
        defence: 6
        weapons:
          - {name: {en: Greatsword, ru: Двуручник}, damage: 2d10, melee: true, range: 5}
      - name: {en: Spearman, ru: Копейщик со щитом}
        count: 2
        defence: 7
        weapons:
          - {name: {en: Spear, ru: Копьё}, damage: 1d12, melee: true, range: 5}

  machine-gunners:
    name: {en: Machine gunners, ru: Пулемётчики}
    points: 105
    hp: 10
    defence: 5
    models:
      - name: {en: Heavy gunner, ru: Тяжёлый пулемёт}
        speed: 10
        weapons:
          - &m1919 {name: {en: M1919, ru: М1919}, damage: 5d6, range: 35}
      - name: {en: Medium gunner, ru: Средний пулемёт}
        speed: 12
        weapons:
          - {name: {en: M249/M60, ru: М249/М60}, damage: 4d6, range: 30}
      - name: {en: Light gunner, ru: Лёгкий пулемёт}
        speed: 14
        weapons:
          - {name: {en: Uzi, ru: УЗИ-пулемёт}, damage: 3d6, melee: true, range: 20}
      - name: {en: Bullpup and pistol, ru: Булпап и пистолет}
        speed: 12
        weapons:
          - {name: {en: Shkvas, ru: Шквас}, damage: 3d8, range: 28}
          - {name: {en: Desert Eagle, ru: Дезерт Игл}, damage: 2d8, melee: true, range: 10}

  berserkers:
    name: {en: Berserkers, ru: Берсерки}
    points: 110
    hp: 12
    defence: 4
    speed: 16
    options: {standard: melee-die}
    models:
      - name: {en: Commander, ru: Командир}
        abilities: [standard]
        weapons:
          - &chainsword {name: {en: Chainsword, ru: Пиломеч}, damage: 2d10, melee: true}
      - name: {en: Pistol and grenades, ru: Гранаты и пистолет}
        weapons:
          - {name: {en: Pistol, ru: Пистолет}, damage: 2d6, melee: true, range: 25}
          - &grenades
            name: {en: Grenades, ru: Гранаты}
            damage: 2d8
            range: 30
            indirect: true
            area: 5
            uses: 2
      - name: {en: Chainsword and grenades, ru: Пиломеч и гранаты}
        count: 2
        weapons: [*chainsword, *grenades]

  commandos:
    name: {en: Commandos, ru: Коммандос}
    points: 100
    hp: 10
    defence: 4
    speed: 14
    models:
      - name: {en: Commander, ru: Командир}
        weapons:
          - *chainsword
          - &smg {name: {en: SMG, ru: ПП}, damage: 3d6, range: 18}
      - name: {en: Rifleman, ru: Автоматчик}
        weapons:
          - {name: {en: Assault rifle, ru: Автомат}, damage: 4d6, range: 25}
          - &knife {name: {en: Knife, ru: Нож}, damage: 1d8, melee: true}
      - name: {en: Machine gunner, ru: Пулемётчик}
        weapons:
          - {name: {en: MG3, ru: МГ3}, damage: 4d6, range: 30}
          - *grenades
      - name: {en: Submachine gunner, ru: Боец с ПП}
        weapons: [*smg, *grenades, *knife]

  generalists:
    name: {en: Generalists, ru: Универсалы}
    points: 100
    hp: 9
    defence: 3
    models:
      - name: {en: Radio operator, ru: Автоматчик с радио}
        speed: 14
        abilities: [radio]
        weapons:
          - {name: {en: AK, ru: АК}, damage: 4d6, range: 25}
      - name: {en: Sniper, ru: Снайпер}
        speed: 14
        weapons:
          - {name: {en: SVD, ru: СВД}, damage: 2d10, range: 40}
      - name: {en: Rocketeer, ru: Гранатомётчик}
        speed: 12
        weapons:
          - {name: {en: RPG, ru: РПГ}, damage: 2d12, range: 30, armour_piercing: true}
      - name: {en: Machine gunner, ru: Пулемётчик}
        speed: 12
        weapons: [*m1919]

  adult-black-dragon:
    name: {en: Adult black dragon, ru: Взрослый чёрный дракон}
    points: 250
    hp: 55
    defence: 7
    magic_defence: 5
    speed: 12
    abilities: [breath-of-darkness, crawler, large]
    weapons:
      - {name: {en: Acid breath, ru: Кислотное дыхание}, damage: 3d10, type: magic, range: 40, area: 3}
      - {name: {en: Hammer tail, ru: Хвост-молот}, damage: 2d12, melee: true, sweep: 3, knockback: 2}
      - {name: {en: Claws and bite, ru: Когти и укус}, damage: 3d10, melee: true}
      - {name: {en: Spit, ru: Плевок}, damage: 1d12, type: magic, range: 25, indirect: true}

  young-black-dragon:
    name: {en: Young black dragon, ru: Молодой чёрный дракон}
    points: 35
    hp: 10
    defence: 4
    magic_defence: 2
    speed: 16
    abilities: [young-fury, crawler]
    weapons:
      - {name: {en: Spit, ru: Плевок}, damage: 2d6, type: magic, range: 25, indirect: true}
      - {name: {en: Claws and bite, ru: Когти и укус}, damage: 2d8, melee: true}
      - {name: {en: Hammer tail, ru: Хвост-молот}, damage: 1d12, melee: true, sweep: 3, knockback: 1}

  electromancer-cat:
    name: {en: Electromancer cat, ru: Кот-маг Электромант}
    points: 150
    hp: 12
    defence: 0
    magic_defence: 2
    speed: 16
    abilities: [stun, nine-lives, feline-grace]
    weapons:
      - &claws {name: {en: Claws, ru: Когти}, damage: 1d4, melee: true}
      - {name: {en: Lightning, ru: Молния}, damage: 4d10, type: magic, range: 50}
      - name: {en: Chain lightning, ru: Цепная молния}
        damage: 2d6
        type: magic
        range: 45
        chain: {jumps: 2, within: 5}
      - {name: {en: Ball lightning, ru: Шаровая молния}, damage: 3d8, type: magic, range: 40, indirect: true}

  rat:
    name: {en: Rat or lizard, ru: Крыса или ящерица}
    points: 10
    hp: 1
    defence: 0
    speed: 24
    abilities: [small, wall-climber]
    weapons: [*claws]

  boris:
    name: {en: Boris the Fist, ru: Борис Кулак}
    points: 260
    limit: 1
    hp: 30
    defence: 5
    speed: 14
    abilities: [reflect-projectiles, antimage, counter]
    weapons:
      - {name: {en: Smashing fist, ru: Громящий кулак}, damage: 2d6, melee: true, armour_piercing: true}

  blood-golem:
    name: {en: Blood golem, ru: Кровяной голем}
    points: 230
    hp: 100
    defence: 0
    speed: 10
    living: false
    abilities: [blood-shot, regeneration, seep, large]
    weapons:
      - {name: {en: Blow, ru: Удар}, damage: 2d12, melee: true}

  hungry-angel:
    name: {en: Hungry angel, ru: Голодный ангел}
    points: 200
    hp: 25
    defence: 1
    magic_defence: 5
    speed: 16
    abilities: [blinding, smite, flight, healing-touch, devour]
    weapons:
      - {name: {en: Bite, ru: Укус}, damage: 1d6, melee: true}

  kobold:
    name: {en: Kobold musketeer, ru: Кобольд-стрелок}
    points: 45
    hp: 5
    defence: 5
    speed: 16
    weapons:
      - {name: {en: Musket, ru: Мушкет}, damage: 1d20, range: 25}
      - *sword

  magic-elemental:
    name: {en: Magic elemental, ru: Элементаль Магии}
    points: 200
    hp: 10
    defence: 1
    magic_defence: 1
    speed: 14
    living: false
    abilities: [levitation, magic-ward, incorporeal, reflect-spells]
    weapons:
      - {name: {en: Sparks, ru: Искры}, damage: 2d4, type: magic, melee: true}

  green-dragon:
    name: {en: Green dragon, ru: Зелёный дракон}
    points: 240
    hp: 50
    defence: 6
    magic_defence: 6
    speed: 16
    tags: [large]
    abilities: [flight, fire-pass]
    weapons:
      - {name: {en: Bite, ru: Укус}, damage: 1d10, melee: true}
      - {name: {en: Fire breath, ru: Огненное дыхание}, damage: 2d12, type: magic, range: 30}

  small-trebuchet:
    name: {en: Small trebuchet, ru: Малый требушет}
    points: 60
    hp: 15
    defence: 0
    speed: 0
    abilities: [siege-engine, construct, fire-pot]
    weapons:
      - {name: {en: Stone, ru: Бросок камня}, damage: 2d10, range: 50, indirect: true}

  field-cannon:  # the rule text stops after these two numbers
    name: {en: Field cannon, ru: Полевая пушка}
    hp: 20
    defence: 0
    speed: 0  # a placeholder: the text gives none
    living: false

  # Historical units

  t-34:
    name: {en: T-34-76 (1941), ru: Т-34-76 обр. 1941 года}
    points: 280
    hp: 80
    defence: 15
    magic_defence: 2
    speed: 20
    living: false
    tags: [large]
    abilities: [ground-only, anti-air-shot, tank-riders, vehicle]
    weapons:
      - {name: {en: L-11 HE shell, ru: "Л-11, ОФ снаряд"}, damage: 4d6, range: 55, area: 5}
      - {name: {en: L-11 AP shell, ru: "Л-11, бронебойный"}, damage: 2d12, range: 55, armour_piercing: true}
      - {name: {en: Hull DT, ru: Курсовой ДТ}, damage: 3d6, range: 30, extra: true, arc: 90}
      - {name: {en: Coaxial DT, ru: Спаренный ДТ}, damage: 3d6, range: 30, extra: true, beside: 3}

  cowboy:
    name: {en: Cowboy, ru: Ковбой}
    points: 35
    hp: 8
    defence: 0
    speed: 15
    abilities: [return-fire]
    weapons:
      - {name: {en: Henry rifle, ru: Винтовка Генри}, damage: 2d6, range: 35}
      - {name: {en: Colt Peacemaker, ru: Кольт Миротворец}, damage: 1d8, melee: true, range: 15}

  us-ww2:
    name: {en: US squad (WW2), ru: Отряд США времён ВМВ}
    points: 110
    hp: 12
    defence: 2
    speed: 14
    models:
      - name: {en: Assault trooper, ru: Штурмовик}
        weapons:
          - {name: {en: M3 Grease Gun, ru: М3 «Гриз ган»}, damage: 3d6, melee: true, range: 25}
      - name: {en: Marksman, ru: Марксман}
        weapons:
          - {name: {en: M1 Garand, ru: М1 Гаранд}, damage: 2d10, range: 35}
      - name: {en: Sniper, ru: Снайпер}
        weapons:
          - {name: {en: M1903 Springfield, ru: М1903 Спрингфилд}, damage: 1d12, range: 50}
      - name: {en: Commander, ru: Командир}
        abilities: [binoculars]

  wehrmacht:
    name: {en: Wehrmacht squad, ru: Отряд вермахта ВМВ}
    points: 115
    hp: 13
    speed: 17
    models:
      - name: {en: Commander, ru: Командир}
        defence: 2
        abilities: [field-radio]
      - name: {en: Assault trooper A, ru: Штурмовик А}
        defence: 2
        weapons:
          - &mp40 {name: {en: MP40, ru: МП40}, damage: 5d4, melee: true, range: 25}
      - name: {en: Assault trooper B, ru: Штурмовик Б}
        defence: 0
        weapons: [*mp40]
      - name: {en: Sniper, ru: Снайпер}
        defence: 0
        weapons:
          - {name: {en: Kar98k, ru: КАР98К}, damage: 2d12, range: 40}
      - name: {en: Grenadier, ru: Гренадёр}
        count: 2
        defence: 0
        weapons:
          - {name: {en: Grenades, ru: Гранаты}, damage: 2d8, range: 25, indirect: true, area: 3}

  desert-storm:
    name: {en: US squad (Desert Storm), ru: Отряд США («Буря в пустыне»)}
    points: 180
    hp: 14
    defence: 2
    speed: 16
    models:
      - name: {en: Commander, ru: Командир}
        weapons:
          - &m16 {name: {en: M16A2, ru: М16А2}, damage: 3d10, range: 40}
          - {name: {en: Bowie knife, ru: Нож Боуи}, damage: 1d8, melee: true}
          - &grenade {name: {en: Grenade, ru: Граната}, damage: 2d8, range: 30, indirect: true, area: 5, uses: 1}
      - name: {en: Lieutenant, ru: Лейтенант}
        weapons: [*m16]
      - name: {en: Sergeant, ru: Сержант}
        weapons:
          - &m4 {name: {en: M4A3, ru: М4А3}, damage: 3d10, range: 35}
          - *grenade
      - name: {en: Rifleman, ru: Стрелок}
        weapons: [*m4]
      - name: {en: Grenadier, ru: Гренадёр}
        weapons:
          - {name: {en: Grenades, ru: Гранаты}, damage: 2d8, range: 30, indirect: true, area: 5}
      - name: {en: Machine gunner, ru: Пулемётчик}
        weapons:
          - {name: {en: M240, ru: М240}, damage: 4d12, range: 35}
      - name: {en: Rocketeer, ru: Гранатомётчик}
        weapons:
          - {name: {en: AT4, ru: АТ4}, damage: 2d20, range: 30, armour_piercing: true}

  french-infantry:
    name: {en: French line infantry, ru: Французская пехота}
    points: 130
    hp: 15
    defence: 0
    speed: 13
    abilities: [line]
    models:
      - name: {en: Officer, ru: Офицер}
        weapons:
          - {name: {en: Sabre, ru: Сабля}, damage: 2d8, melee: true}
      - name: {en: Rifleman, ru: Стрелок}
        count: 4  # see the reading french-size
        weapons:
          - {name: {en: Musket, ru: Мушкет}, damage: 1d20, range: 30}
          - {name: {en: Bayonet, ru: Штык}, damage: 1d10, melee: true}

  # Characters from other media

  guts:
    name: {en: Guts, ru: Гатс}
    points: 270
    limit: 1
    hp: 45
    defence: 5
    speed: 16
    abilities: [hundred-slayer, brand, last-shot(hand-cannon), recklessness]
    weapons:
      - {name: {en: Dragonslayer, ru: Убийца Драконов}, damage: 3d20, melee: true, sweep: 2, heavy: true}
      - {name: {en: Hand cannon, ru: Рука-пушка}, damage: 4d10, range: 10, uses: 1}
      - {name: {en: Throwing knives, ru: Метательные ножи}, damage: 1d6, range: 40}
      - {name: {en: Arm crossbow, ru: Предплечный арбалет}, damage: 2d6, range: 25}
      - {name: {en: Bombs, ru: Бомбочки}, damage: 2d6, range: 20, indirect: true, area: 4}

  mega-knight:
    name: {en: Mega Knight, ru: Мегарыцарь}
    points: 260
    hp: 50
    defence: 6
    speed: 12
    abilities: [drop, crushing-leap, relentless, uppercut, ground-only]
    weapons:
      - {name: {en: Ram fists, ru: Кулаки-тараны}, damage: 2d12, melee: true, area: 3}

  captain-america:
    name: {en: Captain America, ru: Капитан Америка}
    points: 200
    limit: 1
    hp: 30
    defence: 10
    magic_defence: 5
    speed: 18
    abilities: [shield-throw]
    weapons:
      - {name: {en: Colt M1911, ru: Кольт M1911}, damage: 2d4, melee: true, range: 15}
      - {name: {en: Shield bash, ru: Удар щитом}, damage: 2d10, melee: true}

  iron-man:
    name: {en: Iron Man, ru: Железный человек (Тони Старк)}
    points: 260
    limit: 1
    hp: 40
    defence: 10
    magic_defence: 0
    speed: 20
    abilities: [energy-shield, flight, charged-shot, i-am-iron-man]
    weapons:
      - {name: {en: Nanoblade, ru: Наноклинок}, damage: 2d6, melee: true}
      - {name: {en: Plasma shot, ru: Плазменный выстрел}, damage: 2d8, type: magic, range: 30}

  thanos:
    name: {en: Thanos, ru: Танос}
    points: 280
    limit: 1
    hp: 50
    defence: 6
    speed: 14
    abilities: [snap, time-stone]
    weapons:
      - {name: {en: Uru sword, ru: Меч из уру}, damage: 1d12, melee: true, pierce: 1}
      - {name: {en: Power Stone, ru: Камень силы}, damage: 2d10, type: magic, range: 40}
