format: 1
game: urban

# The rule text leaves the table to the players, so all of these are assumptions. Lengths are cm.
default_scenario: ruins
scenario:
  width: 90
  depth: 90
  zone: 15             # how far from its own edge a side deploys; deeper if it does not fit
  spacing: 4           # between neighbours as they deploy, if there is room
  distance: null       # if set, the two sides start this far apart
  base: 2.5
  small_base: 1.5
  large_base: 6
  sight: 0.7           # more than this share of a base's width must be in view
  walls: 6
  wall_length: [10, 20]
  wall_thickness: 3
  barricades: 6
  barricade_length: [8, 12]
  turns: 20
  draw_margin: 0.05    # at the turn limit, losses this close are a draw
  budget: 1000
  unspent: 0.05
  most_copies: 30
scenarios:
  ruins: {}
  open: {walls: 0, barricades: 0}
  dense: {walls: 12, barricades: 12}
  duel: {walls: 0, barricades: 0, distance: 20}

# Rules that can be read two ways. The first answer stands unless `readings` picks another.
questions:
  crit:
    text:
      en: What does a crit deal?
      ru: Сколько урона наносит крит?
    answers:
      formula:
        text:
          en: "The formula's damage, plus one die's maximum past defence."
          ru: Урон по формуле плюс максимум одного куба в обход защиты.
      raw-sum:
        text:
          en: "The plain sum less defence, plus one die's maximum past defence."
          ru: Простая сумма минус защита плюс максимум одного куба в обход защиты.
  elven-reroll:
    text:
      en: Which dice does elven accuracy keep?
      ru: Какие кубы оставляет эльфийская точность?
    answers:
      total:
        text:
          en: The better of two whole rolls.
          ru: Лучший из двух бросков целиком.
      per-die:
        text:
          en: The better of two for each die.
          ru: Лучшее из двух значений на каждом кубе.
        set: {abilities.elven-accuracy.params.keep: per-die}
  elven-move:
    text:
      en: How do elves roll when they move and attack?
      ru: Как бросают эльфы, когда ходят и атакуют?
    answers:
      plain:
        text:
          en: "Once, with no reroll either way."
          ru: Один раз, без переброса в ту или иную сторону.
      lower:
        text:
          en: The lower of two, like anyone.
          ru: Меньший из двух бросков, как все.
        set: {abilities.elven-accuracy.params.steady: false}
  nine-lives:
    text:
      en: What costs the cat a life?
      ru: Что стоит коту одной жизни?
    answers:
      attack:
        text:
          en: Each attack that would kill it.
          ru: Каждая атака, которая убила бы его.
      die:
        text:
          en: Each die of such an attack. With too few lives left, it dies.
          ru: Каждый куб такой атаки. Если жизней не хватает, он погибает.
        set: {abilities.nine-lives.params.cost: die}
  engaged:
    text:
      en: What may a model in contact with an enemy use?
      ru: Чем может бить модель, стоящая впритык к врагу?
    answers:
      melee-only:
        text:
          en: "Melee weapons only, at anyone they reach. It may walk away freely."
          ru: Только оружием ближнего боя, по всем, до кого оно достаёт. Отойти можно свободно.
      free:
        text:
          en: "Any weapon, at enemies that it does not touch."
          ru: Любым оружием, по врагам, которых она не касается.
  area-roll:
    text:
      en: How is an area attack rolled?
      ru: Как бросается атака по области?
    answers:
      shared:
        text:
          en: Once for all its victims.
          ru: Один раз на всех задетых.
      each:
        text:
          en: Once for each victim.
          ru: Отдельно на каждого задетого.
  counter:
    text:
      en: What is the full damage of Boris's counter?
      ru: Что такое полный урон в контрударе Бориса?
    answers:
      roll:
        text:
          en: A normal roll.
          ru: Обычный бросок.
      max:
        text:
          en: The highest roll, with no crit.
          ru: Наибольший бросок, без крита.
        set: {abilities.counter.params.roll: max}
  french-size:
    text:
      en: How many models does the French squad have?
      ru: Сколько моделей в отряде французов?
    answers:
      5:
        text:
          en: An officer and four riflemen.
          ru: Офицер и четыре стрелка.
      4:
        text:
          en: An officer and three riflemen.
          ru: Офицер и три стрелка.
        set: {rosters.french-infantry.models.1.count: 3}
  line-volley:
    text:
      en: Whom does the French volley hit?
      ru: В кого попадает залп французов?
    answers:
      front:
        text:
          en: Each enemy in the strip that no other model screens.
          ru: В каждого врага в полосе, которого не заслоняет другая модель.
      nearest:
        text:
          en: Only the nearest.
          ru: Только в ближайшего.
        set: {abilities.line.params.hits: nearest}

