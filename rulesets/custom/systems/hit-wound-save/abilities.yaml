# One that is `replaceable` costs nothing until a roster has it, and gives way to yours of the same id.
abilities:
  lethal-hits:
    name: {en: Lethal hits, ru: Смертельные попадания}
    text: {en: A natural 6 to hit wounds without a roll., ru: Натуральная 6 на попадание ранит без броска.}
    effects:
      - {when: attacking, if: hit_roll = 6 and hit = 1, set: {wounds: 1}}
  sustained-hits:
    name: {en: Sustained hits, ru: Шквал}
    text: {en: A natural 6 to hit adds $x ordinary hits., ru: "Натуральная 6 на попадание добавляет обычных попаданий: $x."}
    params: {x: 1}
    effects:
      - {when: attacking, if: hit_roll = 6, add: {added_hits: $x}}
  reroll-ones:
    name: {en: Reroll ones, ru: Переброс единиц}
    text: {en: A 1 to hit is rolled again., ru: Единица на попадание перебрасывается.}
    effects:
      - {when: attacking, if: hit_roll = 1, reroll: hit_roll}
  torrent:
    name: {en: Torrent, ru: Поток}
    text: {en: It hits with no roll., ru: Попадает без броска.}
    effects:
      - {when: attacking, set: {hit_roll: 0, hits: 1}}
  rapid-fire:
    name: {en: Rapid fire, ru: Беглый огонь}
    text: {en: $x more attacks within half its range., ru: "На половине дальности атак больше на $x."}
    params: {x: 1}
    effects:
      - {when: attacking, if: 2 * distance <= weapon.range, add: {weapon.attacks: $x}}
  invulnerable:
    name: {en: Invulnerable, ru: Неуязвимость}
    text: {en: A save of $x+ that ignores ap., ru: Спасбросок $x+ без учёта бронебойности.}
    params: {x: 5}
    effects:
      - when: attacked
        set:
          save_on: min(save_on, $x)
  ward:
    name: {en: Ward, ru: Оберег}
    text:
      en: A $x+ cancels each point of damage. Only the best ward rolls.
      ru: Бросок $x+ отменяет каждую единицу урона. Бросают только за лучший оберег.
    params: {x: 5}
    effects:
      - when: attacked
        set:
          ward_on: min(ward_on, $x)

  # Of weapons

  assault:
    replaceable: true
    name: {en: Assault, ru: Штурмовое}
    text:
      en: It may shoot after its unit has advanced, in a game that has such an action.
      ru: Может стрелять после броска, если в игре есть такое действие.
  pistol:
    replaceable: true
    name: {en: Pistol, ru: Пистолет}
    text:
      en: It may shoot in a melee, in a game that allows that.
      ru: Может стрелять в схватке, если игра это допускает.
  psychic:
    replaceable: true
    name: {en: Psychic, ru: Психическое}
    text:
      en: It matters only to the abilities that ask for it.
      ru: Важно только для способностей, которые на него ссылаются.
  heavy:
    replaceable: true
    name: {en: Heavy, ru: Тяжёлое}
    text:
      en: +1 to hit if its unit has not moved.
      ru: +1 к попаданию, если отряд не двигался.
    effects:
      - {when: attacking, if: not moved, add: {hit_bonus: 1}}
  blast:
    replaceable: true
    name: {en: Blast, ru: Взрыв}
    text:
      en: One more attack for every five models in the target. It cannot shoot into a melee.
      ru: Ещё одна атака за каждые пять моделей цели. Не стреляет по отрядам в схватке.
    effects:
      - {when: attacking, add: {weapon.attacks: floor(target.models / 5)}}
      - {when: attacking, if: target.engaged and not melee, set: {attack: 0}}
  melta:
    replaceable: true
    name: {en: Melta, ru: Плавящее}
    text:
      en: $x more damage within half its range.
      ru: На половине дальности урон больше на $x.
    params: {x: 2}
    effects:
      - {when: attacking, if: 2 * distance <= weapon.range, add: {weapon.damage: $x}}
  lance:
    replaceable: true
    name: {en: Lance, ru: Копьё}
    text:
      en: +1 to wound in the turn of a charge.
      ru: +1 к ранению в ход натиска.
    effects:
      - {when: attacking, if: charged, add: {wound_bonus: 1}}
  twin-linked:
    replaceable: true
    name: {en: Twin-linked, ru: Спаренное}
    text:
      en: A failed roll to wound is made again.
      ru: Проваленный бросок на ранение перебрасывается.
    effects:
      - {when: attacking, if: not wounds, reroll: wounds}
  devastating-wounds:
    replaceable: true
    name: {en: Devastating wounds, ru: Сокрушительные раны}
    text:
      en: A 6 to wound allows no save of any kind. A ward still rolls.
      ru: От шестёрки на ранение нет никаких спасбросков. Оберег действует.
    effects:
      - when: attacking   # a lethal hit makes no roll to wound
        if: wound_roll = 6 and not ((weapon.lethal_hits or lethal_hits) and hit_roll = 6 and hit = 1)
        set: {save_roll: 1}
  ignores-cover:
    replaceable: true
    name: {en: Ignores cover, ru: Игнорирует укрытие}
    text:
      en: Cover does not help its target.
      ru: Укрытие не помогает цели.
    effects:
      - {when: attacking, set: {shelter: 0}}
  indirect-fire:
    replaceable: true
    name: {en: Indirect fire, ru: Навесной огонь}
    text:
      en: −1 to hit a target that is hidden or in cover.
      ru: −1 к попаданию по скрытой или укрытой цели.
    # The weapon needs `indirect: true` as well. A formula cannot tell a hidden target from one in cover.
    effects:
      - {when: attacking, if: cover, add: {hit_bonus: -1}}
  hazardous:
    replaceable: true
    name: {en: Hazardous, ru: Опасное}
    text:
      en: After its attacks, a roll of 1 deals 3 damage to a model of its own unit.
      ru: После его атак единица на кубике наносит 3 урона модели своего отряда.
    effects:   # The test is one more attack, which always gets through and harms only the attacker.
      - {when: attacking, if: attack > 0, set: {attack: attack + 1}}
      - when: attacking
        if: attack > weapon.attacks
        set: {hit_roll: 0, hits: 1, wounds: 1, save_roll: 1, damage: 0, damage_back: 3 * (d6 = 1)}
  precision:
    replaceable: true
    name: {en: Precision, ru: Прицельное}
    text:
      en: Its blows go to the hero who leads the target, or else to the model that would be hit last.
      ru: Его удары достаются герою во главе отряда, а без него — модели, которую задели бы последней.
    picks_hero: true
  conversion:
    replaceable: true
    name: {en: Conversion, ru: Конверсия}
    text:
      en: From over $x away, a 4+ to hit counts as a 6.
      ru: Дальше $x бросок 4+ на попадание считается шестёркой.
    params: {x: 12}
    effects:
      - {when: attacking, if: distance > $x and hit_roll >= 4, set: {hit_roll: 6}}

  # Of weapons, against a tag. The roll becomes a 6, so it sets off devastating wounds too.

  anti-infantry:
    replaceable: true
    name: {en: Anti-infantry, ru: Против пехоты}
    text:
      en: Against infantry, a $x+ to wound counts as a 6.
      ru: Против пехоты бросок $x+ на ранение считается шестёркой.
    params: {x: 4}
    effects:
      - {when: attacking, if: target.infantry and wound_roll >= $x, set: {wound_roll: 6}}
  anti-vehicle:
    replaceable: true
    name: {en: Anti-vehicle, ru: Против техники}
    text:
      en: Against a vehicle, a $x+ to wound counts as a 6.
      ru: Против техники бросок $x+ на ранение считается шестёркой.
    params: {x: 4}
    effects:
      - {when: attacking, if: target.vehicle and wound_roll >= $x, set: {wound_roll: 6}}
  anti-monster:
    replaceable: true
    name: {en: Anti-monster, ru: Против чудовищ}
    text:
      en: Against a monster, a $x+ to wound counts as a 6.
      ru: Против чудовищ бросок $x+ на ранение считается шестёркой.
    params: {x: 4}
    effects:
      - {when: attacking, if: target.monster and wound_roll >= $x, set: {wound_roll: 6}}
  anti-fly:
    replaceable: true
    name: {en: Anti-fly, ru: Против летающих}
    text:
      en: Against a unit that flies, a $x+ to wound counts as a 6.
      ru: Против летающих бросок $x+ на ранение считается шестёркой.
    params: {x: 4}
    effects:
      - {when: attacking, if: target.fly and wound_roll >= $x, set: {wound_roll: 6}}
  anti-psyker:
    replaceable: true
    name: {en: Anti-psyker, ru: Против псайкеров}
    text:
      en: Against a psyker, a $x+ to wound counts as a 6.
      ru: Против псайкеров бросок $x+ на ранение считается шестёркой.
    params: {x: 4}
    effects:
      - {when: attacking, if: target.psyker and wound_roll >= $x, set: {wound_roll: 6}}
  anti-character:
    replaceable: true
    name: {en: Anti-character, ru: Против персонажей}
    text:
      en: Against a character, a $x+ to wound counts as a 6.
      ru: Против персонажей бросок $x+ на ранение считается шестёркой.
    params: {x: 4}
    effects:
      - {when: attacking, if: target.character and wound_roll >= $x, set: {wound_roll: 6}}
  anti-epic-hero:
    replaceable: true
    name: {en: Anti-epic hero, ru: Против великих героев}
    text:
      en: Against an epic hero, a $x+ to wound counts as a 6.
      ru: Против великих героев бросок $x+ на ранение считается шестёркой.
    params: {x: 4}
    effects:
      - {when: attacking, if: target.epic_hero and wound_roll >= $x, set: {wound_roll: 6}}
  anti-titanic:
    replaceable: true
    name: {en: Anti-titanic, ru: Против исполинов}
    text:
      en: Against a titanic unit, a $x+ to wound counts as a 6.
      ru: Против исполинов бросок $x+ на ранение считается шестёркой.
    params: {x: 4}
    effects:
      - {when: attacking, if: target.titanic and wound_roll >= $x, set: {wound_roll: 6}}
  anti-walker:
    replaceable: true
    name: {en: Anti-walker, ru: Против шагоходов}
    text:
      en: Against a walker, a $x+ to wound counts as a 6.
      ru: Против шагоходов бросок $x+ на ранение считается шестёркой.
    params: {x: 4}
    effects:
      - {when: attacking, if: target.walker and wound_roll >= $x, set: {wound_roll: 6}}
  anti-mounted:
    replaceable: true
    name: {en: Anti-mounted, ru: Против всадников}
    text:
      en: Against a mounted unit, a $x+ to wound counts as a 6.
      ru: Против всадников бросок $x+ на ранение считается шестёркой.
    params: {x: 4}
    effects:
      - {when: attacking, if: target.mounted and wound_roll >= $x, set: {wound_roll: 6}}
  anti-beast:
    replaceable: true
    name: {en: Anti-beast, ru: Против зверей}
    text:
      en: Against a beast, a $x+ to wound counts as a 6.
      ru: Против зверей бросок $x+ на ранение считается шестёркой.
    params: {x: 4}
    effects:
      - {when: attacking, if: target.beast and wound_roll >= $x, set: {wound_roll: 6}}
  anti-swarm:
    replaceable: true
    name: {en: Anti-swarm, ru: Против стай}
    text:
      en: Against a swarm, a $x+ to wound counts as a 6.
      ru: Против стай бросок $x+ на ранение считается шестёркой.
    params: {x: 4}
    effects:
      - {when: attacking, if: target.swarm and wound_roll >= $x, set: {wound_roll: 6}}
  anti-aircraft:
    replaceable: true
    name: {en: Anti-aircraft, ru: Против авиации}
    text:
      en: Against an aircraft, a $x+ to wound counts as a 6.
      ru: Против авиации бросок $x+ на ранение считается шестёркой.
    params: {x: 4}
    effects:
      - {when: attacking, if: target.aircraft and wound_roll >= $x, set: {wound_roll: 6}}
  anti-fortification:
    replaceable: true
    name: {en: Anti-fortification, ru: Против укреплений}
    text:
      en: Against a fortification, a $x+ to wound counts as a 6.
      ru: Против укреплений бросок $x+ на ранение считается шестёркой.
    params: {x: 4}
    effects:
      - {when: attacking, if: target.fortification and wound_roll >= $x, set: {wound_roll: 6}}
  anti-daemon:
    replaceable: true
    name: {en: Anti-daemon, ru: Против демонов}
    text:
      en: Against a daemon, a $x+ to wound counts as a 6.
      ru: Против демонов бросок $x+ на ранение считается шестёркой.
    params: {x: 4}
    effects:
      - {when: attacking, if: target.daemon and wound_roll >= $x, set: {wound_roll: 6}}
  anti-chaos:
    replaceable: true
    name: {en: Anti-chaos, ru: Против сил хаоса}
    text:
      en: Against a unit of chaos, a $x+ to wound counts as a 6.
      ru: Против сил хаоса бросок $x+ на ранение считается шестёркой.
    params: {x: 4}
    effects:
      - {when: attacking, if: target.chaos and wound_roll >= $x, set: {wound_roll: 6}}

  # Of models

  deep-strike:
    replaceable: true
    name: {en: Deep strike, ru: Десант}
    text:
      en: It arrives in round 2, over 9 from any enemy, and in that round moves only by a roll.
      ru: Выходит во втором раунде дальше 9 от врагов и в этом раунде двигается только по броску кубиков.
    effects:
      - set: {arrives: 2, arrives_beyond: 9}
      - {if: round = 2, set: {move: 0}}
  infiltrators:
    replaceable: true
    name: {en: Infiltrators, ru: Лазутчики}
    text:
      en: It deploys up to 15 farther on, as far as the middle of the table.
      ru: Выставляется до 15 дальше вперёд, но не за середину стола.
    effects:
      - set: {head_start: "max(head_start, 15)"}
  scouts:
    replaceable: true
    name: {en: Scouts, ru: Разведчики}
    text:
      en: It starts up to $x farther on.
      ru: Начинает бой до $x дальше вперёд.
    params: {x: 6}
    effects:
      - set: {head_start: "max(head_start, $x)"}
  stealth:
    replaceable: true
    name: {en: Stealth, ru: Скрытность}
    text:
      en: −1 to be hit by shots.
      ru: −1 к попаданию выстрелов по нему.
    effects:
      - {when: attacked, if: not melee, add: {hit_bonus: -1}}
  lone-operative:
    replaceable: true
    name: {en: Lone operative, ru: Одиночка}
    text:
      en: While it is alone, it cannot be shot from over 12 away.
      ru: Пока он один, по нему нельзя стрелять дальше чем с 12.
    effects:
      - {when: attacked, if: models = 1 and distance > 12, set: {attack: 0}}
  fights-first:
    replaceable: true
    name: {en: Fights first, ru: Бьёт первым}
    text:
      en: It fights as early as a unit that has charged.
      ru: Бьётся так же рано, как отряд после натиска.
    effects:
      - set: {strikes_first: 1}
  deadly-demise:
    replaceable: true
    name: {en: Deadly demise, ru: Гибельный конец}
    text:
      en: When it dies, on a 6 every unit within 6 takes a blow of $x damage.
      ru: Когда он гибнет, на шестёрке каждый отряд в пределах 6 получает удар на $x урона.
    params: {x: 1}
    steps: {roll: d6}
    effects:
      - {when: death, if: roll = 6, whom: friends, within: 6, do: wound, amount: $x}
      - {when: death, if: roll = 6, whom: enemies, within: 6, do: wound, amount: $x}
  fly:
    replaceable: true
    name: {en: Fly, ru: Полёт}
    text:
      en: It moves over walls and models.
      ru: Движется над стенами и моделями.
    effects:
      - set: {flies: 1}
