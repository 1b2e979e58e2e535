# yaml-language-server: $schema=./new-blades-ru.schema.json
# Ваш набор правил. После каждой правки проверяйте его: analyzer rosters new-blades-ru.yaml
# Отступы делайте пробелами. Всё после # — комментарий. Единица длины: сантиметр.
format: 1
game: blades
extends: blades  # Уберите эту строку, чтобы играть только своими отрядами.

rosters:
  my-unit:  # Код отряда для команд. Скопируйте этот блок для каждого нового отряда.
    name: Мой отряд               # Название в отчёте.
    quality: 4                    # От 2 до 6; чем меньше, тем лучше.
    combat: 4                     # От 0 до 6.
    kind: humanoid
    abilities: [savage]           # Коды или названия; числа — в скобках.

  # Унаследованный отряд можно изменить или убрать:
  # captain: {points: 75}
  # wizards-retinue: null

# Стол и правила, которые можно понять двояко:
# scenario: {turns: 40, budget: 300}
# readings: {flight: nearest, wrath: any-die}

# Что можно указать в abilities:
#   sixth-sense, hazard-protection, evil, swarm, traps, fire-breath-potion, poison-potion,
#   might-potion, phobia, insanity, mutant, immortal, leader, magic-user, tough, terror, long-move,
#   short-move, shooter-short, shooter-medium, shooter-long, stealth, poison, big, heavy-armor,
#   savage, fearless, artificial, undead, animal