assumptions:
  turns:
    en: A side acts with all its models, then the other. The sides take turns at going first, battle by battle.
    ru: Сторона действует всеми своими моделями, затем ходит другая. От боя к бою стороны начинают по очереди.
  limit:
    en: At the turn limit, the side that has lost the smaller share of its points wins, wounds counted pro rata.
    ru: На пределе ходов побеждает сторона, потерявшая меньшую долю своих очков; раны считаются пропорционально.
  points:
    en: The tiebreak, Iron Man's death and the choice of targets use the price list under test. A squad's price is shared evenly among its models.
    ru: Подсчёт потерь, гибель Железного человека и выбор целей опираются на проверяемые цены. Цена отряда делится между его моделями поровну.
  distances:
    en: Distances are edge to edge, and bases never overlap. Walls and all models, friends too, block movement. Only walls block sight.
    ru: Расстояния меряются от края до края, подставки не перекрываются. Стены и все модели, даже свои, мешают движению. Обзор закрывают только стены.
  terrain:
    en: Terrain is drawn anew for each battle, parallel to the table's edges, symmetric about the centre and outside the deployment zones.
    ru: Местность строится заново для каждого боя, параллельно краям стола, симметрично относительно центра и вне зон расстановки.
  barricades:
    en: A low barricade hides a model that touches it from the far side, unless the model is large or attacked in its last activation.
    ru: Низкая баррикада скрывает модель, стоящую вплотную за ней, если та не крупная и не атаковала в свою прошлую активацию.
  areas:
    en: An area is measured from the centre of its target and hits friends too, whatever walls are near. It spares the model whose own blow or landing it is, but not a thrower who aims too close.
    ru: Область отмеряется от центра цели и задевает своих тоже, невзирая на стены. Она щадит модель, которая сама бьёт или приземляется, но не того, кто бросил слишком близко.
  reactions:
    en: A reaction needs the model to survive, and sets off no other reaction. Return fire needs sight of the shooter.
    ru: Чтобы ответить, модель должна выжить, и ответ не вызывает нового ответа. Для ответного огня нужно видеть стрелка.
  flight:
    en: A model aloft sees and is seen over all terrain. An area hits only models at its target's height.
    ru: Модель в воздухе видит и видна поверх любой местности. Область задевает только модели на высоте цели.
  stacking:
    en: Different abilities add up. The same ability from two carriers counts once.
    ru: Разные способности складываются. Одна и та же способность от двух носителей считается один раз.
  magic:
    en: Stun, the Time Stone and the effects of spells count as magic, so they do nothing to an antimage. A stun or blinding cast at a spell reflector hits the caster too, for a turn.
    ru: Стан, Камень времени и эффекты заклинаний считаются магией и на антимага не действуют. Стан или ослепление, наложенные на отражающего заклинания, на ход поражают и самого заклинателя.
  special-attacks:
    en: Ball lightning and the leap are indirect. The breath of darkness lowers physical defence only, and never below 0. A fire pool's die can crit.
    ru: Шаровая молния и прыжок считаются навесными. Дыхание тьмы снижает только физическую защиту и не ниже 0. Куб огненной лужи может дать крит.
  rolls:
    en: A radio's bonus counts toward Small's odd or even. Auras still help a blinded model's roll.
    ru: Бонус радио учитывается в чётности броска по маленькой цели. Ауры помогают броску и ослеплённой модели.
  riders:
    en: Getting on or off the tank is a rider's whole turn. A rider is measured, reached and hit from the tank's base.
    ru: Посадка на танк или высадка занимает весь ход седока. Расстояния до седока и попадания по нему считаются от подставки танка.
  sizes:
    en: The fire strip is 5 cm wide, a fire pool has a radius of 3 cm, a ricochet jumps 5 cm, and the coaxial gun strays 3 cm. Blinding and the smite have no range limit.
    ru: Ширина огненной полосы — 5 см, радиус огненной лужи — 3 см, рикошет летит на 5 см, разброс спаренного пулемёта — 3 см. У ослепления и кары нет предела дальности.

