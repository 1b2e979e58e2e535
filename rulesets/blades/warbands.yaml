format: 1

# Examples made for this tool, and not the publisher's. Each is a legal warband of 300 points.
rosters:
  town-watch:
    name: {en: "Town watch (example)", ru: "Городская стража (пример)"}
    models: {captain: 1, spearman: 4, knight: 1, longbowman: 3}
  witch-finders:
    name: {en: "Witch finders (example)", ru: "Охотники на ведьм (пример)"}
    models: {captain: 1, witch-hunter: 1, flagellant: 4, peasant: 4, alchemist: 2}
  wood-elves:
    name: {en: "Wood elves (example)", ru: "Лесные эльфы (пример)"}
    models: {elf-scout: 2, elf-blade: 3, thorn-walker: 2}
  dwarf-hold:
    name: {en: "Dwarf hold (example)", ru: "Гномья твердыня (пример)"}
    models: {dwarf-guard: 4, dwarf-brewer: 4, clay-golem: 1}
  orc-raiders:
    name: {en: "Orc raiders (example)", ru: "Орки-налётчики (пример)"}
    models: {orc-warlord: 1, orc-brute: 4, goblin-slinger: 3, wolf: 1}
  restless-dead:
    name: {en: "Restless dead (example)", ru: "Неупокоенные (пример)"}
    models: {necromancer: 1, skeleton: 6, zombie: 7}
  vermin-tide:
    name: {en: "Vermin tide (example)", ru: "Нашествие паразитов (пример)"}
    models: {poisoner: 5, rat-swarm: 4, wasp-swarm: 2, troll: 1}
  changed-cult:
    name: {en: "Cult of the changed (example)", ru: "Культ изменённых (пример)"}
    models: {mummy: 1, mutant-cultist: 6, flagellant: 1}
  wild-hunt:
    name: {en: "Wild hunt (example)", ru: "Дикая охота (пример)"}
    models: {undying-champion: 1, trapper: 4, wolf: 2, goblin-slinger: 1}
  wizards-retinue:
    name: {en: "Wizard's retinue (example)", ru: "Свита волшебника (пример)"}
    models: {wizard: 2, clay-golem: 1, knight: 3, alchemist: 2}
