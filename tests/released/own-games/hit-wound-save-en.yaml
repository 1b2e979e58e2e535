format: 1
game: custom
stats:
  model:
    toughness: {default: 4, least: 1, name: {ru: стойкость}}
    save:
      default: 7+
      least: 2
      name: {ru: спасбросок}
      text: {en: 7+ is no save., ru: 7+ значит без спасброска.}
    leadership: {default: 7+, least: 2, most: 12, name: {ru: лидерство}}
    control: {default: 1, least: 0, name: {ru: контроль}}
  weapon:
    attacks: {default: 1, least: 0, name: {ru: атаки}}
    skill: {default: 4+, least: 2, name: {ru: навык}}
    strength: {default: 4, least: 1, name: {ru: сила}}
    ap: {default: 0, unsigned: true, name: {ru: бронебойность}}
    damage: {default: 1, least: 1}
turn:
  order: sides
  actions: 1
  units: true
  phases: {movement: [move, fall-back], shooting: [shoot], charges: [charge], fighting: [fight]}
  shared_phases: [fighting]
engagement: {by: charge}
scenario:
  width: 60
  depth: 44
  zone: 10
  spacing: 8
  walls: 8
  wall_length: [4, 8]
  wall_thickness: 2
  barricades: 8
  barricade_length: [5, 8]
  barricade_thickness: 4
  markers: 5
  scored: turn
  most_copies: 3
scenarios: {dense: {walls: 14, barricades: 16}}
assumptions:
  shooting:
    en: "An engaged unit neither shoots nor is shot at. A model attacks with its best weapon, and with any that is `extra`. A side scores the markers that it holds at the end of its own turn."
    ru: "Отряд в схватке не стреляет, и в него не стреляют. Модель атакует лучшим оружием и тем, что помечено `extra`. Сторона получает очки за маркеры, которые держит в конце своего хода."
factions:
  order: {name: {en: The Order, ru: Орден}}
  horde: {name: {en: The Horde, ru: Орда}}
  exiles: {name: {en: The Exiles, ru: Изгнанники}}
upgrades:
  relic-plate: {name: {en: Relic plate, ru: Древняя броня}, points: 15, set: {save: 2+}}
  war-paint: {name: {en: War paint, ru: Боевая раскраска}, points: 10, abilities: [ward(6)]}
credit: {en: A starter system. Its units are made up., ru: Стартовая система. Её отряды выдуманы.}
attack:
  steps:
    attack: repeat(weapon.attacks)
    hit_roll: d6
    hit_bonus: 0
    hits: "hit_roll = 6 or (hit_roll > 1 and hit_roll + max(-1, min(1, hit_bonus)) >= weapon.skill)"
    added_hits: 0
    hit: repeat(hits + added_hits)
    wound_on: "if(weapon.strength >= 2 * target.toughness, 2, weapon.strength > target.toughness, 3, weapon.strength = target.toughness, 4, 2 * weapon.strength <= target.toughness, 6, 5)"
    wound_roll: d6
    wound_bonus: 0
    wounds: "wound_roll = 6 or (wound_roll > 1 and wound_roll + max(-1, min(1, wound_bonus)) >= wound_on)"
    wound: repeat(wounds)
    shelter: "cover and not melee and (target.save > 3 or weapon.ap > 0)"
    save_on: target.save + weapon.ap - shelter
    save_roll: d6
    blow: "repeat(save_roll = 1 or save_roll < save_on)"
    harm: "max(weapon.damage, 1)"
    ward_on: 7
    damage: "if(ward_on > 6, harm, count((harm)d6 < ward_on))"
counters:
  shocked: {most: 1, lasts: round, name: {en: Shocked, ru: Шок}}
  fell_back: {most: 1, lasts: turn, name: {en: fell back, ru: отступил}, harm: 0}
rules:
  morale:
    name: {en: Morale, ru: Боевой дух}
    steps: {roll: 2d6}
    effects:
      - {when: turn-start, if: "percent_left < 50 and roll < leadership", add: {shocked: 1}}
      - {if: shocked, set: {control: 0}}
