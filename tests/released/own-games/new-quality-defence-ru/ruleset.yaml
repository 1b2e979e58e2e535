# yaml-language-server: $schema=./ruleset.schema.json
# Ваш набор правил. После каждой правки проверяйте его: analyzer rosters ruleset.yaml
# Отступы делайте пробелами. Всё после # — комментарий. Единица длины: дюйм.
format: 1
game: custom
extends: quality-defence  # Уберите эту строку, чтобы играть только своими отрядами.

rosters:
  my-unit:  # Код отряда для команд. Скопируйте этот блок для каждого нового отряда.
    name: Мой отряд               # Название в отчёте.
    faction: swarm                # У случайной армии она одна.
    points: 160                   # Цена по правилам. Можно не указывать.
    quality: 4+                   # От 2 до 6; чем меньше, тем лучше.
    defence: 4+                   # Вычитается из физического урона.
    hp: 3                         # Здоровье.
    abilities: [ambush]           # Коды или названия; числа — в скобках.
    models:                       # Из кого он состоит.
      - {count: 3}
    weapons:                      # Чем сражается.
      - {name: Жвала, attacks: 3, ap: 1}

  # Унаследованный отряд можно изменить или убрать:
  # conscripts: {points: 75}
  # strider: null

# Стол и правила, которые можно понять двояко:
# scenario: {turns: 4, budget: 1000}

# Что можно указать в abilities:
#   rending, blast, deadly, reliable, regeneration, furious, stealth, fast, slow, fearless, impact,
#   trample, ambush, scout

# Что можно указать в upgrades:
#   flak-vests, camouflage
