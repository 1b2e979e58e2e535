# Each example is one battle, worked out from the rules. Its `game` is laid over `usual`, section by
# section. Side A starts, and both sides stand, unless there are other `tactics`.
#
#   sides     the two armies: a and b, unless set
#   dice      the faces that come up, in order; all of them must be rolled, and no more
#   hp        each unit's at the end. Units are in the order of the rosters, side A's first
#   counters  of each unit, those that are not 0
#   order     the units that attack, in turn
#   scores    of the two sides
#   winner    a, b or nobody

usual:
  stats: {model: {move: null, hp: 20}, weapon: {range: 0}}
  attack: {steps: {damage: 1}}
  turn: {units: true, actions: 1}
  actions: {attack: {attack: any}}
  scenario: {turns: 1, distance: 10, victory: kills, walls: 0, barricades: 0}
  rosters:
    a: &gunner {weapons: &gun [{name: Gun, range: 100}]}
    b: {}

parts:
  - &swordsman {weapons: &sword [{name: Sword}]}
  - &contact {distance: 0}
  - &armoured {model: {move: null, hp: 20, armour: 0}}
  - &powered {weapon: {range: 0, power: 1}}
  - &three-blows {steps: {blow: repeat(3), damage: 1}}
  - &one-die {steps: {roll: d6, damage: roll}}
  - &to-hit {steps: {roll: d6, hits: roll >= 4, damage: hits * roll}}
  - &by-distance {steps: {damage: floor(distance + 0.5)}}
  - &tally {tally: {}}
  - &one-marker {victory: markers, markers: 1, marker_range: 100}

