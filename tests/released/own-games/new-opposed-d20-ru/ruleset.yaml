# yaml-language-server: $schema=./ruleset.schema.json
# Ваш набор правил. После каждой правки проверяйте его: analyzer rosters ruleset.yaml
# Отступы делайте пробелами. Всё после # — комментарий. Единица длины: дюйм.
format: 1
game: custom
extends: opposed-d20  # Уберите эту строку, чтобы играть только своими отрядами.

rosters:
  my-unit:  # Код отряда для команд. Скопируйте этот блок для каждого нового отряда.
    name: Мой отряд               # Название в отчёте.
    faction: guild                # У случайной армии она одна.
    points: 35                    # Цена по правилам. Можно не указывать.
    move: 6
    fight: 1
    shoot: 0
    armour: 10                    # Класс брони.
    hp: 10                        # Здоровье.
    upgrades: [mail]              # Те, что он может купить.
    weapons:                      # Чем сражается.
      - {name: Дубинка, damage: 0}

  # Унаследованный отряд можно изменить или убрать:
  # porter: {points: 75}
  # bone-colossus: null

# Стол и правила, которые можно понять двояко:
# scenario: {turns: 8, budget: 500}

# Что можно указать в upgrades:
#   mail
