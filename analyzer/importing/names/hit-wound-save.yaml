# From the words of list builders to those of this starter system. docs/import.md explains the keys.
games: ["Warhammer 40,000", "Warhammer 40000", "Warhammer 40k"]
differ: [8th Edition, 9th Edition, 7th Edition]
extra_unless: {Pistol: engaged or vehicle or monster}

with:
  counters:
    advanced: {most: 1, lasts: turn, name: {en: advanced, ru: сделал бросок}, harm: 0}
  rules:
    advancing:
      name: {en: Advancing, ru: Бросок}
      text:
        en: After an advance, a unit shoots only its Assault weapons, and does not charge.
        ru: После броска отряд стреляет только из штурмового оружия и не идёт в натиск.
      effects:
        - {when: attacking, if: advanced and not (melee or weapon.assault), set: {attack: 0}}
    close-fire:
      name: {en: Shots in a melee, ru: Стрельба в схватке}
      text:
        en: In a melee, only Pistols shoot, and the other guns of monsters and vehicles at −1 to hit.
          Only a monster or a vehicle can be shot from outside its melee, also at −1 to hit.
        ru: В схватке стреляют только пистолеты, а прочее оружие чудовищ и техники — с −1 к попаданию.
          Извне в схватке можно обстрелять только чудовище или технику, тоже с −1 к попаданию.
      effects:
        - when: attacking
          if: engaged and not (melee or weapon.pistol or monster or vehicle)
          set: {attack: 0}
        - when: attacking
          if: target.engaged and not (melee or engaged or target.monster or target.vehicle)
          set: {attack: 0}
        - {when: attacking, if: target.engaged and not (melee or weapon.pistol), add: {hit_bonus: -1}}
    flight:   # builders list it among a unit's keywords, which become tags
      effects:
        - {if: fly, set: {flies: 1}}
  turn:
    phases:
      movement: [move, advance, fall-back]
  actions:
    advance: {move: move + d6, add: {advanced: 1}, name: {en: advance, ru: бросок}}
    charge: {if: not (fell_back or advanced)}
  engagement: {shoot_from: true, shoot_into: 1000}
  transport:
    seats: not (vehicle or monster or mounted or fortification)
  scenario: {budget: 2000}
  assumptions:
    shooting:
      en: An engaged unit shoots only at those that it is engaged with. A model attacks with its best weapon, and with
        any that is `extra`. A side scores the markers that it holds at the end of its own turn.
      ru: Отряд в схватке стреляет только по тем, с кем бьётся. Модель атакует лучшим оружием и тем, что помечено
        `extra`. Сторона получает очки за маркеры, которые держит в конце своего хода.

rules:
  Extra Attacks: {extra: true}
  Feel No Pain: {abilities: [ward($x)]}
  Indirect Fire: {indirect: true, abilities: [indirect-fire]}
  Invulnerable Save: {abilities: [invulnerable($x)]}
  Leader: {}
  One Shot: {uses: 1}
  Transport: {carries: $x}