examples:
  steps:
    a step is rolled once however often it is read:
      game: {attack: {steps: {roll: d6, damage: roll + roll}}}
      dice: [4]
      hp: [20, 12]
    damage_back harms the attacker:
      game: {attack: {steps: {damage: d6, damage_back: d6}}}
      dice: [4, 2]
      hp: [18, 16]
    a repeat counts from 1:
      game: {attack: {steps: {blow: repeat(d6), damage: blow}}}
      dice: [3]
      hp: [20, 14]
    a repeat within a repeat:
      game: {attack: {steps: {shot: repeat(3), hit: repeat(d6 - 1), damage: d6}}}
      dice: [3, 5, 6, 1, 2, 4]
      hp: [20, 5]
    count of a pool:
      game: {attack: {steps: {pool: 4d6, damage: count(pool >= 4)}}}
      dice: [4, 1, 6, 3]
      hp: [20, 18]
    highest and lowest of a pool:
      game: {attack: {steps: {pool: 3d6, damage: highest(pool), damage_back: lowest(pool)}}}
      dice: [3, 5, 2]
      hp: [18, 15]
    the two highest and the two lowest:
      game: {attack: {steps: {pool: 4d6, damage: "highest(pool, 2)", damage_back: "lowest(pool, 2)"}}}
      dice: [3, 6, 1, 5]
      hp: [16, 9]
    the three highest of two dice are both:
      game: {attack: {steps: {pool: 2d6, damage: "highest(pool, 3)"}}}
      dice: [3, 6]
      hp: [20, 11]
    symbol dice:
      game:
        symbols: [hit, blank]
        attack: {steps: {red: "3d{hit, hit, blank}", damage: count(red = hit)}}
      dice: [1, 3, 2]
      hp: [20, 18]
    a table:
      game:
        tables: {injury: [0, 0, 1, 1, 2, 7]}
        attack: {steps: {damage: "index(injury, d6)"}}
      dice: [6]
      hp: [20, 13]
    a table of rows:
      game:
        tables: {injury: [[1, 2], [3, 4]]}
        attack: {steps: {row: d2, column: d2, damage: "index(injury, row, column)"}}
      dice: [2, 1]
      hp: [20, 17]
    a stat that is dice is rolled for each blow that reads it:
      game:
        stats: {weapon: {range: 0, power: d3+1}}
        attack: {steps: {blow: repeat(2), damage: weapon.power}}
      dice: [1, 3]
      hp: [20, 14]

  blows:
    excess is lost:
      game: {attack: {steps: {damage: 5}}, rosters: {b: {hp: 2, models: [{count: 4}]}}}
      hp: [20, 6]
    excess spills:
      game: {attack: {steps: {damage: 5}, excess: spills}, rosters: {b: {hp: 2, models: [{count: 4}]}}}
      hp: [20, 3]
    each goes to the most wounded model:  # 2, then the 1 that is left, then 2
      game: {attack: {steps: {blow: repeat(3), damage: 2}}, rosters: {b: {hp: 3, models: [{count: 3}]}}}
      hp: [20, 4]
    each reads the target's hp_left anew:  # 10, 5, 2
      game: {attack: {steps: {blow: repeat(3), damage: target.hp_left / 2}}}
      hp: [20, 3]
    each reads the attacker's hp_left anew:  # 5, 4, 3
      game: {attack: {steps: {blow: repeat(3), damage: attacker.hp_left / 4, damage_back: 4}}}
      hp: [8, 8]
    each reads both sides' counters anew:  # 0, 3, 6
      game:
        counters: *tally
        attack:
          steps: {blow: repeat(3), damage: attacker.tally + target.tally}
          add: {attacker.tally: 1, target.tally: 2}
      hp: [20, 11]
      counters: [{tally: 3}, {tally: 6}]
    all its results are worked out before any is applied:
      game:
        counters: *tally
        attack: {steps: {damage: 5, damage_back: target.hp_left / 2}, add: {target.tally: target.hp_left}}
      hp: [10, 15]
      counters: [{}, {tally: 20}]
    a step above the repeat is not worked out again:
      game: {attack: {steps: {quarter: target.hp_left / 4, blow: repeat(3), damage: quarter}}}
      hp: [20, 5]
    the next model has its own stats:  # 1, 1, then 4 - 3
      game:
        stats: *armoured
        attack: {steps: {blow: repeat(3), damage: 4 - target.armour}}
        rosters: {b: {models: [{count: 2, hp: 1}, {armour: 3}]}}
      hp: [20, 19]
    the next model has its own abilities:
      game:
        attack: {steps: {blow: repeat(3), damage: 4}}
        abilities: {hide: {effects: [{when: attacked, add: {damage: -3}}]}}
        rosters: {b: {models: [{count: 2, hp: 1}, {abilities: [hide]}]}}
      hp: [20, 19]
    the next model has its own stats, though a step above the repeat read them too:
      game:
        stats: *armoured
        attack: {steps: {blow: repeat(3 + target.armour), damage: 4 - target.armour}}
        rosters: {b: {models: [{count: 2, hp: 1}, {armour: 3}]}}
      hp: [20, 19]
    the same, for a stat that an ability changes:
      game:
        stats: *armoured
        attack: {steps: {blow: repeat(3 + target.armour), damage: 4 - target.armour}}
        abilities: {plate: {effects: [{add: {armour: 3}}]}}
        rosters: {b: {models: [{count: 2, hp: 1}, {abilities: [plate]}]}}
      hp: [20, 19]
    an effect's condition is tested anew:  # 1, then 5 and 5
      game:
        attack: *three-blows
        rules: {finish: {effects: [{when: attacking, if: target.hp_left < 20, add: {damage: 4}}]}}
      hp: [20, 9]
    models and percent_left stay as they were, for all the unit's models:
      game:
        attack: {steps: {blow: repeat(2), damage: target.models = 5 and target.percent_left = 100}}
        rosters: {a: {weapons: *gun, models: [{count: 2}]}, b: {hp: 1, models: [{count: 5}]}}
      hp: [40, 1]
    they stop when the target is destroyed:
      game: {attack: {steps: {blow: repeat(5), damage: d6}}, rosters: {b: {hp: 7}}}
      dice: [4, 3]
      hp: [20, 0]
    they stop when the attacker is destroyed, and the last still lands:
      game: {attack: {steps: {blow: repeat(5), damage: d6, damage_back: 10}}}
      dice: [4, 3]
      hp: [0, 13]
    the most numerous kind attacks first:  # 1, 1 and 5 * 3
      game:
        stats: *powered
        attack: {steps: {damage: weapon.power * d6}}
        rosters:
          a: {models: [{weapons: [{name: Big, range: 100, power: 5}]}, {count: 2, weapons: *gun}]}
      dice: [1, 1, 3]
      hp: [60, 3]
    the most numerous kind is hit first:
      game: {attack: {steps: {damage: 5}}, rosters: {b: {models: [{hp: 9}, {count: 2, hp: 1}]}}}
      hp: [20, 10]
    add_once takes the amount farthest from 0, of all the unit's blows:
      game:
        counters: *tally
        attack: {steps: {blow: repeat(2), roll: d6, damage: 1}, add_once: {target.tally: roll}}
        rosters: {a: {weapons: *gun, models: [{count: 2}]}}
      dice: [2, 5, 3, 1]
      hp: [40, 16]
      counters: [{}, {tally: 5}]
    add_once may take away:  # of 2, -3 and 1
      game:
        counters: *tally
        rules: {start: {effects: [{when: round-start, set: {tally: 5}}]}}
        attack: {steps: {blow: repeat(3), roll: d6, damage: 1}, add_once: {attacker.tally: roll - 4}}
      dice: [6, 1, 5]
      counters: [{tally: 2}, {tally: 5}]
    add_once comes after the last blow:
      game:
        counters: *tally
        attack: {steps: {blow: repeat(3), damage: 1 + target.tally}, add_once: {target.tally: 1}}
      hp: [20, 17]
      counters: [{}, {tally: 1}]

  weapons:
    the best is used:
      game:
        stats: *powered
        attack: {steps: {damage: weapon.power}}
        rosters: {a: {weapons: &two-guns [{name: Small, range: 100}, {name: Big, range: 100, power: 4}]}}
      hp: [20, 16]
    or all:
      game:
        stats: *powered
        attack: {steps: {damage: weapon.power}, weapons: all}
        rosters: {a: {weapons: *two-guns}}
      hp: [20, 15]
    an extra one attacks beside the best:
      game: {rosters: {a: {weapons: [{name: Gun, range: 100}, {name: Pod, range: 100, extra: true}]}}}
      hp: [20, 18]
    uses run out:
      game: {scenario: {turns: 5}, rosters: {a: {weapons: [{name: Gun, range: 100, uses: 2}]}}}
      hp: [20, 18]
    range and min_range:
      game:
        stats: {weapon: {range: 0, min_range: 0}}
        attack: {weapons: all}
        rosters:
          a:
            weapons:
              - {name: Short, range: 9}
              - {name: Long, min_range: 11, range: 50}
              - {name: Right, min_range: 9, range: 11}
      hp: [20, 19]
    one with a first ability goes before a more numerous kind's:
      game:
        stats: *powered
        attack: {steps: {damage: weapon.power * d6}}
        abilities: {quick: {first: true}}
        rosters:
          a:
            models:
              - {count: 2, weapons: *gun}
              - {weapons: [{name: Big, range: 100, power: 5, abilities: [quick]}]}
      dice: [1, 1, 3]
      hp: [60, 11]
    an ability gives one:
      game:
        stats: *powered
        attack: {steps: {damage: weapon.power}}
        abilities: {breath: {params: {x: 1}, weapon: {range: 100, power: $x}}}
        rosters: {a: {abilities: [breath(6)]}}
      hp: [20, 14]

  facts:
    stats:
      game:
        stats: {model: {move: null, hp: 20, might: 1}, weapon: {range: 0, power: 2}}
        attack: {steps: {damage: attacker.might * weapon.power - target.might}}
        rosters: {a: {might: 4, weapons: *gun}}
      hp: [20, 13]
    a stat that is unsigned, and one that only abilities change:
      game:
        stats: {weapon: {range: 0, ap: {unsigned: true}, bonus: {default: 1, column: false}}}
        attack: {steps: {damage: weapon.ap * weapon.bonus}}
        rules: {aim: {effects: [{when: attacking, add: {weapon.bonus: 2}}]}}
        rosters: {a: {weapons: [{name: Gun, range: 100, ap: -2}]}}
      hp: [20, 14]
    tags and abilities:
      game:
        tags: [undead]
        attack: {steps: {damage: target.big + 2 * weapon.lethal_hits + 4 * attacker.big + 8 * target.undead}}
        abilities: {lethal-hits: {}}
        rosters: {a: {weapons: [{name: Gun, range: 100, abilities: [lethal-hits]}]}, b: {tags: [big]}}
      hp: [20, 17]
    target_weapon:
      game:
        stats: *powered
        attack: {steps: {damage: target_weapon.power}}
        rosters: {b: {weapons: [{name: Axe, power: 6}]}}
      hp: [20, 14]
    models and percent_left of a unit:  # b answers with 3 models of 4, each for 3 + 75
      game:
        attack: {steps: {damage: attacker.models + floor(attacker.percent_left)}}
        rosters: {a: {hp: 300, weapons: *gun}, b: {hp: 1, weapons: *gun, models: [{count: 4}]}}
      hp: [66, 3]
    percent_left of one model is of its HP:  # 10, and then 5
      game: {attack: {steps: {damage: attacker.percent_left / 10}}, rosters: {b: *gunner}}
      hp: [15, 10]
    distance:
      game: {attack: *by-distance, scenario: {distance: 7}}
      hp: [20, 13]
    round:
      game: {attack: {steps: {damage: round}}, scenario: {turns: 3}}
      hp: [20, 14]
    melee and engaged:
      game:
        attack: &in-melee {steps: {damage: 1 + 2 * melee + 4 * attacker.engaged + 8 * target.engaged}}
        scenario: *contact
        rosters: {a: *swordsman}
      hp: [20, 5]
    neither melee nor engaged:
      game: {attack: *in-melee}
      hp: [20, 19]
    striking_back:  # b strikes back for 5 and attacks for 1; so does a
      game:
        attack: {steps: {damage: 1 + 4 * striking_back}}
        engagement: {strike_back: true}
        scenario: *contact
        rosters: {a: *swordsman, b: *swordsman}
      hp: [14, 14]
      order: [0, 1, 1, 0]
    friends in the same melee:
      game:
        attack: {steps: {damage: 1 + 2 * attacker.friends + 10 * target.friends}}
        scenario: *contact
        rosters: {a: *swordsman}
      sides: ["a:2", b]
      hp: [20, 20, 14]
    moved and charged, after a charge:
      game:
        attack: &on-the-move {steps: {damage: 1 + 2 * attacker.moved + 4 * attacker.charged + 8 * target.moved}}
        actions: {attack: {move: 12, charge: true, attack: melee}}
        rosters: {a: *swordsman}
      tactics: [charge, stand]
      hp: [20, 13]
    moved, after a move:
      game:
        stats: {model: {move: 4, hp: 20}}
        attack: *on-the-move
        actions: {attack: {move: move, attack: ranged}}
        rosters: {a: {weapons: [{name: Gun, range: 8}]}}
      tactics: [charge, stand]
      hp: [20, 17]
    lost and dealt:
      game:
        counters: *tally
        attack: {steps: {damage: 3, damage_back: 2}}
        rules:
          note:
            effects:
              - {when: after-attack, add: {tally: 10 * lost + dealt}}
              - {when: after-attacked, add: {tally: 10 * lost + dealt}}
      counters: [{tally: 23}, {tally: 32}]

  effects:
    attacking and attacked are the holder's part in the attack:
      game:
        abilities:
          odd: {effects: [{when: attacking, add: {damage: 2}}, {when: attacked, add: {damage: 6}}]}
        rosters: {a: {weapons: *gun, abilities: [odd]}, b: *gunner}
      hp: [13, 17]
    always changes the holder's own stat in both parts:
      game:
        stats: *armoured
        attack: {steps: {damage: 5 + attacker.armour - target.armour}}
        abilities: {plate: {effects: [{when: always, add: {armour: 2}}]}}
        rosters: {a: {weapons: *gun, abilities: [plate]}, b: *gunner}
      hp: [17, 13]
    set comes before add, in whatever order they are written:
      game:
        rules:
          more: {effects: [{when: attacking, add: {damage: 2}}]}
          five: {effects: [{when: attacking, set: {damage: 5}}]}
      hp: [20, 13]
    if:
      game:
        attack: {steps: {blow: repeat(2), roll: d6, damage: 1}}
        rules: {crit: {effects: [{when: attacking, if: roll = 6, set: {damage: 5}}]}}
      dice: [5, 6]
      hp: [20, 14]
    params and their defaults:
      game:
        abilities: {strong: {params: {x: 5}, effects: [{when: attacking, add: {damage: $x}}]}}
        rosters: {a: {weapons: *gun, abilities: [strong(2)]}, b: {weapons: *gun, abilities: [strong]}}
      hp: [14, 17]
    one that is not modelled does nothing:
      game:
        abilities: {strong: {modelled: false, effects: [{when: attacking, add: {damage: 5}}]}}
        rosters: {a: {weapons: *gun, abilities: [strong]}}
      hp: [20, 19]
    a rule's steps, and an ability that changes them:  # only b passes with a 3
      game:
        rules: {morale: {steps: {roll: d6}, effects: [{when: round-end, if: roll < 4, do: wound, amount: roll}]}}
        abilities: {brave: {effects: [{when: morale, add: {roll: 1}}]}}
        rosters: {b: {abilities: [brave]}}
      dice: [3, 3]
      hp: [17, 19]
    an aura on friends reaches its own unit, and no enemy:
      game:
        abilities: &banner {banner: {effects: &plus-two [{when: attacking, whom: friends, within: 50, add: {damage: 2}}]}}
        rosters: {b: *gunner, flag: {weapons: *gun, abilities: [banner]}}
      sides: [flag, b]
      hp: [19, 17]
    an aura from two units counts once:
      game: {abilities: *banner, rosters: {flag: {abilities: [banner]}}}
      sides: ["a,flag:2", b]
      hp: [20, 20, 20, 17]
    an aura on enemies reaches only within its distance:
      game:
        attack: {steps: {damage: 9}}
        abilities:
          dread:
            effects:
              - {when: attacking, whom: enemies, within: 11, add: {damage: -1}}
              - {when: attacking, whom: enemies, within: 9, add: {damage: -4}}
        rosters: {b: {abilities: [dread]}}
      hp: [20, 12]

  stacks:
    unset, different numbers each work and identical ones count once:
      game:
        abilities: {strong: &strong {params: {x: 1}, effects: [{when: attacking, add: {damage: $x}}]}}
        rosters: &copies {a: {weapons: *gun, abilities: [strong(2), strong(5), strong(2)]}}
      hp: [20, 12]
    each:
      game: {abilities: {strong: {<<: *strong, stacks: each}}, rosters: *copies}
      hp: [20, 10]
    highest:
      game: {abilities: {strong: {<<: *strong, stacks: highest}}, rosters: *copies}
      hp: [20, 14]
    lowest:
      game: {abilities: {strong: {<<: *strong, stacks: lowest}}, rosters: *copies}
      hp: [20, 17]
    add makes one copy of them:
      game:
        abilities: {strong: {stacks: add, params: {x: 1}, effects: [{when: attacking, set: {damage: $x}}]}}
        rosters: *copies
      hp: [20, 11]
    add, on a weapon:
      game:
        abilities: {strong: {stacks: add, params: {x: 1}, effects: [{when: attacking, set: {damage: $x}}]}}
        rosters: {a: {weapons: [{name: Gun, range: 100, abilities: [strong(2), strong(+3)]}]}}
      hp: [20, 15]
    each, with an aura from two units:
      game: {abilities: {banner: {stacks: each, effects: *plus-two}}, rosters: {flag: {abilities: [banner]}}}
      sides: ["a,flag:2", b]
      hp: [20, 20, 20, 15]
    each, at an event:
      game:
        abilities: {sick: {stacks: each, effects: [{when: round-end, do: wound, amount: 3}]}}
        rosters: {b: {abilities: [sick, sick]}}
      hp: [20, 13]

  rerolls:
    the second roll stands:
      game: {attack: *one-die, rules: {again: &low {effects: [{when: attacking, if: roll <= 2, reroll: roll}]}}}
      dice: [2, 1]
      hp: [20, 19]
    none if its condition fails:
      game: {attack: *one-die, rules: {again: *low}}
      dice: [3]
      hp: [20, 17]
    its condition reads the step before anything is added:
      game: {attack: *one-die, rules: {aim: {effects: [{when: attacking, add: {roll: 3}}]}, again: *low}}
      dice: [2, 5]
      hp: [20, 12]
    of a step with no dice of its own:
      game: {attack: *to-hit, rules: {again: {effects: [{when: attacking, if: not hits, reroll: hits}]}}}
      dice: [2, 5]
      hp: [20, 15]
    its condition may read a later step:
      game: {attack: *to-hit, rules: {again: &misses {effects: [{when: attacking, if: not hits, reroll: roll}]}}}
      dice: [2, 5]
      hp: [20, 15]
    a later step has had its bonus:  # a 3 hits, and a 2 is rolled again
      game:
        attack: {steps: {blow: repeat(2), roll: d6, hits: roll >= 4, damage: hits * roll}}
        rules: {aim: {effects: [{when: attacking, add: {roll: 1}}]}, again: *misses}
      dice: [3, 2, 6]
      hp: [20, 9]
    of a stat that is dice:
      game:
        stats: {weapon: {range: 0, power: d6}}
        attack: {steps: {harm: weapon.power, damage: harm}}
        rules: {again: {effects: [{when: attacking, if: harm <= 3, reroll: harm}]}}
      dice: [2, 6]
      hp: [20, 14]
    of all the dice that it rests on, and no others:
      game:
        attack: {steps: {apart: d6, one: d6, twice: 2 * one, total: twice + d6, damage: total, damage_back: apart}}
        rules: {again: {effects: [{when: attacking, if: total < 6, reroll: total}]}}
      dice: [2, 1, 1, 5, 5]
      hp: [18, 5]
    not of dice that only somebody else's ability would read:
      game:
        attack: {steps: {roll: d6, saved: d6 >= 4, damage: "if(saved, 0, roll)"}}
        rules: {again: {effects: [{when: attacking, if: saved, reroll: saved}]}}
        abilities: {rending: {effects: [{when: attacking, if: roll = 6, set: {saved: 0}}]}}
        rosters: {absent: {weapons: *gun, abilities: [rending]}}
      dice: [5, 4, 2]
      hp: [20, 15]
    not of dice above the repeat:  # 1 + 6, and 1 + 4
      game:
        attack: {steps: {bonus: d6, blow: repeat(2), damage: bonus + d6}}
        rules: {again: {effects: [{when: attacking, if: damage < 4, reroll: damage}]}}
      dice: [1, 2, 6, 4]
      hp: [20, 8]
    another step that read the dice is worked out again:
      game:
        attack: {steps: {roll: d6, damage_back: 7 - roll, hits: roll >= 4, damage: hits}}
        rules: {again: *misses}
      dice: [1, 5]
      hp: [18, 19]
    no die is rolled a third time:
      game:
        attack: {steps: {roll: d6, hits: roll >= 4, damage: roll + hits}}
        rules: {ones: *low, again: {effects: [{when: attacking, if: not hits, reroll: hits}]}}
      dice: [1, 3]
      hp: [20, 17]
    none at all if one of its dice was rerolled:
      game:
        attack: {steps: {roll: d6, other: d6, damage: roll + other}}
        rules: {ones: *low, again: {effects: [{when: attacking, if: damage < 7, reroll: damage}]}}
      dice: [1, 3, 3]
      hp: [20, 14]
    each blow has its own:
      game: {attack: {steps: {blow: repeat(2), roll: d6, damage: roll}}, rules: {again: *low}}
      dice: [1, 4, 2, 6]
      hp: [20, 10]
    forced by the target:
      game:
        attack: *to-hit
        abilities: {lucky: {effects: [{when: attacked, if: hits, reroll: roll}]}}
        rosters: {b: {abilities: [lucky]}}
      dice: [6, 4]
      hp: [20, 16]
    of a rule's step:
      game:
        rules: {morale: {steps: {roll: d6, failed: roll < 4}, effects: [{when: turn-end, if: failed, do: wound, amount: roll}]}}
        abilities: {brave: {effects: [{when: morale, if: failed, reroll: failed}]}}
        rosters: {b: {abilities: [brave]}}
      dice: [3, 1, 2]
      hp: [17, 17]

  # `tally: 10 * tally + N` writes down the order in which things happen, a digit for each.
  events:
    of a round and a turn, in order:
      game:
        counters: *tally
        rules:
          diary:
            effects:
              - {when: round-end, set: {tally: 10 * tally + 6}}
              - {when: turn-end, set: {tally: 10 * tally + 5}}
              - {when: after-attacked, set: {tally: 10 * tally + 4}}
              - {when: after-attack, set: {tally: 10 * tally + 3}}
              - {when: turn-start, set: {tally: 10 * tally + 2}}
              - {when: round-start, set: {tally: 10 * tally + 1}}
      counters: [{tally: 12356}, {tally: 14256}]
    of an attack, in order:
      game:
        counters: *tally
        scenario: *contact
        attack: {steps: {blow: repeat(2), damage: 1}}
        rules:
          diary:
            effects:
              - {when: lost-melee, set: {tally: 10 * tally + 5}}
              - {when: after-attacked, set: {tally: 10 * tally + 4}}
              - {when: after-attack, set: {tally: 10 * tally + 3}}
              - {when: kill, set: {tally: 10 * tally + 2}}
              - {when: death, set: {tally: 10 * tally + 1}}
        rosters: {a: *swordsman, b: {hp: 1, models: [{count: 3}]}}
      counters: [{tally: 223}, {tally: 1145}]
    wound, on the other:
      game: {rules: {thorns: {effects: [{when: after-attacked, whom: other, do: wound, amount: d6}]}}}
      dice: [4]
      hp: [16, 19]
    wound, on enemies and friends within a distance:
      game:
        abilities:
          fumes:
            effects:
              - {when: round-end, whom: enemies, within: 12, do: wound, amount: 2}
              - {when: round-end, whom: enemies, within: 8, do: wound, amount: 4}
              - {when: round-end, whom: friends, within: 8, do: wound, amount: 8}
        rosters: {a: {abilities: [fumes]}}
      sides: [a, "b:2"]
      hp: [12, 18, 18]
    heal, which brings no model back:
      game:
        attack: {steps: {damage: 5}, excess: spills}
        rules: {mend: {effects: [{when: round-end, do: heal, amount: 9}]}}
        rosters: {b: {hp: 3, models: [{count: 3}]}}
      hp: [20, 6]
    heal, by its amount:
      game: {attack: {steps: {damage: 5}}, rules: {mend: {effects: [{when: round-end, do: heal, amount: 2}]}}}
      hp: [20, 17]
    remove:
      game:
        rules: {rout: {effects: [{when: after-attacked, do: remove}]}}
        rosters: {b: {models: [{count: 3}]}}
      hp: [20, 0]
    skip:
      game:
        attack: {steps: {damage: round}}
        scenario: {turns: 3}
        rules: {nap: {effects: [{when: turn-start, if: round = 2, do: skip}]}}
      hp: [20, 16]
    once for a unit, however many of its models have the ability:
      game:
        abilities: {sick: {effects: [{when: round-end, do: wound, amount: 3}]}}
        rosters: {b: {abilities: [sick], models: [{count: 2}, {hp: 5}]}}
      hp: [20, 41]
    lost-melee, for the one that lost more:  # b loses 5 to 2, and then 3 all
      game:
        counters: *tally
        scenario: *contact
        attack: *one-die
        engagement: {strike_back: true}
        rules: {shame: {effects: [{when: lost-melee, add: {tally: lost - dealt}}]}}
        rosters: {a: *swordsman, b: *swordsman}
      dice: [5, 2, 3, 3]
      counters: [{}, {tally: 3}]
    no lost-melee for a unit that is destroyed:
      game:
        scenario: *contact
        rules: {spite: {effects: [{when: lost-melee, whom: other, do: wound, amount: 5}]}}
        rosters: {a: *swordsman, b: {hp: 1}}
      hp: [20, 0]
    after-attacked, for a unit that the attack destroyed:
      game:
        abilities: {bomb: {effects: [{when: after-attacked, if: models = 0, whom: enemies, within: 12, do: wound, amount: 9}]}}
        rosters: {b: {hp: 1, abilities: [bomb]}}
      hp: [11, 0]
    after-attack, for a unit that its own attack destroyed:
      game:
        attack: {steps: {damage: 1, damage_back: 20}}
        rules: {bomb: {effects: [{when: after-attack, if: models = 0, whom: other, do: wound, amount: 9}]}}
      hp: [0, 10]
    death, for each model, with its killer as the other:
      game:
        attack: *three-blows
        abilities: &acid {acid: {effects: [{when: death, whom: other, do: wound, amount: 2}]}}
        rosters: {b: {hp: 1, abilities: [acid], models: [{count: 4}]}}
      hp: [14, 1]
    death, only for the abilities of the model that died:
      game:
        attack: *three-blows
        abilities:
          <<: *acid
          bomb: {effects: [{when: death, whom: other, do: wound, amount: 9}]}
        rosters: {b: {models: [{count: 2, hp: 1, abilities: [acid]}, {abilities: [bomb]}]}}
      hp: [16, 19]
    death waits for the end of the attack:
      game:
        attack: *three-blows
        abilities: *acid
        rosters: {a: {hp: 1, weapons: *gun}, b: {hp: 1, abilities: [acid], models: [{count: 4}]}}
      hp: [0, 1]
    death comes before any strike back:  # so the attacker is gone, and there is none
      game:
        scenario: *contact
        engagement: {strike_back: true}
        abilities: *acid
        rosters: {a: {hp: 2, weapons: *sword}, b: {hp: 1, weapons: *sword, abilities: [acid], models: [{count: 2}]}}
      hp: [0, 1]
      order: [0]
    death, for each model of a unit that is removed:
      game:
        abilities:
          doomed:
            effects:
              - {when: turn-start, do: remove}
              - {when: death, whom: enemies, within: 50, do: wound, amount: 2}
        rosters: {b: {abilities: [doomed], models: [{count: 3}]}}
      hp: [14, 0]
    death with no killer has no other:
      game:
        abilities:
          <<: *acid
          doomed: {effects: [{when: turn-start, do: remove}]}
        rosters: {b: {abilities: [acid, doomed]}}
      hp: [20, 0]
    one death sets off another:
      game:
        rules: {bomb: {effects: [{when: death, whom: enemies, within: 50, do: wound, amount: 5}]}}
        rosters: {a: {hp: 5, weapons: *gun}, b: {hp: 1, models: [{count: 2}]}}
      hp: [0, 0]
    first in, first out:  # b's first death kills a, whose own death comes after b's second
      game:
        counters: *tally
        attack: {steps: {blow: repeat(2), damage: 1}}
        abilities:
          acid: {effects: [{when: death, whom: other, do: wound, amount: 1}, {when: death, add: {tally: 1}}]}
          curse: {effects: [{when: death, whom: enemies, within: 50, set: {tally: 7}}]}
        rosters:
          a: {hp: 1, weapons: *gun, abilities: [curse]}
          b: {hp: 1, abilities: [acid], models: [{count: 3}]}
      hp: [0, 1]
      counters: [{}, {tally: 7}]
    kill, for each model, with the victim as the other:
      game:
        counters: *tally
        attack: *three-blows
        abilities: {terror: {effects: [{when: kill, add: {tally: 1}}, {when: kill, whom: other, add: {tally: 2}}]}}
        rosters: {a: {weapons: *gun, abilities: [terror]}, b: {hp: 1, models: [{count: 4}]}}
      counters: [{tally: 3}, {tally: 6}]
    kill, by an event's wound, and not of a friend:
      game:
        counters: *tally
        abilities:
          fumes:
            effects:
              - {when: turn-start, whom: enemies, within: 50, do: wound, amount: 1}
              - {when: turn-start, whom: friends, within: 50, do: wound, amount: 1}
              - {when: kill, add: {tally: 1}}
        rosters: {a: {abilities: [fumes]}, b: {hp: 1, models: [{count: 2}]}}
      sides: ["a,b", b]
      hp: [19, 1, 1]
      counters: [{tally: 1}, {}, {}]
    friend-lost, for every friend, when an attack destroys a unit:
      game:
        counters: *tally
        attack: {steps: {damage: 1, damage_back: 20}}
        rules: &grief {grief: {effects: [{when: friend-lost, add: {tally: 1}}]}}
      sides: ["a,b:2", b]
      counters: [{}, {tally: 1}, {tally: 1}, {}]
    friend-lost, when an event destroys one:
      game:
        counters: *tally
        rules: *grief
        abilities: {doomed: {effects: [{when: round-end, do: wound, amount: 20}]}}
        rosters: {a: {abilities: [doomed]}}
      sides: ["a,b", b]
      counters: [{}, {tally: 1}, {}]
    no friend-lost while the unit has a model:
      game:
        counters: *tally
        rules: *grief
        rosters: {b: {hp: 1, models: [{count: 2}]}}
      sides: [a, "b:2"]
      counters: [{}, {}, {}]

  counters:
    never above its most, or below 0:
      game:
        counters: {tally: {most: 2}}
        attack: {<<: *three-blows, add: {target.tally: 1, attacker.tally: -1}}
      counters: [{}, {tally: 2}]
    one lasts for the battle:  # 1, 2, 3, 4
      game:
        counters: {tally: {lasts: battle}}
        attack: &building {steps: {damage: 1 + target.tally}, add: {target.tally: 1}}
        scenario: {turns: 2}
      sides: ["a:2", b]
      hp: [20, 20, 10]
    or for the round:  # 1, 2, 1, 2
      game: {counters: {tally: {lasts: round}}, attack: *building, scenario: {turns: 2}}
      sides: ["a:2", b]
      hp: [20, 20, 14]
    or until the end of its unit's turn:  # 1; b's turn; 1, 2; b's turn; 1
      game: {counters: {tally: {lasts: turn}}, attack: *building, scenario: {turns: 2}}
      sides: ["a:2", b]
      hp: [20, 20, 15]

  turns:
    alternate:
      game: {rosters: &all-armed {b: *gunner}}
      sides: ["a:3", "b:2"]
      order: [0, 3, 1, 4, 2]
    in groups:
      game: {turn: {group: 2}, rosters: *all-armed}
      sides: ["a:3", "b:3"]
      order: [0, 1, 3, 4, 2, 5]
    by sides:
      game: {turn: {order: sides}, rosters: *all-armed}
      sides: ["a:3", "b:2"]
      order: [0, 1, 2, 3, 4]
    the same side is first:
      game: {turn: {first: same}, scenario: {turns: 2}, rosters: *all-armed}
      order: [0, 1, 0, 1]
    the first alternates:
      game: {turn: {first: alternates}, scenario: {turns: 3}, rosters: *all-armed}
      order: [0, 1, 1, 0, 0, 1]
    whoever finished is first:
      game: {turn: {first: finished}, scenario: {turns: 2}, rosters: *all-armed}
      sides: ["a:3", b]
      order: [0, 3, 1, 2, 3, 0, 1, 2]
    lone models each have a turn:
      game: {turn: {units: false}, rosters: {a: {weapons: *gun, models: [{count: 2}]}, b: *gunner}}
      order: [0, 2, 1]
    both sides act in a shared phase:
      game:
        turn: {order: sides, phases: {early: [attack], late: [attack]}, shared_phases: [late]}
        rosters: *all-armed
      hp: [17, 17]
    an effect changes a model's actions:
      game:
        turn: {actions: 2}
        abilities: {fast: {effects: [{add: {actions: 1}}]}}
        rosters: {a: {weapons: *gun, abilities: [fast]}, b: *gunner}
      hp: [18, 17]
    a model arrives in its round:
      game:
        scenario: {turns: 3, distance: null}
        attack: {steps: {damage: round}}
        abilities: {late: {effects: [{set: {arrives: 2}}]}}
        rosters: {a: {weapons: *gun, abilities: [late]}}
      hp: [20, 15]
    and beyond a distance from any enemy:
      game:
        scenario: {turns: 2, distance: null}
        attack: {steps: {damage: distance >= 15}}
        abilities: {late: {effects: [{set: {arrives: 2, arrives_beyond: 15}}]}}
        rosters: {a: {weapons: *gun, abilities: [late]}}
      hp: [20, 19]
    a head_start:  # the zones are 24 apart
      game:
        scenario: {distance: null, width: 4}
        attack: {steps: {damage: distance > 18 and distance < 20}}
        abilities: {scout: {effects: [{set: {head_start: 5}}]}}
        rosters: {a: {weapons: *gun, abilities: [scout]}}
      hp: [20, 19]

  actions:
    cost:
      game: {turn: {actions: 5}, actions: {attack: {attack: any, cost: 2}}}
      hp: [20, 18]
    most:
      game: {turn: {actions: 5}, actions: {attack: {attack: any, most: 3}}}
      hp: [20, 17]
    if and add:
      game:
        counters: *tally
        turn: {actions: 5}
        actions: {attack: {attack: any, if: tally < 4, add: {tally: 2}}}
      hp: [20, 18]
      counters: [{tally: 4}, {}]
    a melee attack uses no gun:
      game: {actions: {attack: {attack: melee}}}
      order: []
    a ranged attack uses no sword:
      game: {actions: {attack: {attack: ranged}}, scenario: *contact, rosters: {a: *swordsman}}
      order: []
    engaged only:
      game: {actions: {attack: {attack: any, engaged: only}}}
      order: []
    engaged never:
      game: {actions: {attack: {attack: any, engaged: never}}, scenario: *contact, rosters: {a: *swordsman}}
      order: []
    a rolled move:  # b shoots from the 3 that are left
      game:
        attack: *by-distance
        actions: {run: {move: 2d6}}
        rosters: {a: *swordsman, b: *gunner}
      tactics: [charge, stand]
      dice: [3, 4]
      hp: [17, 20]
    a charge that falls short does not move:
      game:
        attack: *by-distance
        scenario: {distance: 6}
        actions: {charge: {move: 2d6, charge: true, attack: melee}}
        rosters: {a: *swordsman, b: *gunner}
      tactics: [charge, stand]
      dice: [1, 2]
      hp: [14, 20]

  engagement:
    within, which a sword then reaches and a gun cannot shoot from:
      game: {engagement: {within: 4}, scenario: {distance: 3}, rosters: {a: *swordsman, b: *gunner}}
      hp: [20, 19]
    shoot_from:
      game: {engagement: {shoot_from: true, shoot_into: 5}, scenario: *contact}
      hp: [20, 19]
    an engaged unit is not shot from beyond shoot_into:
      game: &into-a-melee
        stats: {model: {move: 20, hp: 20}}
        actions: {run: {move: move}}
        engagement: {shoot_into: 5}
        rosters: {a: *swordsman, archer: {move: 0, weapons: *gun}}
      sides: ["a,archer", b]
      tactics: [charge, stand]
      hp: [20, 20, 20]
    but is from within it:
      game: {<<: *into-a-melee, engagement: {shoot_into: 15}}
      sides: ["a,archer", b]
      tactics: [charge, stand]
      hp: [20, 20, 19]
    melee_range:
      game:
        engagement: {melee_range: 5}
        scenario: {distance: 4}
        attack: {steps: {damage: 1 + melee}}
        rosters: {a: {weapons: [{name: Pike, range: 5}]}, b: *gunner}
      hp: [19, 18]
    by a charge, so that a move stops short:
      game:
        stats: {model: {move: 20, hp: 20}}
        engagement: {by: charge}
        actions: {run: {move: move}, charge: {move: 2, charge: true, attack: melee}}
        rosters: {a: *swordsman, b: *gunner}
      tactics: [charge, stand]
      hp: [19, 20]
    by any move, which silences the gun:
      game:
        stats: {model: {move: 20, hp: 20}}
        actions: {run: {move: move}}
        rosters: {a: *swordsman, b: *gunner}
      tactics: [charge, stand]
      hp: [20, 20]
    step_back:
      game:
        attack: {steps: {damage: 1 + floor(distance + 0.5)}}
        engagement: {step_back: 3}
        scenario: *contact
        rosters: {a: *swordsman, b: *gunner}
      hp: [16, 19]

  markers:
    the most control holds one, and scores each round:
      game: {scenario: {<<: *one-marker, turns: 3}}
      sides: [a, "b:2"]
      scores: [0, 3]
    an effect changes control:
      game:
        scenario: *one-marker
        abilities: {loud: {effects: [{set: {control: 4}}]}}
        rosters: {a: {abilities: [loud]}, b: {models: [{count: 3}]}}
      scores: [1, 0]
    holding alone:
      game: {scenario: {<<: *one-marker, holding: alone}}
      sides: [a, "b:2"]
      scores: [0, 0]
    scored at the end:
      game: {scenario: {<<: *one-marker, turns: 3, markers: 2, scored: end}}
      sides: [a, "b:2"]
      scores: [0, 2]
    scored at each side's turn:  # a holds it after its own turn, but not at the round's end
      game:
        turn: {order: sides}
        scenario: {<<: *one-marker, scored: turn}
        rosters: {a: {hp: 1, models: [{count: 2}]}, b: *gunner}
      scores: [1, 0]
    keeps:
      game:
        scenario: {<<: *one-marker, turns: 3, keeps: true}
        rules: &leaving {tired: {effects: [{if: round > 1, set: {control: 0}}]}}
      sides: ["a:2", b]
      scores: [3, 0]
    or does not:
      game: {scenario: {<<: *one-marker, turns: 3}, rules: *leaving}
      sides: ["a:2", b]
      scores: [1, 0]

  victory:
    by kills, the larger share of points:  # half of b's, and a third of a's
      game:
        rosters: &skirmishers
          a: {hp: 1, models: [{count: 2}, {weapons: *gun}]}
          b: {hp: 1, models: [{count: 1, weapons: *gun}, {weapons: *gun}]}
      winner: a
    a lead within the draw_margin is a draw:
      game: {scenario: {draw_margin: 0.2}, rosters: *skirmishers}
      winner: nobody
    by markers, whatever is killed:
      game: {scenario: *one-marker, rosters: &outnumbered {b: {hp: 1, models: [{count: 4}]}}}
      winner: b
    unless the kill_score outweighs them:  # 5 / 4 against 1
      game: {scenario: {<<: *one-marker, kill_score: 5}, rosters: *outnumbered}
      winner: a
