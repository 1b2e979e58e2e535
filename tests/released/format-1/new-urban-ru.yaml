# yaml-language-server: $schema=./new-urban-ru.schema.json
# Ваш набор правил. После каждой правки проверяйте его: analyzer rosters new-urban-ru.yaml
# Отступы делайте пробелами. Всё после # — комментарий. Единица длины: сантиметр.
format: 1
game: urban
extends: urban  # Уберите эту строку, чтобы играть только своими отрядами.

rosters:
  my-unit:  # Код отряда для команд. Скопируйте этот блок для каждого нового отряда.
    name: Мой отряд               # Название в отчёте.
    points: 35                    # Цена по правилам. Можно не указывать.
    hp: 8                         # Здоровье.
    defence: 0                    # Вычитается из физического урона.
    speed: 15                     # Сколько проходит за ход.
    abilities: [return-fire]      # Коды или названия; числа — в скобках.
    weapons:                      # Чем сражается.
      - {name: Винтовка Генри, damage: 2d6, range: 35}
      - {name: Кольт Миротворец, damage: 1d8, melee: true, range: 15}

  # Унаследованный отряд можно изменить или убрать:
  # elves: {points: 75}
  # thanos: null

# Стол и правила, которые можно понять двояко:
# scenario: {turns: 20, budget: 1000}
# readings: {crit: formula, elven-reroll: total}

# Что можно указать в abilities:
#   elven-accuracy, hundred-slayer, feline-grace, recklessness, brand, standard, radio, field-radio,
#   binoculars, nine-lives, small, antimage, magic-ward, incorporeal, levitation, energy-shield,
#   relentless, return-fire, counter, reflect-projectiles, reflect-spells, last-shot, young-fury,
#   regeneration, i-am-iron-man, stun, blinding, healing-touch, devour, snap, time-stone,
#   breath-of-darkness, fire-pass, smite, blood-shot, fire-pot, shield-throw, charged-shot, drop,
#   crushing-leap, uppercut, line, somali-shooting, ground-only, anti-air-shot, flight,
#   wall-climber, seep, siege-engine, tank-riders, vehicle, large, construct, crawler