abilities:
  lethal-hits:
    name: {en: Lethal hits, ru: Смертельные попадания}
    text:
      en: A natural 6 to hit wounds without a roll.
      ru: Натуральная 6 на попадание ранит без броска.
    effects:
      - {when: attacking, if: hit_roll = 6 and hit = 1, set: {wounds: 1}}
  sustained-hits:
    name: {en: Sustained hits, ru: Шквал}
    text:
      en: A natural 6 to hit adds $x ordinary hits.
      ru: "Натуральная 6 на попадание добавляет обычных попаданий: $x."
    params: {x: 1}
    effects:
      - {when: attacking, if: hit_roll = 6, add: {added_hits: $x}}
  reroll-ones:
    name: {en: Reroll ones, ru: Переброс единиц}
    text: {en: A 1 to hit is rolled again., ru: Единица на попадание перебрасывается.}
    effects:
      - {when: attacking, if: hit_roll = 1, reroll: hit_roll}
  torrent:
    name: {en: Torrent, ru: Поток}
    text: {en: It hits with no roll., ru: Попадает без броска.}
    effects:
      - {when: attacking, set: {hit_roll: 0, hits: 1}}
  rapid-fire:
    name: {en: Rapid fire, ru: Беглый огонь}
    text: {en: $x more attacks within half its range., ru: На половине дальности атак больше на $x.}
    params: {x: 1}
    effects:
      - {when: attacking, if: "2 * distance <= weapon.range", add: {weapon.attacks: $x}}
  invulnerable:
    name: {en: Invulnerable, ru: Неуязвимость}
    text: {en: A save of $x+ that ignores ap., ru: Спасбросок $x+ без учёта бронебойности.}
    params: {x: 5}
    effects:
      - {when: attacked, set: {save_on: "min(save_on, $x)"}}
  ward:
    name: {en: Ward, ru: Оберег}
    text:
      en: A $x+ cancels each point of damage. Only the best ward rolls.
      ru: Бросок $x+ отменяет каждую единицу урона. Бросают только за лучший оберег.
    params: {x: 5}
    effects:
      - {when: attacked, set: {ward_on: "min(ward_on, $x)"}}
actions:
  move: {move: move, name: {en: move, ru: движение}}
  fall-back:
    move: move
    engaged: only
    add: {fell_back: 1}
    name: {en: fall back, ru: отступление}
  shoot: {attack: ranged, if: not fell_back, name: {en: shoot, ru: стрельба}}
  charge: {move: 2d6, charge: true, if: not fell_back, name: {en: charge, ru: натиск}}
  fight: {attack: melee, engaged: only, name: {en: fight, ru: схватка}}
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
    models:
      - {count: 5}
    weapons:
      - name: {en: Carbine, ru: Карабин}
        range: 24
        attacks: 2
        skill: 3+
        strength: 4
        ap: 1
        damage: 1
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
    models:
      - {count: 5}
    weapons:
      - name: {en: Twin gun, ru: Спарка}
        range: 24
        attacks: 2
        skill: 3+
        strength: 4
        ap: 0
        damage: 1
        abilities: [rapid-fire(2)]
      - {name: {en: Mace, ru: Булава}, attacks: 3, skill: 4+, strength: 8, ap: 2, damage: 2}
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
      - name: {en: Rotary gun, ru: Роторная пушка}
        range: 30
        attacks: 8
        skill: 3+
        strength: 6
        ap: 1
        damage: 1
        abilities: [lethal-hits]
      - {name: {en: Fist, ru: Кулак}, attacks: 4, skill: 3+, strength: 12, ap: 2, damage: 3}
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
    models:
      - {count: 8}
    weapons:
      - name: {en: Big gun, ru: Большая пушка}
        range: 36
        attacks: 2
        skill: 5+
        strength: 8
        ap: 1
        damage: 2
        abilities: [sustained-hits(1)]
      - {name: {en: Knife, ru: Нож}, attacks: 2, skill: 3+, strength: 4, ap: 0, damage: 1}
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
    models:
      - {count: 4}
    weapons:
      - name: {en: Rift gun, ru: Разломная пушка}
        range: 12
        attacks: 1
        skill: 4+
        strength: 12
        ap: 4
        damage: d6
      - {name: {en: Fists, ru: Кулаки}, attacks: 2, skill: 4+, strength: 5, ap: 1, damage: 1}
