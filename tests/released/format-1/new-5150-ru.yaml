# yaml-language-server: $schema=./new-5150-ru.schema.json
# Ваш набор правил. После каждой правки проверяйте его: analyzer rosters new-5150-ru.yaml
# Отступы делайте пробелами. Всё после # — комментарий. Единица длины: дюйм.
format: 1
game: 5150
extends: "5150"  # Уберите эту строку, чтобы играть только своими отрядами.

rosters:
  my-unit:  # Код отряда для команд. Скопируйте этот блок для каждого нового отряда.
    name: Мой отряд               # Название в отчёте.
    rep: 4                        # Репутация.
    armour: hard                  # Класс брони.
    weapons: [rifle, grenade]     # Чем сражается.
    models:                       # Из кого он состоит.
      - {name: Подрывник, count: 2, remote: true}
      - {name: Сапёр, count: 2, timer: true}

  # Унаследованный отряд можно изменить или убрать:
  # militia: {points: 75}
  # raiders: null

# Стол и правила, которые можно понять двояко:
# scenario: {turns: 30, budget: 300}
# readings: {blast-size: diameter, blast-origin: each-way}

# Что можно указать в armour:
#   soft, hard, exo, battle

# Что можно указать в weapons:
#   pistol, smg, rifle, assault-rifle, machine-gun, rocket-launcher, grenade, flashbang, axe, fists
