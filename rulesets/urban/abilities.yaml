# Any of these can go on any model, with other numbers: `nine-lives(3)`, `stun(range=20)`.
format: 1
game: urban

abilities:
  # Better rolls

  elven-accuracy:
    name: {en: Elven accuracy, ru: Эльфийская точность}
    text:
      en: Standing still, it rolls twice and keeps the better. On the move, by default, it rolls once.
      ru: Стоя на месте, бросает дважды и берёт лучшее. На ходу по умолчанию бросает один раз.
    params: {keep: total, steady: true}
    effects:
      - {when: attacking, if: {mode: stand}, do: keep-best, keep: $keep}
      - {when: attacking, if: {mode: move}, do: steady, enabled: $steady}

  hundred-slayer:
    name: {en: Hundred-man slayer, ru: Убийца Сотни}
    text:
      en: Its first melee attack is rolled twice, and the better total counts.
      ru: В первой рукопашной атаке бросает кубы дважды и берёт лучшую сумму.
    params: {uses: 1}
    effects:
      - {when: attacking, if: {attack: melee}, do: keep-best, uses: $uses}

  feline-grace:
    name: {en: Feline grace, ru: Кошачья грация}
    text:
      en: With a spell, move-and-attack costs it either distance or the roll, never both.
      ru: Колдуя на ходу, теряет либо в скорости, либо в броске, но не в том и другом сразу.
    effects:
      - {when: attacking, if: {type: magic}, do: grace}

  recklessness:
    name: {en: Recklessness, ru: Безрассудство}
    text:
      en: Below $hp HP it is rooted to the spot, and its dice all count as maximums, with no crit.
      ru: Когда HP меньше $hp, не сходит с места, зато все кубы считаются максимальными, без крита.
    params: {hp: 5}
    effects:
      - {when: always, if: {hp_below: $hp}, do: immobile}
      - {when: attacking, if: {hp_below: $hp}, do: maximum-roll}

  brand:
    name: {en: Brand of Sacrifice, ru: Метка Жертвы}
    text:
      en: Demons and undead go for it first, and it rolls an extra die against them.
      ru: Демоны и нежить нападают сначала на него, а он бросает против них дополнительный куб.
    params: {tags: [demon, undead]}
    effects:
      - {when: always, if: {other_tags: $tags}, do: taunt}
      - {when: attacking, if: {other_tags: $tags}, do: add-dice, amount: 1}

  # Auras

  standard:
    name: {en: Standard, ru: Штандарт}
    text:
      en: While it lives, its squad has either $dice more die in melee or $speed cm more speed.
      ru: Пока он жив, у отряда либо +$dice куб в ближнем бою, либо +$speed см к скорости.
    params: {dice: 1, speed: 4}
    options: [melee-die, speed]
    effects:
      - {option: melee-die, when: attacking, if: {attack: melee}, do: add-dice, amount: $dice, whom: squad}
      - {option: speed, when: always, do: add-speed, amount: $speed, whom: squad}

  radio:
    name: {en: Radio, ru: Радио}
    text:
      en: While it lives, its squad adds $bonus to the total of every ranged roll.
      ru: Пока он жив, отряд прибавляет $bonus к сумме каждого броска при стрельбе.
    params: {bonus: 1}
    effects:
      - {when: attacking, if: {attack: ranged}, do: add-total, amount: $bonus, whom: squad}

  field-radio:
    name: {en: Field radio, ru: Рация}
    text:
      en: While it lives, its squad rolls $dice more die at range.
      ru: Пока он жив, отряд бросает при стрельбе на $dice куб больше.
    params: {dice: 1}
    effects:
      - {when: attacking, if: {attack: ranged}, do: add-dice, amount: $dice, whom: squad}

  binoculars:
    name: {en: Binoculars, ru: Бинокль}
    text:
      en: No ranged die of a friend within $range cm counts as less than half its faces.
      ru: У союзников в пределах $range см каждый куб при стрельбе даёт не меньше половины своего максимума.
    params: {range: 10}
    effects:
      - {when: attacking, if: {attack: ranged}, do: floor-dice, share: 1/2, whom: friends, within: $range}

  # Hard to kill

  nine-lives:
    name: {en: Nine lives, ru: Девять жизней}
    text:
      en: It has $lives spare lives. A blow that would kill it leaves it 1 HP, and by default costs one of them.
      ru: "Запасных жизней: $lives. Смертельный удар оставляет 1 HP и по умолчанию отнимает одну из них."
    params: {lives: 9, cost: attack}
    effects:
      - {when: dying, do: survive, uses: $lives, cost: $cost}

  small:
    name: {en: Small, ru: Маленький}
    text:
      en: An attack whose dice add up to an odd number misses it.
      ru: Атака с нечётной суммой на кубах проходит мимо.
    tags: [small]
    effects:
      - {when: attacked, if: {total: odd}, do: ignore}

  antimage:
    name: {en: Antimage, ru: Антимаг}
    text:
      en: No magic touches it, whether it would harm or help.
      ru: На него не действует никакая магия, ни вредная, ни полезная.
    effects:
      - {when: attacked, if: {type: magic}, do: ignore}

  magic-ward:
    name: {en: Magic ward, ru: Магическая защита}
    text:
      en: It takes $share of the magic damage that gets past its defence.
      ru: После вычета защиты получает лишь $share магического урона.
    params: {share: 1/10}
    effects:
      - {when: attacked, if: {type: magic}, do: scale-damage, share: $share}

  incorporeal:
    name: {en: Incorporeal, ru: Нематериальность}
    text:
      en: It takes $share of the physical damage that gets past its defence, and drifts through walls and models.
      ru: После вычета защиты получает лишь $share физического урона. Стены и модели ему не преграда.
    params: {share: 1/2}
    effects:
      - {when: attacked, if: {type: physical}, do: scale-damage, share: $share}
      - {when: always, do: pass-walls}
      - {when: always, do: pass-models}

  levitation:
    name: {en: Levitation, ru: Левитация}
    text:
      en: Hazards on the ground cannot hurt it.
      ru: Опасности на земле ему не вредят.
    effects:
      - {when: attacked, if: {attack: hazard}, do: ignore}

  energy-shield:
    name: {en: Energy shield, ru: Энергетический щит}
    text:
      en: While raised, it adds $defence to both defences, and rules out flying and shooting.
      ru: Поднятый щит даёт +$defence к обеим защитам, но исключает полёт и стрельбу.
    params: {defence: 5}
    effects:
      - {when: always, do: shield, amount: $defence}

  relentless:
    name: {en: Relentless, ru: Неумолимость}
    text: {en: Nothing knocks it back., ru: Его невозможно отбросить.}
    effects:
      - {when: always, do: unpushable}

  bodyguard:
    replaceable: true
    name: {en: Bodyguard, ru: Телохранитель}
    text:
      en: It takes the hits that are aimed at a friend in its care within $range cm.
      ru: Принимает на себя удары, нацеленные в подопечного союзника в пределах $range см.
    params: {range: 3, tags: [], uses: null}
    effects:
      - {when: attacked, do: take-hit, whom: friends, whom_tags: $tags, within: $range, uses: $uses}

  # Reactions

  return-fire:
    name: {en: Return fire, ru: Ответная стрельба}
    text:
      en: If it survives a ranged attack and no enemy touches it, it shoots back at a shooter in sight, at any distance.
      ru: Пережив выстрел и не стоя вплотную к врагу, отвечает видимому стрелку на любом расстоянии.
    params: {weapon: null}
    effects:
      - {when: survived, if: {attack: ranged, engaged: false}, do: strike-back, weapon: $weapon}

  counter:
    name: {en: Counter, ru: Контрудар}
    text:
      en: If it survives an attack by an enemy that touches it, it hits back at once.
      ru: Пережив атаку врага, стоящего вплотную, тут же бьёт в ответ.
    params: {weapon: null, roll: normal}
    effects:
      - {when: survived, if: {contact: true}, do: strike-back, weapon: $weapon, roll: $roll}

  reflect-projectiles:
    name: {en: Reflect projectiles, ru: Отражение снарядов}
    text:
      en: A physical shot aimed at it flies on at an enemy of its choice, for the range that it has left.
      ru: Физический снаряд, пущенный в него, летит в выбранного им врага на остаток дальности.
    effects:
      - {when: attacked, if: {attack: ranged, type: physical}, do: reflect-shot}

  reflect-spells:
    name: {en: Reflect spells, ru: Отражение магии}
    text:
      en: If it survives a spell, the caster suffers $share of it, at least 1, less the caster's magic defence.
      ru: Если он пережил заклинание, заклинателю достаётся $share урона (не меньше 1) за вычетом магической защиты.
    params: {share: 1/2}
    effects:
      - {when: survived, if: {type: magic}, do: reflect-damage, share: $share}

  last-shot:
    name: {en: Last shot, ru: Последний выстрел}
    text:
      en: Once it is down to fewer than $hp HP, one shot of a chosen weapon need not wait for its turn.
      ru: Когда HP меньше $hp, один выстрел из выбранного оружия не обязан ждать своего хода.
    params: {weapon: null, hp: 10}
    effects:
      - {when: any-time, if: {hp_below: $hp}, do: attack, weapon: $weapon, uses: 1}

  # Kills and deaths

  young-fury:
    name: {en: Young fury, ru: Молодая ярость}
    text:
      en: A kill in melee gives it a free move of $distance cm.
      ru: Убив врага в ближнем бою, может сразу сместиться на $distance см.
    params: {distance: 5}
    effects:
      - {when: kill, if: {attack: melee}, do: move, amount: $distance}

  regeneration:
    name: {en: Regeneration, ru: Регенерация}
    text:
      en: Killing a living model heals it by $share of that model's full HP.
      ru: Убив живое существо, лечится на $share его полного здоровья.
    params: {share: 1/3}
    effects:
      - {when: kill, if: {other_living: true}, do: heal, share: $share}

  i-am-iron-man:
    name: {en: I'm Iron Man, ru: Я — Железный человек}
    text:
      en: When it dies, it destroys the enemy model that has the highest price.
      ru: Погибая, забирает с собой вражескую модель с наибольшей ценой.
    effects:
      - {when: death, do: destroy, whom: dearest-enemy}

  # Actions

  stun:
    name: {en: Stun, ru: Стан}
    text:
      en: Each turn, for free, it halves the speed of an enemy within $range cm for that enemy's next turn.
      ru: Каждый ход бесплатно вдвое замедляет врага в пределах $range см на его следующий ход.
    params: {range: 30}
    effects:
      - {when: free, do: slow, share: 1/2, whom: enemy, within: $range, type: magic}

  blinding:
    name: {en: Blinding, ru: Ослепление}
    text:
      en: As its action, it blinds an enemy in sight, which for a turn cannot move and rolls only ones.
      ru: "Тратит действие, чтобы ослепить видимого врага: один ход тот не двигается, а на его кубах выпадают единицы."
    params: {turns: 1}
    effects:
      - {when: action, do: blind, turns: $turns, whom: enemy, sight: true, type: magic}

  healing-touch:
    name: {en: Angelic touch, ru: Ангельское прикосновение}
    text:
      en: In place of an attack, it heals a friend that it touches by $dice.
      ru: Вместо атаки лечит стоящего вплотную союзника на $dice.
    params: {dice: 1d6}
    effects:
      - {when: action, do: heal, dice: $dice, whom: friend, within: 0, after_move: true, type: magic}

  devour:
    name: {en: Devour flesh, ru: Пожирание плоти}
    text:
      en: A corpse in contact is a full heal, at the cost of the turn.
      ru: Труп рядом заменяет полное лечение, но на еду уходит весь ход.
    effects:
      - {when: action, do: devour, whom: corpse, within: 0}

  snap:
    name: {en: The snap, ru: Щелчок}
    text:
      en: Once, from turn $turn, it may wipe out a random half of all other models, friend and foe.
      ru: Один раз, начиная с хода $turn, стирает случайную половину остальных моделей, своих и чужих.
    params: {turn: 11}
    effects:
      - {when: action, if: {from_turn: $turn}, do: destroy, whom: random-half, after_move: true, uses: 1}

  time-stone:
    name: {en: Time Stone, ru: Камень времени}
    text:
      en: Once, as its action, it gives a friend back the HP and uses that it started with. A dead one rises beside it.
      ru: Раз за бой тратит действие, чтобы вернуть союзнику здоровье и заряды. Павший встаёт рядом.
    params: {uses: 1}
    effects:
      - {when: action, do: restore, whom: friend, uses: $uses, type: magic}

  # Over several turns

  poison:
    replaceable: true
    name: {en: Poison, ru: Яд}
    text:
      en: A living model that it hurts loses $damage HP, past any defence, as each of its next $turns turns starts.
      ru: "Живая модель, которую он ранил, теряет $damage HP в обход защиты в начале каждого своего хода (ходов: $turns)."
    params: {damage: 2, turns: 3, weapon: null}
    effects:
      - {when: hit, if: {damaged: true, other_living: true, weapon: $weapon}, do: wound, dice: $damage, turns: $turns, whom: other}

  first-aid:
    replaceable: true
    name: {en: First aid, ru: Первая помощь}
    text:
      en: In place of an attack, it treats a friend within $range cm, who regains $hp HP as each of its next $turns turns starts.
      ru: "Вместо атаки перевязывает союзника в пределах $range см. Тот получает $hp HP в начале каждого своего хода (ходов: $turns)."
    params: {hp: 2, turns: 3, range: 2}
    effects:
      - {when: action, do: heal, dice: $hp, turns: $turns, whom: friend, within: $range, after_move: true}

  antidote:
    replaceable: true
    name: {en: Antidote, ru: Противоядие}
    text:
      en: Each turn, for free, it ends the lasting wounds and statuses of a friend within $range cm.
      ru: Каждый ход бесплатно снимает длительный урон и состояния с союзника в пределах $range см.
    params: {range: 2}
    effects:
      - {when: free, do: cure, whom: friend, within: $range}

  satchel-charge:
    replaceable: true
    name: {en: Satchel charge, ru: Подрывной заряд}
    text:
      en: "In place of an attack, it throws a charge at the feet of an enemy in sight within $range cm. It deals $damage to all within $area cm. Turns of delay: $turns. Charges: $uses."
      ru: "Вместо атаки бросает заряд под ноги видимому врагу в пределах $range см. Взрыв наносит $damage всем в пределах $area см. Ходов задержки: $turns. Зарядов: $uses."
    params: {damage: 4d10, area: 8, turns: 1, range: 15, uses: 2}
    weapon: {damage: $damage, area: $area}
    effects:
      - {when: action, do: plant, turns: $turns, whom: enemy, within: $range, sight: true, after_move: true, uses: $uses}

  sticky-bomb:
    replaceable: true
    name: {en: Sticky bomb, ru: Липкая бомба}
    text:
      en: "In place of an attack, it sticks a bomb on an enemy in sight within $range cm. It deals $damage to that enemy and all within $area cm. Turns of delay: $turns. Bombs: $uses."
      ru: "Вместо атаки лепит бомбу на видимого врага в пределах $range см. Взрыв наносит $damage ему и всем в пределах $area см. Ходов задержки: $turns. Бомб: $uses."
    params: {damage: 3d10, area: 2, turns: 1, range: 5, uses: 1}
    weapon: {damage: $damage, area: $area}
    effects:
      - {when: action, do: plant, fuse: sticky, turns: $turns, whom: enemy, within: $range, sight: true, after_move: true, uses: $uses}

  land-mine:
    replaceable: true
    name: {en: Land mine, ru: Мина}
    text:
      en: "In place of an attack, it lays a mine where it stands. When an enemy stops within $area cm, all that near take $damage. Mines: $uses."
      ru: "Вместо атаки ставит мину там, где стоит. Когда враг останавливается в пределах $area см, все в этом радиусе получают $damage. Мин: $uses."
    params: {damage: 3d8, area: 5, uses: 2}
    weapon: {damage: $damage, area: $area}
    effects:
      - {when: action, do: plant, fuse: mine, after_move: true, uses: $uses}

  # Special attacks

  breath-of-darkness:
    name: {en: Breath of darkness, ru: Дыхание тьмы}
    text:
      en: Once, $damage magic on all in a cone $length cm long and $width wide. Survivors have $defence less defence through the attacker's next turn.
      ru: Раз за бой наносит $damage магического урона всем в конусе $length на $width см. У выживших защита ниже на $defence, пока не кончится следующий ход атакующего.
    params: {damage: 4d10, length: 40, width: 15, defence: 2}
    weapon: {damage: $damage, type: magic, range: $length, cone: $width, uses: 1}
    effects:
      - {when: hit, do: weaken, amount: $defence, whom: other, until: own-turn, type: magic}

  fire-pass:
    name: {en: Fire pass, ru: Пролёт огня}
    text:
      en: Once, $damage magic on all in a strip $length cm long and $width wide, over any wall.
      ru: Раз за бой наносит $damage магического урона всем в полосе $length на $width см, поверх стен.
    params: {damage: 4d12, length: 50, width: 5}
    weapon: {damage: $damage, type: magic, range: $length, strip: $width, indirect: true, uses: 1}

  smite:
    name: {en: Heavenly smite, ru: Кара небесная}
    text:
      en: Once, $damage magic on any enemy in sight. The flash blinds every other model for a turn.
      ru: Раз за бой наносит $damage магического урона любому видимому врагу. Вспышка на ход слепит всех остальных.
    params: {damage: 3d20}
    weapon: {damage: $damage, type: magic, range: any, uses: 1}
    effects:
      - {when: after-attack, do: blind, whom: everyone, type: magic}

  blood-shot:
    name: {en: Blood shot, ru: Кровяной выстрел}
    text:
      en: It turns any of its HP but the last into as much physical damage on one target within $range cm.
      ru: Превращает своё здоровье, кроме последней единицы, в равный физический урон по цели в пределах $range см.
    params: {range: 30}
    weapon: {damage: own-hp, range: $range}

  fire-pot:
    name: {en: Fire pot, ru: Огненный снаряд}
    text:
      en: A lobbed $damage that leaves a fire for $turns turns. Whoever stands in it takes $burn a turn, past any defence.
      ru: "Навесной выстрел на $damage, после которого горит лужа (ходов: $turns). Стоящий в ней получает $burn за ход в обход защиты."
    params: {damage: 1d8, range: 50, burn: 1d4, radius: 3, turns: 3}
    weapon:
      damage: $damage
      range: $range
      indirect: true
      pool: {damage: $burn, radius: $radius, turns: $turns}

  shield-throw:
    name: {en: Shield throw, ru: Бросок щита}
    text:
      en: A $damage throw that bounces on to each next enemy within $bounce cm, until it has flown $range cm.
      ru: Бросок на $damage отскакивает к каждому следующему врагу в пределах $bounce см, пока не пролетит $range см.
    params: {damage: 2d10, range: 30, bounce: 5}
    weapon: {damage: $damage, range: $range, ricochet: $bounce}

  charged-shot:
    name: {en: Charged shot, ru: Заряженный выстрел}
    text:
      en: Once, $damage magic at up to $range cm.
      ru: Раз за бой наносит $damage магического урона на расстоянии до $range см.
    params: {damage: 2d20, range: 40}
    weapon: {damage: $damage, type: magic, range: $range, uses: 1}

  drop:
    name: {en: Drop, ru: Высадка}
    text:
      en: It arrives on turn $turn within $range cm of a friend, deals $damage to all within $area cm, and cannot move that turn.
      ru: Появляется на ходу $turn в пределах $range см от союзника, наносит $damage всем в пределах $area см и в этот ход не двигается.
    params: {turn: 3, range: 15, damage: 2d8, area: 4}
    weapon: {damage: $damage, melee: true, area: $area}
    effects:
      - {when: always, do: arrive, amount: $turn, within: $range}

  crushing-leap:
    name: {en: Crushing leap, ru: Сокрушительный прыжок}
    text:
      en: It jumps on an enemy $nearest to $range cm away, for $damage and a $push cm push to all within $area cm of where it lands.
      ru: Прыгает на врага в $nearest–$range см. Все в пределах $area см от места приземления получают $damage и отлетают на $push см.
    params: {damage: 3d12, nearest: 10, range: 15, area: 4, push: 3}
    weapon: {damage: $damage, leap: true, min_range: $nearest, range: $range, area: $area, knockback: $push, indirect: true}

  uppercut:
    name: {en: Uppercut, ru: Апперкот}
    text:
      en: A $damage blow that throws one enemy $push cm.
      ru: Удар на $damage, от которого один враг улетает на $push см.
    params: {damage: 1d12, push: 15}
    weapon: {damage: $damage, melee: true, knockback: $push}

  line:
    name: {en: Line, ru: Строй}
    text:
      en: Two or more of the squad, shoulder to shoulder, pool their dice into one volley straight ahead, with no penalty for moving.
      ru: Двое и больше из отряда, стоя в шеренге, складывают кубы в один залп вперёд, без штрафа за движение.
    params: {hits: front}
    effects:
      - {when: always, do: line, hits: $hits}

  somali-shooting:
    name: {en: Somali shooting, ru: Сомалийская стрельба}
    text:
      en: It shoots over a wall that it touches.
      ru: Стреляет поверх стены, к которой прижался.
    effects:
      - {when: always, do: shoot-over-wall}

  ground-only:
    name: {en: Ground only, ru: Только по земле}
    text: {en: Its attacks cannot touch a model aloft., ru: Его атаки не достают летящих.}
    effects:
      - {when: always, do: ground-only}

  anti-air-shot:
    name: {en: Anti-air shot, ru: Зенитный выстрел}
    text:
      en: The ban on targets aloft is lifted for one shot a battle.
      ru: Запрет на цели в воздухе снимается для одного выстрела за бой.
    params: {uses: 1}
    effects:
      - {when: always, do: anti-air, uses: $uses}

  # Getting about

  flight:
    name: {en: Flight, ru: Полёт}
    text:
      en: It takes off or lands as its turn starts. Aloft it crosses walls, has no cover, and neither gives nor takes melee blows.
      ru: Взлетает или садится в начале своего хода. В воздухе перелетает через стены, лишён укрытий и не участвует в ближнем бою.
    tags: [flying]
    effects:
      - {when: always, do: fly}

  wall-climber:
    name: {en: Wall climber, ru: Стенолаз}
    text:
      en: Walls are ground to it, and those over $thickness cm thick also give it a perch.
      ru: Стены ему не помеха, а те, что толще $thickness см, служат и насестом.
    params: {thickness: 2}
    effects:
      - {when: always, do: pass-walls}
      - {when: always, do: perch, amount: $thickness}

  seep:
    name: {en: Seep, ru: Просачивание}
    text: {en: Walls and models do not bar its way., ru: Стены и модели не преграждают ему путь.}
    effects:
      - {when: always, do: pass-walls}
      - {when: always, do: pass-models}

  siege-engine:
    name: {en: Siege engine, ru: Осадная машина}
    text:
      en: To fire or move it takes the action of a friend that touches it. It rolls at half its pusher's speed, or all of it if the pusher is large. Small models are too weak.
      ru: Выстрел и движение отнимают действие стоящего вплотную союзника. Машина едет вдвое медленнее толкающего, если тот не крупный. Малым она не по силам.
    effects:
      - {when: always, do: need-crew}

  tank-riders:
    name: {en: Tank riders, ru: Перевоз на броне}
    text:
      en: Its hull has $seats seats, for all but the large. A seat is no cover, and a shot from it counts as made on the move if the hull has moved.
      ru: "Мест на броне: $seats, крупным они не подходят. Укрытия место не даёт, а выстрел с едущей машины считается выстрелом на ходу."
    params: {seats: 6}
    effects:
      - {when: always, do: carry, amount: $seats}

  vehicle:
    name: {en: Vehicle, ru: Транспорт}
    text:
      en: Its last $crew HP are the crew's. Down to those, it can no longer move or turn.
      ru: Последние $crew HP приходятся на экипаж. Когда остаются только они, машина обездвижена.
    params: {crew: 30}
    effects:
      - {when: always, if: {hp_at_most: $crew}, do: immobile}

  # Words that only describe

  large:
    name: {en: Large, ru: Крупный}
    text: {en: It stands on a large base., ru: Стоит на большой подставке.}
    tags: [large]

  construct:
    name: {en: Construct, ru: Конструкт}
    text: {en: It is not alive and leaves no corpse., ru: Неживой и не оставляет трупа.}
    tags: [construct]

  crawler:
    name: {en: Crawler, ru: Ползун}
    text:
      en: It has no flight.
      ru: Передвигается только по земле.
    tags: [crawler]
