# One that is `replaceable` costs nothing until a roster has it, and gives way to yours of the same id.
abilities:
  rending:
    name: {en: Rending, ru: Разрыв}
    text:
      en: A natural 6 to hit has 4 more ap, and the weapon ignores Regeneration.
      ru: Натуральная 6 на попадание даёт ещё 4 бронебойности, и оружие игнорирует Регенерацию.
    effects:
      - {when: attacking, if: hit_roll = 6 and hit = 1, add: {weapon.ap: 4}}
  blast:
    name: {en: Blast, ru: Взрыв}
    text:
      en: Each hit becomes $x, or as many as the target has models. Cover does not help.
      ru: Каждое попадание превращается в $x, но не больше, чем моделей у цели. Укрытие не помогает.
    params: {x: 3}
    effects:
      - when: attacking
        set:
          copies: min($x, target.models)
          shelter: 0
  deadly:
    name: {en: Deadly, ru: Смертельное}
    text:
      en: Each failed block is $x damage on one model. Such weapons attack first.
      ru: Каждый проваленный блок наносит одной модели $x урона. Такое оружие атакует первым.
    params: {x: 3}
    first: true
    effects:
      - {when: attacking, set: {wounds: $x}}
  reliable:
    name: {en: Reliable, ru: Надёжное}
    text: {en: It attacks with Quality 2+., ru: Атакует с Качеством 2+.}
    effects:
      - {when: attacking, set: {quality: 2}}
  regeneration:
    name: {en: Regeneration, ru: Регенерация}
    text: {en: A 5+ cancels each point of damage., ru: Бросок 5+ отменяет каждую единицу урона.}
    effects:
      - {when: attacked, if: not (weapon.rending or weapon.ignores_regeneration), set: {damage: count((damage)d6 < 5)}}
  furious:
    name: {en: Furious, ru: Ярость}
    text: {en: On the charge a 6 to hit adds a hit., ru: При натиске 6 на попадание добавляет ещё одно.}
    effects:
      - {when: attacking, if: charged and melee and not weapon.trample and hit_roll = 6, add: {added_hits: 1}}
  stealth:
    name: {en: Stealth, ru: Скрытность}
    text: {en: −1 to be hit from over 9 away., ru: −1 к попаданию по нему дальше чем с 9.}
    effects:
      - {when: attacked, if: distance > 9, add: {hit_bonus: -1}}
  fast:
    name: {en: Fast, ru: Быстрый}
    text: {en: It advances 2 farther and rushes or charges 4 farther., ru: Идёт на 2 дальше и бежит на 4 дальше.}
    effects:
      - add: {move: 2}
  slow:
    name: {en: Slow, ru: Медленный}
    text: {en: It advances 2 less and rushes or charges 4 less., ru: Идёт на 2 меньше и бежит на 4 меньше.}
    effects:
      - add: {move: -2}
  fearless:
    name: {en: Fearless, ru: Бесстрашие}
    text: {en: A 4+ undoes a failed morale test., ru: Бросок 4+ отменяет проваленную проверку боевого духа.}
    effects:
      - {when: morale, if: failed and d6 >= 4, set: {failed: 0}}
  impact:
    name: {en: Impact, ru: Таран}
    text: {en: On the charge $x more dice hit on 2+., ru: При натиске ещё $x кубика попадают на 2+.}
    params: {x: 3}
    stacks: add
    weapon: {attacks: $x, abilities: [trample]}
  trample:
    name: {en: Trample, ru: Удар с разгона}
    text: {en: The weapon works only on the charge and hits on 2+., ru: Оружие действует только при натиске и попадает на 2+.}
    effects:
      - {when: attacking, set: {hit_on: 2}}
      - {when: attacking, if: not charged or striking_back, set: {weapon.attacks: 0}}
  ambush:
    name: {en: Ambush, ru: Засада}
    text: {en: It arrives from round 2 over 9 from any enemy., ru: Выходит со второго раунда дальше 9 от врагов.}
    effects:
      - set: {arrives: 2, arrives_beyond: 9}
  scout:
    name: {en: Scout, ru: Разведка}
    text: {en: It deploys up to 12 farther on., ru: Выставляется до 12 дальше вперёд.}
    effects:
      - set: {head_start: 12}

  # Attacks. Each goes on a weapon, or on a model for all its weapons.
  ignores-regeneration:
    replaceable: true
    name: {en: Ignores Regeneration, ru: Без регенерации}
    text: {en: Regeneration does not work against it., ru: Регенерация против него не действует.}
    effects:
      - {when: attacking, set: {weapon.ignores_regeneration: 1}}
  precise:
    replaceable: true
    name: {en: Precise, ru: Точность}
    text: {en: "+1 to hit.", ru: "+1 к попаданию."}
    stacks: each
    effects:
      - {when: attacking, if: not weapon.trample, add: {hit_bonus: 1}}
  imprecise:
    replaceable: true
    name: {en: Imprecise, ru: Неточность}
    text: {en: −1 to hit., ru: −1 к попаданию.}
    stacks: each
    effects:
      - {when: attacking, if: not weapon.trample, add: {hit_bonus: -1}}
  piercing:
    replaceable: true
    name: {en: Piercing, ru: Пробивание}
    text: {en: $x more ap., ru: Бронебойность выше на $x.}
    params: {x: 1}
    stacks: add
    effects:
      - {when: attacking, add: {weapon.ap: $x}}
  piercing-assault:
    replaceable: true
    name: {en: Piercing assault, ru: Пробивной натиск}
    text: {en: $x more ap in melee on the charge., ru: При натиске бронебойность в ближнем бою выше на $x.}
    params: {x: 1}
    stacks: add
    effects:
      - {when: attacking, if: charged and melee and not striking_back, add: {weapon.ap: $x}}
  thrust:
    replaceable: true
    name: {en: Thrust, ru: Выпад}
    text:
      en: In melee on the charge it has +1 to hit and 1 more ap.
      ru: При натиске в ближнем бою +1 к попаданию и к бронебойности.
    effects:
      - {when: attacking, if: charged and melee and not (striking_back or weapon.trample), add: {hit_bonus: 1, weapon.ap: 1}}
  crack:
    replaceable: true
    name: {en: Crack, ru: Раскол}
    text: {en: A natural 6 to hit has $x more ap., ru: Натуральная 6 на попадание даёт ещё $x бронебойности.}
    params: {x: 2}
    effects:
      - {when: attacking, if: hit_roll = 6 and hit = 1, add: {weapon.ap: $x}}
  surge:
    replaceable: true
    name: {en: Surge, ru: Всплеск}
    text: {en: A natural 6 to hit adds a hit., ru: Натуральная 6 на попадание добавляет ещё одно.}
    effects:
      - {when: attacking, if: hit_roll = 6 and not weapon.trample, add: {added_hits: 1}}
  relentless:
    replaceable: true
    name: {en: Relentless, ru: Неумолимость}
    text:
      en: In shooting from over 9 away a natural 6 to hit adds a hit.
      ru: При стрельбе дальше чем с 9 натуральная 6 на попадание добавляет ещё одно.
    effects:
      - {when: attacking, if: not melee and distance > 9 and hit_roll = 6, add: {added_hits: 1}}
  predator:
    replaceable: true
    name: {en: Predator, ru: Хищник}
    text: {en: A natural 6 to hit gives one more try to hit., ru: Натуральная 6 на попадание даёт ещё одну попытку попасть.}
    effects:
      - {when: attacking, if: hit_roll = 6 and not weapon.trample and d6 >= hit_on, add: {added_hits: 1}}
  rupture:
    replaceable: true
    name: {en: Rupture, ru: Прорыв}
    text:
      en: A natural 6 to hit adds a hit, and Regeneration does not work against it.
      ru: Натуральная 6 на попадание добавляет ещё одно, а Регенерация не действует.
    effects:
      - {when: attacking, if: hit_roll = 6 and not weapon.trample, add: {added_hits: 1}}
      - {when: attacking, set: {weapon.ignores_regeneration: 1}}
  cruel:
    replaceable: true
    name: {en: Cruel, ru: Жестокость}
    text: {en: A natural 6 to block is rolled again., ru: Натуральная 6 на блок перебрасывается.}
    effects:
      - {when: attacking, if: block_roll = 6 or (block_roll = 5 and blocked and very_cruel), reroll: block_roll}
  very-cruel:
    replaceable: true
    name: {en: Very cruel, ru: Свирепость}
    text: {en: "With Cruel, a 5 that blocks is rolled again too.", ru: Вместе с Жестокостью перебрасывается и успешная 5.}
  bane:
    replaceable: true
    name: {en: Bane, ru: Пагуба}
    text:
      en: A natural 6 to block is rolled again, and Regeneration does not work against it.
      ru: Натуральная 6 на блок перебрасывается, а Регенерация не действует.
    effects:
      - {when: attacking, if: block_roll = 6, reroll: block_roll}
      - {when: attacking, set: {weapon.ignores_regeneration: 1}}
  shred:
    replaceable: true
    name: {en: Shred, ru: Клочья}
    text:
      en: One hit in six does 1 more damage, which cannot be blocked.
      ru: Одно попадание из шести наносит ещё 1 урон, который нельзя отразить.
    effects:
      - {when: attacking, if: (target.hp > 1 or weapon.blast) and block_roll = 1, add: {wounds: 1}}
      - {when: attacking, if: target.hp = 1 and not weapon.blast and d6 = 1, add: {copies: 1}}
      - {when: attacking, if: target.hp = 1 and not weapon.blast and copy > 1, set: {blocked: 0}}
  smash:
    replaceable: true
    name: {en: Smash, ru: Сокрушение}
    text:
      en: Against Defence 5+ or worse it has 3 more Blast. Regeneration does not work against it.
      ru: Против Защиты 5+ и хуже Взрыв больше на 3. Регенерация не действует.
    effects:
      - {when: attacking, if: target.defence >= 5, set: {shelter: 0}, add: {copies: "max(min(if(weapon.blast, 3, 2), target.models - copies), 0)"}}
      - {when: attacking, set: {weapon.ignores_regeneration: 1}}
  tear:
    replaceable: true
    name: {en: Tear, ru: Растерзание}
    text: {en: 4 more ap against models of 3 to 9 HP., ru: Ещё 4 бронебойности против моделей с 3–9 ОЗ.}
    effects:
      - {when: attacking, if: target.hp >= 3 and target.hp <= 9, add: {weapon.ap: 4}}
  slayer:
    replaceable: true
    name: {en: Slayer, ru: Истребитель}
    text: {en: 2 more ap against models of 3 HP or more., ru: Ещё 2 бронебойности против моделей с 3 ОЗ и больше.}
    effects:
      - {when: attacking, if: target.hp >= 3, add: {weapon.ap: 2}}
  unstoppable:
    replaceable: true
    name: {en: Unstoppable, ru: Неотвратимость}
    text:
      en: No penalty to hit counts, and Regeneration does not work against it.
      ru: Штрафы к попаданию не действуют, как и Регенерация.
    effects:
      - {when: attacking, if: hit_bonus < 0, add: {hit_on: hit_bonus}}
      - {when: attacking, set: {weapon.ignores_regeneration: 1}}
  lobbed:
    replaceable: true
    name: {en: Lobbed, ru: Навесной огонь}
    text: {en: −1 to hit after a move., ru: −1 к попаданию после движения.}
    effects:
      - {when: attacking, if: moved and not melee, add: {hit_bonus: -1}}
  marksman:
    replaceable: true
    name: {en: Marksman, ru: Стрелок}
    text: {en: It shoots with Quality $x+., ru: Стреляет с Качеством $x+.}
    params: {x: 4}
    effects:
      - {when: attacking, if: not (melee or weapon.reliable), set: {quality: $x}}
  versatile:
    replaceable: true
    name: {en: Versatile, ru: Гибкость}
    text: {en: "+1 to hit, or 1 more ap where that should do more.", ru: "+1 к попаданию или к бронебойности: что выгоднее."}
    effects:
      - {when: attacking, if: quality + target.defence > 8, add: {hit_bonus: 1}}
      - {when: attacking, if: quality + target.defence <= 8, add: {weapon.ap: 1}}
  unpredictable:
    replaceable: true
    name: {en: Unpredictable, ru: Непредсказуемость}
    text:
      en: Half of its dice have +1 to hit, and half of its hits 1 more ap.
      ru: У половины его кубиков +1 к попаданию, у половины попаданий +1 к бронебойности.
    effects:
      - {when: attacking, if: d6 >= 4, add: {hit_bonus: 1}}
      - {when: attacking, if: d6 >= 4, add: {weapon.ap: 1}}
  fixed-roll:
    replaceable: true
    name: {en: Fixed roll, ru: Особый бросок}
    text: {en: "It hits on $x+, whatever else holds.", ru: Попадает на $x+ при любых условиях.}
    params: {x: 6}
    effects:
      - {when: attacking, set: {hit_roll: 0, hits: d6 >= $x}}
  unblockable:
    replaceable: true
    name: {en: Unblockable, ru: Неотразимость}
    text: {en: Its hits cannot be blocked., ru: Его попадания нельзя отразить.}
    effects:
      - {when: attacking, set: {blocked: 0}}
  takedown:
    replaceable: true
    name: {en: Takedown, ru: Выбор цели}
    text: {en: Its hits go to a hero who has joined the target., ru: Его попадания достаются герою в отряде цели.}
    picks_hero: true
  long-range:
    replaceable: true
    name: {en: Long range, ru: Дальнобойность}
    text: {en: It shoots $x farther., ru: Стреляет дальше на $x.}
    params: {x: 6}
    adds_range: $x
  counter:
    replaceable: true
    name: {en: Counter, ru: Встречный удар}
    text: {en: When charged it strikes first., ru: "Принимая натиск, бьёт первым."}
    effects:
      - {if: not charged, set: {strikes_first: 1}}
  unwieldy:
    replaceable: true
    name: {en: Unwieldy, ru: Громоздкость}
    text: {en: On the charge it strikes last., ru: При своём натиске бьёт последним.}
    effects:
      - {if: charged, set: {strikes_first: -1}}

  # Extra blows.
  ravage:
    replaceable: true
    name: {en: Ravage, ru: Терзание}
    text:
      en: In melee it rolls $x more dice, and each 6 does 1 damage.
      ru: В ближнем бою бросает ещё кубики ($x), и каждая 6 наносит 1 урон.
    params: {x: 1}
    stacks: add
    weapon: {attacks: $x, abilities: [fixed-roll, unblockable]}
  crush:
    replaceable: true
    name: {en: Crush, ru: Давка}
    text:
      en: In melee it rolls $x more dice, and each 6 is a hit with ap 2.
      ru: В ближнем бою бросает ещё кубики ($x), и каждая 6 даёт попадание с бронебойностью 2.
    params: {x: 1}
    stacks: add
    weapon: {attacks: $x, ap: 2, abilities: [fixed-roll]}
  retaliate:
    replaceable: true
    name: {en: Retaliate, ru: Возмездие}
    text:
      en: For each HP that it loses in melee the enemy takes $x hits.
      ru: "За каждое потерянное в ближнем бою ОЗ враг получает попаданий: $x."
    params: {x: 1}
    steps: {hit: "repeat(if(melee, lost * $x, 0))", block: d6}
    effects:
      - {when: after-attacked, whom: other, do: wound, amount: block < other.defence}
  self-destruct:
    replaceable: true
    name: {en: Self-destruct, ru: Самоподрыв}
    text:
      en: It dies once it has fought in melee. A model that dies there gives the enemy $x hits.
      ru: "Гибнет после ближнего боя. Погибшая в нём модель наносит врагу попаданий: $x."
    params: {x: 1}
    steps: {hit: repeat($x), block: d6}
    shares: [doomed]
    effects:
      - {when: death, if: distance <= 1, whom: other, do: wound, amount: block < other.defence}
  doomed:
    replaceable: true
    name: {en: Doomed, ru: Обречённость}
    text: {en: It dies once it has fought in melee., ru: Гибнет после ближнего боя.}
    effects:
      - {when: after-attack, if: melee, do: remove}
  breath:
    replaceable: true
    name: {en: Breath, ru: Дыхание}
    text:
      en: Once a turn, on a 2+, an enemy within 6 takes a hit with Blast (3) and ap 1.
      ru: Раз в ход на 2+ враг в пределах 6 получает попадание со Взрывом (3) и бронебойностью 1.
    actions:
      breathe:
        name: {en: breathe, ru: выдох}
        cost: 0
        most: 1
        target: enemy
        within: 6
        steps: {hit: "repeat(if(d6 >= 2, min(3, other.models), 0))", block: d6}
        effects: [{whom: other, do: wound, amount: block < 6 and block <= other.defence}]

  # Defence.
  shielded:
    replaceable: true
    name: {en: Shielded, ru: Щит}
    text: {en: "+$x to block, but not against spells.", ru: "+$x к блоку, кроме заклинаний."}
    params: {x: 1}
    stacks: highest
    effects:
      - {when: attacked, add: {shelter: $x}}
  fortified:
    replaceable: true
    name: {en: Fortified, ru: Укрепление}
    text: {en: Hits on it have 1 less ap., ru: Бронебойность попаданий по нему ниже на 1.}
    effects:
      - {when: attacked, if: weapon.ap > 0, add: {shelter: 1}}
  guarded:
    replaceable: true
    name: {en: Guarded, ru: Заслон}
    text: {en: Shots at it from over 9 away have 1 less ap., ru: Бронебойность выстрелов по нему дальше чем с 9 ниже на 1.}
    effects:
      - {when: attacked, if: (distance > 9 or well_guarded) and weapon.ap > 0, add: {shelter: 1}}
  well-guarded:
    replaceable: true
    name: {en: Well guarded, ru: Прочный заслон}
    text:
      en: With Guarded, all hits on it have 1 less ap.
      ru: Вместе с Заслоном бронебойность ниже у всех попаданий по нему.
  evasive:
    replaceable: true
    name: {en: Evasive, ru: Увёртливость}
    text: {en: −1 to be hit., ru: −1 к попаданию по нему.}
    effects:
      - {when: attacked, if: not weapon.trample, add: {hit_bonus: -1}}
  shrouded:
    replaceable: true
    name: {en: Shrouded, ru: Завеса}
    text: {en: Shots at it have $x less range., ru: Дальность стрельбы по нему меньше на $x.}
    params: {x: 6}
    effects:
      - {when: attacked, if: not melee and distance > weapon.range - $x, set: {weapon.attacks: 0}}
  self-repair:
    replaceable: true
    name: {en: Self-repair, ru: Самопочинка}
    text: {en: A 6 cancels each point of damage., ru: Бросок 6 отменяет каждую единицу урона.}
    effects:
      - {when: attacked, set: {damage: count((damage)d6 < 6 - quick_repair)}}
  quick-repair:
    replaceable: true
    name: {en: Quick repair, ru: Быстрая починка}
    text: {en: Self-repair works on a 5 too., ru: Самопочинка срабатывает и на 5.}
  resistance:
    replaceable: true
    name: {en: Resistance, ru: Сопротивление}
    text:
      en: A 6 cancels each point of damage, or a 2+ if it is from a spell.
      ru: Каждую единицу урона отменяет бросок 6, а от заклинаний 2+.
    effects:
      - {when: attacked, set: {damage: count((damage)d6 < 6)}}
  mend:
    replaceable: true
    name: {en: Mend, ru: Починка}
    text: {en: Once a turn a friend within 3 regains d3 HP., ru: Раз в ход союзник в пределах 3 восстанавливает d3 ОЗ.}
    actions:
      mend: {name: {en: mend, ru: починка}, cost: 0, most: 1, target: friend, within: 3, effects: [{whom: other, do: heal, amount: d3}]}

  # Morale.
  fear:
    replaceable: true
    name: {en: Fear, ru: Страх}
    text:
      en: It counts as dealing $x more damage, in deciding who has won a melee.
      ru: При решении, кто победил в ближнем бою, его урон считается больше на $x.
    params: {x: 1}
    stacks: add
    effects:
      - {add: {melee_edge: $x}}
  courage:
    replaceable: true
    name: {en: Courage, ru: Отвага}
    text: {en: "+$x to morale tests.", ru: "+$x к проверкам боевого духа."}
    params: {x: 1}
    stacks: add
    effects:
      - {when: morale, add: {quality: -$x}}
  dismay:
    replaceable: true
    name: {en: Dismay, ru: Смятение}
    text: {en: −1 to morale tests., ru: −1 к проверкам боевого духа.}
    stacks: each
    effects:
      - {when: morale, add: {quality: 1}}
  steadfast:
    replaceable: true
    name: {en: Steadfast, ru: Стойкость}
    text: {en: As a round begins it stops being Shaken on a 4+., ru: В начале раунда на 4+ выходит из шока.}
    effects:
      - {when: round-start, if: shaken and d6 >= 4, set: {shaken: 0}}
  no-retreat:
    replaceable: true
    name: {en: No retreat, ru: Ни шагу назад}
    text:
      en: It is never Shaken or routed. In place of that, each HP that it has left is lost on a 1 to 3.
      ru: Не впадает в шок и не бежит. Вместо этого каждое оставшееся ОЗ теряется на 1–3.
    steps:
      breaks: d6 < quality - courage and not (fearless and d6 >= 4)
      point: repeat(if(breaks, (models - 1) * hp + hp_left, 0))
    effects:
      - {when: morale, set: {failed: 0}}
      - {when: lost-melee, do: wound, amount: d6 <= 3}
      - {when: after-attacked, if: not melee and lost > 0 and percent_left <= 50, do: wound, amount: d6 <= 3}

  # Movement.
  flying:
    replaceable: true
    name: {en: Flying, ru: Полёт}
    text: {en: It moves over walls and models., ru: Перелетает стены и модели.}
    effects:
      - {set: {flies: 1}}
  strider:
    replaceable: true
    name: {en: Strider, ru: Вездеход}
    text:
      en: Rough ground does not slow it, on a table that has any.
      ru: Трудная местность его не замедляет, если она есть на столе.
  quick:
    replaceable: true
    name: {en: Quick, ru: Проворство}
    text: {en: Each of its moves goes $x farther., ru: Любое его движение длиннее на $x.}
    params: {x: 2}
    stacks: add
    effects:
      - {when: advance, if: move > 0, add: {move: $x}}
      - {when: rush, if: move > 0, add: {move: $x / 2}}
      - {when: charge, if: move > 0, add: {move: $x / 2}}
  agile:
    replaceable: true
    name: {en: Agile, ru: Ловкость}
    text: {en: It advances 1 farther and rushes or charges 2 farther., ru: Идёт на 1 дальше и бежит на 2 дальше.}
    effects:
      - {if: move > 0, add: {move: 1}}
  swift:
    replaceable: true
    name: {en: Swift, ru: Лёгкость}
    text: {en: Slow does not count for it., ru: На него не действует Медленный.}
    effects:
      - {if: slow, add: {move: 2}}
  rapid-advance:
    replaceable: true
    name: {en: Rapid advance, ru: Быстрое наступление}
    text: {en: It advances 4 farther., ru: Наступает на 4 дальше.}
    effects:
      - {when: advance, if: move > 0, add: {move: 4}}
  rapid-rush:
    replaceable: true
    name: {en: Rapid rush, ru: Быстрый бег}
    text: {en: It rushes 6 farther., ru: Бежит на 6 дальше.}
    effects:
      - {when: rush, if: move > 0, add: {move: 3}}
  rapid-charge:
    replaceable: true
    name: {en: Rapid charge, ru: Быстрый натиск}
    text: {en: It charges 4 farther., ru: Натиск длиннее на 4.}
    effects:
      - {when: charge, if: move > 0, add: {move: 2}}
  quick-shot:
    replaceable: true
    name: {en: Quick shot, ru: Огонь на бегу}
    text: {en: It advances as far as it would rush., ru: "Наступает так же далеко, как бежит."}
    effects:
      - {when: advance, add: {move: move}}
  hit-and-run:
    replaceable: true
    name: {en: Hit and run, ru: Ударил и отошёл}
    text: {en: Once a round it may move 3 after its attack., ru: Раз в раунд может отойти на 3 после своей атаки.}
    effects:
      - {when: after-attack, uses: 1, per: round, do: move, amount: 3}
  infiltrate:
    replaceable: true
    name: {en: Infiltrate, ru: Проникновение}
    text: {en: It arrives from round 2 over 1 from any enemy., ru: Выходит со второго раунда дальше 1 от врагов.}
    effects:
      - {set: {arrives: 2, arrives_beyond: 1}}
  surprise-shot:
    replaceable: true
    name: {en: Surprise shot, ru: Внезапный выстрел}
    text:
      en: In round 2, when it arrives, its shots have 2 more ap.
      ru: Во втором раунде, когда он выходит, бронебойность его выстрелов выше на 2.
    effects:
      - {when: attacking, if: round = 2 and not melee, add: {weapon.ap: 2}}
  immobile:
    replaceable: true
    name: {en: Immobile, ru: Неподвижность}
    text: {en: It never moves., ru: Никогда не двигается.}
    effects:
      - {set: {move: 0}}
  artillery:
    replaceable: true
    name: {en: Artillery, ru: Артиллерия}
    text:
      en: It never moves. From over 9 away it has +1 to hit, and −2 to be hit.
      ru: Не двигается. Дальше чем с 9 у него +1 к попаданию, а по нему −2.
    effects:
      - {set: {move: 0}}
      - {when: attacking, if: distance > 9, add: {hit_bonus: 1}}
      - {when: attacked, if: distance > 9, add: {hit_bonus: -2}}
  mobile-artillery:
    replaceable: true
    name: {en: Mobile artillery, ru: Самоходная артиллерия}
    text:
      en: Unless it has moved, from over 9 away it has +1 to hit, and −2 to be hit.
      ru: Если он не двигался, дальше чем с 9 у него +1 к попаданию, а по нему −2.
    effects:
      - {when: attacking, if: distance > 9 and not moved, add: {hit_bonus: 1}}
      - {when: attacked, if: distance > 9 and not moved, add: {hit_bonus: -2}}
  aircraft:
    replaceable: true
    name: {en: Aircraft, ru: Самолёт}
    text:
      en: It advances up to 30 over anything, holds no marker and has no melee. Shots at it have 12 less range.
      ru: Наступает до 30 над чем угодно, не держит маркеры и не бьётся вблизи. Дальность стрельбы по нему меньше на 12.
    effects:
      - {set: {flies: 1, control: 0, move: 0}}
      - {when: advance, set: {move: 30}}
      - {when: attacked, if: melee or distance > weapon.range - 12, set: {weapon.attacks: 0}}

  # Tokens and marks.
  caster:
    replaceable: true
    name: {en: Caster, ru: Заклинатель}
    text:
      en: Each round it gains $x spell tokens, and holds at most 6.
      ru: Каждый раунд получает жетоны магии ($x) и хранит не больше 6.
    params: {x: 1}
    stacks: add
    counters:
      spell_tokens: {name: {en: spell tokens, ru: жетоны магии}, most: 6, harm: 0}
    effects:
      - {when: round-start, add: {spell_tokens: $x}}
  caster-group:
    replaceable: true
    name: {en: Caster group, ru: Круг заклинателей}
    text: {en: Each round it has a spell token for each of its models., ru: Каждый раунд у него по жетону магии на модель.}
    counters:
      spell_tokens: {name: {en: spell tokens, ru: жетоны магии}, most: 6, harm: 0}
    effects:
      - {when: round-start, set: {spell_tokens: models}}
  growing:
    replaceable: true
    name: {en: Growing, ru: Нарастание}
    text:
      en: Its ap rises by 1 each round, up to 2 more. Being Shaken undoes that.
      ru: Бронебойность растёт на 1 за раунд, но не больше чем на 2. Шок это сбрасывает.
    counters:
      growth: {name: {en: growth, ru: рост}, most: 2, harm: 0}
    effects:
      - {when: round-end, add: {growth: 1}}
      - {when: turn-start, if: shaken, set: {growth: 0}}
      - {when: attacking, add: {weapon.ap: growth}}
  piercing-tag:
    replaceable: true
    name: {en: Piercing tag, ru: Метка пробития}
    text:
      en: Once a battle it tags an enemy, and the next attack on that has $x more ap.
      ru: "Раз за бой метит врага: у следующей атаки по нему бронебойность выше на $x."
    params: {x: 1}
    counters:
      ap_tags:
        name: {en: piercing tags, ru: метки пробития}
        most: 6
        lasts: used
        effects: [{when: attacked, add: {weapon.ap: ap_tags}}]
    actions:
      tag: {name: {en: tag, ru: метка}, cost: 0, uses: 1, target: enemy, within: 36, effects: [{whom: other, add: {ap_tags: $x}}]}
  piercing-spotter:
    replaceable: true
    name: {en: Piercing spotter, ru: Наводчик}
    text:
      en: Once a turn it tags an enemy on a 4+, and the next attack on that has 1 more ap.
      ru: "Раз в ход на 4+ метит врага: у следующей атаки по нему бронебойность выше на 1."
    counters:
      ap_tags:
        name: {en: piercing tags, ru: метки пробития}
        most: 6
        lasts: used
        effects: [{when: attacked, add: {weapon.ap: ap_tags}}]
    actions:
      tag: {name: {en: tag, ru: метка}, cost: 0, most: 1, target: enemy, within: 36, effects: [{whom: other, add: {ap_tags: d6 >= 4}}]}
  precision-tag:
    replaceable: true
    name: {en: Precision tag, ru: Метка прицела}
    text:
      en: Once a battle it tags an enemy, and the next attack on that has +$x to hit.
      ru: "Раз за бой метит врага: у следующей атаки по нему +$x к попаданию."
    params: {x: 1}
    counters:
      aim_tags:
        name: {en: precision tags, ru: метки прицела}
        most: 6
        lasts: used
        effects: [{when: attacked, add: {hit_bonus: aim_tags}}]
    actions:
      tag: {name: {en: tag, ru: метка}, cost: 0, uses: 1, target: enemy, within: 36, effects: [{whom: other, add: {aim_tags: $x}}]}
  piercing-target:
    replaceable: true
    name: {en: Piercing target, ru: Вскрытая цель}
    text:
      en: Once a battle it tags an enemy, and all attacks on that have $x more ap.
      ru: "Раз за бой метит врага: у всех атак по нему бронебойность выше на $x."
    params: {x: 1}
    counters:
      weak_spots:
        name: {en: weak spots, ru: слабые места}
        most: 6
        lasts: battle
        effects: [{when: attacked, add: {weapon.ap: weak_spots}}]
    actions:
      tag: {name: {en: tag, ru: метка}, cost: 0, uses: 1, target: enemy, within: 36, effects: [{whom: other, add: {weak_spots: $x}}]}