faults:
  crit-example:
    en: "Rules 1.5 and 1.6 disagree. By the formula a 4d6 crit deals 21 + 6; the example starts from 24 and ends at 27 + 6. See the reading `crit`."
    ru: Правила 1.5 и 1.6 расходятся. По формуле крит 4д6 наносит 21 + 6, а пример начинает с 24 и приходит к 27 + 6. См. трактовку `crit`.
  price-sum:
    en: "Rule 1.3 makes a price the sum of a unit's stats, but does not say how weapons or abilities count."
    ru: По правилу 1.3 цена равна сумме характеристик юнита, но не сказано, как считать оружие и способности.
  field-cannon:
    en: The field cannon has HP and defence, but no weapon, speed or price.
    ru: У полевой пушки есть HP и защита, но нет оружия, скорости и цены.
  french-size:
    en: "The French squad is given five models, and four are listed. See the reading `french-size`."
    ru: В отряде французов заявлено пять моделей, а перечислено четыре. См. трактовку `french-size`.
  nine-lives:
    en: "One sentence takes a life from the cat for each die, and its own bracket takes one for each attack. See the reading `nine-lives`."
    ru: Одно предложение отнимает у кота жизнь за каждый куб, а скобка в нём же — за каждую атаку. См. трактовку `nine-lives`.
  no-melee:
    en: "The tank, the trebuchet and many gunners have no melee weapon, so one rat in contact silences them, for good if they cannot move. See the reading `engaged`."
    ru: У танка, требушета и многих стрелков нет оружия ближнего боя, так что одна крыса впритык заставляет их молчать, а неподвижных — навсегда. См. трактовку `engaged`.
  loops:
    en: Two cowboys, elementals or Borises answer each other's answers, and no rule stops them.
    ru: Два ковбоя, элементаля или Бориса отвечают на ответы друг друга, и ни одно правило их не останавливает.
  leap:
    en: Mega Knight's leap is both a weapon (15 cm, indirect) and an ability (10 to 15 cm, over small obstacles only, with knockback).
    ru: Прыжок Мегарыцаря описан и как оружие (15 см, навесной), и как способность (от 10 до 15 см, только через малые препятствия, с отбрасыванием).
  snap:
    en: The snap must remove exactly half, which an odd count rules out. Only survivors are rerolled, so too many deaths cannot be put right.
    ru: Щелчок должен убрать ровно половину, что невозможно при нечётном числе моделей. Перебрасывают только выживших, поэтому лишние смерти не исправить.
  recklessness:
    en: Guts's maximum rolls would, to the letter, make his every attack a crit.
    ru: Максимальные броски Гатса, если читать буквально, делают критом каждую его атаку.
  own-area:
    en: An area hits everyone, so to the letter Mega Knight's fists and landing hit him too.
    ru: Область задевает всех, так что буквально кулаки и приземление Мегарыцаря бьют и его самого.
  flight:
    en: No rule says how a flyer takes off or lands. To the letter, the green dragon always flies and can never bite.
    ru: Нигде не сказано, как летающий взлетает и садится. Буквально зелёный дракон летает всегда и укусить не может.
  barricade:
    en: Rule 1.8 lets a model shoot over a barricade of up to half its height, and rule 1.9 bars attacks on a model that is 30% hidden. Between the two, it shoots and cannot be shot.
    ru: Правило 1.8 разрешает стрелять из-за баррикады высотой до половины модели, а правило 1.9 запрещает атаковать модель, скрытую на 30%. В промежутке она стреляет, а в неё стрелять нельзя.
  small:
    en: The rat's Small is spelt out for single dice only, and most weapons roll several.
    ru: Свойство крысы «Маленький» расписано только для одного куба, а большинство оружия бросает несколько.
  armour-piercing:
    en: Rule 1.7 leaves armour-piercing to each unit's description, and the AT4 has none.
    ru: Правило 1.7 оставляет бронебойность описанию юнита, а у AT4 такого описания нет.
  dearest:
    en: Iron Man destroys the most expensive unit, but the models of a squad have no price of their own.
    ru: Железный человек уничтожает самый дорогой юнит, но у моделей отряда нет собственной цены.
  missing-sizes:
    en: No size is given for the fire strip's width, the fire pool, the ricochet's jump, the coaxial gun's spread, or the range of blinding and the smite. Most units have no size class.
    ru: Не указаны ширина огненной полосы, размер огненной лужи, длина рикошета, разброс спаренного пулемёта, дальность ослепления и кары. У большинства юнитов не указан размер.
  unused:
    en: Rule 1.8 names Somali shooting, which no unit has. Guts's Brand works on demons and undead, and no unit is either.
    ru: Правило 1.8 называет сомалийскую стрельбу, которой ни у кого нет. Метка Гатса действует на демонов и нежить, а таких юнитов нет.
  unarmed:
    en: The US (WW2) and Wehrmacht commanders have no weapon.
    ru: У командиров США (Вторая мировая) и вермахта нет оружия.
  no-table:
    en: Nothing says how large the table or an army is, how to deploy, or how a battle ends.
    ru: Нигде не сказано, какого размера стол и армия, как расставляться и чем кончается бой.
