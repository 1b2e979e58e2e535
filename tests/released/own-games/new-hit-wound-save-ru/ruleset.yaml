# yaml-language-server: $schema=./ruleset.schema.json
# Ваш набор правил. После каждой правки проверяйте его: analyzer rosters ruleset.yaml
# Отступы делайте пробелами. Всё после # — комментарий. Единица длины: дюйм.
format: 1
game: custom
extends: hit-wound-save  # Уберите эту строку, чтобы играть только своими отрядами.

rosters:
  my-unit:  # Код отряда для команд. Скопируйте этот блок для каждого нового отряда.
    name: Мой отряд               # Название в отчёте.
    faction: horde                # У случайной армии она одна.
    points: 150                   # Цена по правилам. Можно не указывать.
    move: 6
    toughness: 5
    save: 4+
    hp: 2                         # Здоровье.
    leadership: 7+
    control: 1
    abilities: [ward(6)]          # Коды или названия; числа — в скобках.
    models:                       # Из кого он состоит.
      - {count: 6}
    weapons:                      # Чем сражается.
      - {name: Большое рубило, attacks: 3, skill: 3+, strength: 7, ap: 1, damage: 2}

  # Унаследованный отряд можно изменить или убрать:
  # wardens: {points: 75}
  # sun-barge: null

# Стол и правила, которые можно понять двояко:
# scenario: {turns: 5, budget: 1000}

# Что можно указать в abilities:
#   lethal-hits, sustained-hits, reroll-ones, torrent, rapid-fire, invulnerable, ward

# Что можно указать в upgrades:
#   relic-plate, war-paint
