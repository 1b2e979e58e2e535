# yaml-language-server: $schema=./ruleset.schema.json
# Ваш набор правил. После каждой правки проверяйте его: analyzer rosters ruleset.yaml
# Отступы делайте пробелами. Всё после # — комментарий. Единица длины: дюйм.
format: 1
game: custom
extends: two-actions  # Уберите эту строку, чтобы играть только своими отрядами.

rosters:
  my-unit:  # Код отряда для команд. Скопируйте этот блок для каждого нового отряда.
    name: Мой отряд               # Название в отчёте.
    faction: north                # У случайной армии она одна.
    points: 65                    # Цена по правилам. Можно не указывать.
    move: 4
    toughness: 3
    hp: 8                         # Здоровье.
    upgrades: [shield]            # Те, что он может купить.
    weapons:                      # Чем сражается.
      - {name: Копьё, range: 2, attacks: 2, strength: 3, damage: 1, crit_damage: 4}

  # Унаследованный отряд можно изменить или убрать:
  # levy: {points: 75}
  # fire-drake: null

# Стол и правила, которые можно понять двояко:
# scenario: {turns: 4, budget: 1000}

# Что можно указать в upgrades:
#   shield, whetstone
