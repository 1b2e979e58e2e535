# More worked examples, of choices and reactions. They are laid over the `usual` of
# worked_examples.yaml, whose keys they have, and these besides:
#
#   hp_lost   by each side, where chance decides which of its units stands nearest
#   pools     each side's at the end, those that are not 0
#   taken     the ids of the actions that are taken, in turn
#   moves     each move's unit and length, to a tenth
#
# `stand` and `charge` take no special action and no option. Where `skilled` plays, what it should
# do is beyond doubt.

parts:
  - &gunner {weapons: &gun [{name: Gun, range: 100}]}
  - &swordsman {weapons: &sword [{name: Sword}]}
  - &contact {distance: 0}
  - &tally {tally: {}}
  - &by-distance {steps: {damage: floor(distance + 0.5)}}
  - &powered {weapon: {range: 0, power: 1}}
  - &run {run: {move: 4}}
  - &charge {charge: {move: 12, charge: true, attack: melee}}
  - &runs [charge, stand]
  - &thinks [skilled, stand]
  - &has-x {abilities: [x]}
  - &gunner-with-x {weapons: *gun, abilities: [x]}
  - &swordsman-with-x {weapons: *sword, abilities: [x]}

examples:
  pools:
    one fills as each round starts, the first too, up to its most:  # 3, 4, 4
      game:
        pools: {cp: {start: 2, each_round: 1, most: 4}}
        attack: {steps: {damage: side.cp}}
        scenario: {turns: 3}
      hp: [20, 9]
    one fills once a round where whole sides take turns:
      game:
        pools: {cp: {each_round: 1}}
        attack: {steps: {damage: side.cp}}
        turn: {order: sides}
        scenario: {turns: 2}
      pools: [{cp: 2}, {cp: 2}]
    a side's units share it, and what cannot be paid for does not happen:  # 5, 5, 1
      game:
        pools: {cp: {start: 5}}
        rules: &inspired {x: {effects: [{when: attacking, spend: {cp: 2}, add: {damage: 4}}]}}
      sides: ["a:3", b]
      hp: [20, 20, 20, 9]
      pools: [{cp: 1}, {cp: 5}]
    one spend pays for a unit's whole attack:
      game:
        pools: {cp: {start: 5}}
        rules: *inspired
        rosters: {a: {weapons: *gun, models: [{count: 2}, {hp: 1}]}}
      hp: [41, 5]
      pools: [{cp: 3}, {cp: 5}]
    two effects cannot spend the same point:
      game:
        pools: {cp: {start: 1}}
        rules:
          x:
            effects:
              - {when: attacking, spend: {cp: 1}, add: {damage: 2}}
              - {when: attacking, spend: {cp: 1}, add: {damage: 4}}
      hp: [20, 17]
    an event adds to its own side's, once however many units it is for:
      game:
        pools: {cp: {}}
        attack: {steps: {damage: 1 + side.cp}}
        rules: {x: {effects: [{when: after-attack, whom: army, add: {cp: 2}}]}}
      sides: ["a:2", b]
      hp: [20, 20, 16]
      pools: [{cp: 4}, {}]
    or takes from the other's, down to 0:
      game:
        pools: {cp: {start: 3}}
        attack: {steps: {damage: target.side.cp}}
        rules: {x: {effects: [{when: after-attack, whom: other, add: {cp: -2}}]}}
        scenario: {turns: 3}
      hp: [20, 16]
      pools: [{cp: 3}, {}]
    an action is paid for from it:
      game: {pools: {cp: {start: 2}}, actions: {attack: {attack: any, spend: {cp: 1}}}, scenario: {turns: 4}}
      hp: [20, 18]

  uses:
    for the battle, unless set:
      game:
        rules: {x: {effects: [{when: attacking, uses: 2, add: {damage: 4}}]}}
        scenario: {turns: 3}
      hp: [20, 9]
    each unit has its own:
      game: {rules: {x: {effects: [{when: attacking, uses: 1, add: {damage: 4}}]}}, scenario: {turns: 2}}
      sides: ["a:2", b]
      hp: [20, 20, 8]
    for each round:  # 5, 1, 5, 1
      game:
        rules: {x: {effects: [{when: attacking, uses: 1, per: round, add: {damage: 4}}]}}
        turn: {actions: 2}
        scenario: {turns: 2}
      hp: [20, 8]
    a round has two turns where whole sides take them:
      game:
        counters: {tally: {}, rounds: {}}
        turn: {order: sides}
        attack: {steps: {damage: 1 + (attacker.rounds > 9)}}
        rules:
          x:
            effects:
              - {when: after-attack, uses: 1, per: turn, add: {tally: 1}}
              - {when: after-attack, uses: 1, per: round, add: {rounds: 1}}
        engagement: {strike_back: true}
        scenario: *contact
        rosters: {a: *swordsman, b: *swordsman}
      counters: [{tally: 2, rounds: 1}, {tally: 2, rounds: 1}]
    for each attack, one miss of all the unit's is rerolled:
      game:
        attack: {steps: {blow: repeat(2), roll: d6, hits: roll >= 4, damage: hits}}
        rules: {x: {effects: [{when: attacking, if: not hits, reroll: roll, uses: 1, per: attack}]}}
        rosters: {a: {weapons: *gun, models: [{count: 2}]}}
        scenario: {turns: 2}
      dice: [5, 1, 6, 2, 3, 1, 2, 4, 1, 1]
      hp: [40, 17]
    a charm stops the first hit, and a miss does not use it:
      game:
        attack: {steps: {blow: repeat(3), hits: d6 >= 4, damage: hits}}
        rules: {x: {effects: [{when: attacked, uses: 1, if: hits, set: {hits: 0}}]}}
      dice: [1, 5, 6]
      hp: [20, 19]
    of an action:
      game: {actions: {attack: {attack: any, uses: 3}}, turn: {actions: 2}, scenario: {turns: 3}}
      hp: [20, 17]
    of an action, for each round:
      game: {actions: {attack: {attack: any, uses: 2, per: round}}, turn: {actions: 3}, scenario: {turns: 2}}
      hp: [20, 16]
    of an ability, for all its actions together:
      game:
        abilities:
          x:
            uses: 3
            per: round
            actions: {snap: {cost: 0, most: 2, attack: any}, flick: {cost: 0, most: 2, attack: any}}
        rosters: {a: *gunner-with-x}
        scenario: {turns: 2}
      taken: [attack, snap, snap, flick, attack, snap, snap, flick]

  a result that changes nothing uses nothing up:
    healing the unhurt:  # so the one use is left for round 2
      game:
        abilities: {x: {effects: [{when: round-start, uses: 1, do: heal, amount: 1}]}}
        rosters: {b: *has-x}
        scenario: {turns: 3}
      hp: [20, 18]
    adding to a full counter:
      game:
        pools: &three {cp: {start: 3}}
        counters: {tally: {most: 1}}
        rules: {x: {effects: [{when: round-start, spend: {cp: 1}, add: {tally: 1}}]}}
        scenario: {turns: 3}
      pools: [{cp: 2}, {cp: 2}]
    setting a counter to what it is:
      game:
        pools: *three
        counters: *tally
        rules: {x: {effects: [{when: round-start, spend: {cp: 1}, set: {tally: 2}}]}}
        scenario: {turns: 3}
      pools: [{cp: 2}, {cp: 2}]
    but making one last longer is a change:
      game:
        pools: *three
        counters: {tally: {most: 1, lasts: 2}}
        rules: {x: {effects: [{when: turn-start, spend: {cp: 1}, add: {tally: 1}}, {when: turn-end, spend: {cp: 1}, add: {tally: 1}}]}}
        scenario: {turns: 2}
      pools: [{cp: 1}, {cp: 1}]
    adding to a full pool:
      game:
        pools: {cp: {start: 1, most: 1}}
        counters: {tally: {start: 2}}
        attack: {steps: {damage: side.cp}}
        rules: {x: {effects: [{when: round-start, spend: {tally: 1}, add: {cp: 1}}]}}
      counters: [{tally: 2}, {tally: 2}]
    a wound of less than nothing:
      game:
        pools: *three
        rules: {x: {effects: [{when: round-start, spend: {cp: 1}, do: wound, amount: round - 2}]}}
      pools: [{cp: 3}, {cp: 3}]
    an attack that no weapon reaches:
      game:
        pools: *three
        rules: &paid-answer {x: {effects: [{when: after-attacked, spend: {cp: 1}, do: attack}]}}
        rosters: {b: *swordsman}
      pools: [{cp: 3}, {cp: 3}]
    an attack that the weapon's condition bars:
      game:
        pools: *three
        rules: *paid-answer
        rosters: {b: {weapons: [{name: Gun, range: 100, if: not reacting}]}}
      order: [0, 1, 0]
      pools: [{cp: 2}, {cp: 3}]

  options:
    a player may decline one:
      game:
        pools: {cp: {start: 1}}
        rules: &option {x: {effects: [{when: attacking, optional: true, spend: {cp: 1}, add: {damage: 4}}]}}
      hp: [20, 19]
      pools: [{cp: 1}, {cp: 1}]
    or pay and take it:
      game: {pools: {cp: {start: 1}}, rules: *option}
      tactics: *thinks
      hp: [20, 15]
      pools: [{}, {cp: 1}]
    the target's is its own player's to take:
      game: {rules: {x: {effects: [{when: attacked, optional: true, set: {damage: 0}}]}}, rosters: {b: *gunner}}
      tactics: *thinks
      hp: [20, 19]
    so is one at an event:
      game:
        rules: {x: {effects: [{when: after-attack, optional: true, whom: other, do: wound, amount: 5}]}}
        rosters: {b: *gunner}
      tactics: *thinks
      hp: [19, 14]

  counters:
    one has its start, and is spent:
      game:
        counters: {tally: {start: 5}}
        actions: {attack: {attack: any, spend: {tally: 2}}}
        scenario: {turns: 4}
      hp: [20, 18]
      counters: [{tally: 1}, {tally: 5}]
    one that lasts 2 rounds goes as the next round ends:  # 1, 5, 5, 1
      game:
        counters: {tally: {lasts: 2}}
        attack: &by-tally {steps: {damage: 1 + 4 * attacker.tally}}
        rules: {x: {effects: [{when: round-start, if: round = 2, add: {tally: 1}}]}}
        scenario: {turns: 4}
      hp: [20, 8]
    giving it again starts its time anew:  # 5, 5, 5, 1
      game:
        counters: {tally: {most: 1, lasts: 2}}
        attack: *by-tally
        rules: {x: {effects: [{when: round-start, if: round <= 2, add: {tally: 1}}]}}
        scenario: {turns: 4}
      hp: [20, 4]
    one that lasts until the next turn outlives the round:  # a shoots at 1, then at b's mark
      game: &marked
        counters: {tally: {lasts: next-turn}}
        attack: {steps: {damage: 1 + 4 * target.tally}}
        rules: {x: {effects: [{when: turn-end, if: round = 1, add: {tally: 1}}]}}
        scenario: {turns: 3}
      hp: [20, 13]
    one that lasts the round does not:
      game: {<<: *marked, counters: {tally: {lasts: round}}}
      hp: [20, 17]
    one that lasts until used serves a whole attack, and no more:  # 5 and 5, then 1 and 1
      game:
        counters: {tally: {start: 1, lasts: used}}
        attack: *by-tally
        rosters: {a: {weapons: *gun, models: [{count: 2}]}}
        scenario: {turns: 2}
      hp: [40, 8]
      counters: [{}, {tally: 1}]
    the target's is used up too:
      game:
        counters: {tally: {start: 1, lasts: used}}
        attack: {steps: {damage: 1 + 4 * target.tally}}
        scenario: {turns: 2}
      hp: [20, 14]
      counters: [{tally: 1}, {}]
    but not by the attack that gives it:  # 1, 5, 5
      game:
        counters: {tally: {most: 1, lasts: used}}
        attack: {steps: {damage: 1 + 4 * target.tally}, add: {target.tally: 1}}
        scenario: {turns: 3}
      hp: [20, 9]
    a move uses up the one that it reads:
      game:
        counters: {tally: {start: 1, lasts: used}}
        actions: {run: {move: 1 + 2 * tally}}
        rosters: {a: *swordsman}
        scenario: {turns: 2}
      tactics: *runs
      moves: [[0, 3], [0, 1]]

  actions:
    a free one is taken when no others are left:
      game: {actions: {snap: {cost: 0, most: 2, attack: any}}}
      taken: [attack, snap, snap]
    an ability's is only for a model that has it:
      game:
        abilities: &snap {x: {actions: {snap: {cost: 0, most: 1, attack: any}}}}
        rosters: {a: *gunner-with-x, b: *gunner}
      hp: [19, 18]
    and goes with that model:
      game:
        abilities: *snap
        rosters: {b: {weapons: *gun, hp: 1, models: [{count: 2, abilities: [x]}, {hp: 5}]}}
        scenario: {turns: 2}
      taken: [attack, attack, snap, attack, attack]
    an ability's is taken in the first phase:
      game:
        abilities: *snap
        turn: &phases {phases: {early: [], middle: [attack], late: []}}
        rosters: {a: *gunner-with-x}
      taken: [snap, attack]
    or in the one that it names:
      game:
        abilities: {x: {actions: {snap: {attack: any, phase: late}}}}
        turn: *phases
        rosters: {a: *gunner-with-x}
      taken: [attack, snap]
    its effects come before its attack:
      game: {counters: *tally, attack: *by-tally, actions: {attack: {attack: any, add: {tally: 1}}}}
      hp: [20, 15]
    one that neither moves nor attacks:
      game:
        counters: {tally: {most: 1, lasts: turn}}
        attack: *by-tally
        actions: {aim: {add: {tally: 1}}}
        turn: {actions: 2}
      tactics: *thinks
      taken: [aim, attack]
      hp: [20, 15]
    one on an enemy, with its own roll:
      game:
        actions:
          bolt: {target: enemy, within: 10, steps: {cast: 2d6}, effects: [{whom: other, if: cast >= 7, do: wound, amount: cast}]}
        rosters: {a: {}}
        scenario: {turns: 2}
      tactics: *thinks
      dice: [3, 3, 4, 5]
      hp: [20, 11]
    which must be within its distance:
      game:
        actions: {bolt: {target: enemy, within: 9, effects: &five [{whom: other, do: wound, amount: 5}]}}
      tactics: *thinks
      taken: [attack]
    and meet its condition:
      game:
        actions: {bolt: {target: enemy, within: 10, if: other.hp_left < 20, effects: *five}}
        scenario: {turns: 2}
      tactics: *thinks
      taken: [attack, bolt]
    one on a friend:
      game:
        rules: {hurt: {effects: [{when: round-start, if: hp = 9, do: wound, amount: 6}]}}
        abilities: {x: {actions: {mend: {target: friend, within: 2, effects: [{whom: other, do: heal, amount: 4}]}}}}
        rosters: {a: *has-x, c: {hp: 9, weapons: *gun}}
      sides: ["a,c", b]
      tactics: *thinks
      hp: [20, 7, 19]
    a skip in a unit's own turn ends that turn, and not the next:
      game:
        rules: {x: {effects: [{when: after-attack, if: round = 1, do: skip}]}}
        turn: {actions: 3}
        scenario: {turns: 2}
      hp: [20, 16]

  reactions:
    to a move, where it ends:
      game:
        attack: *by-distance
        actions: *run
        abilities: &overwatch {x: {effects: [{when: enemy-moved, do: attack}]}}
        rosters: {a: *swordsman, b: *gunner-with-x}
      tactics: *runs
      order: [1, 1]
      hp: [8, 20]
    a mover may be shot though it ends engaged:  # in its own turn b cannot shoot
      game: {actions: {run: {move: 20}}, abilities: *overwatch, rosters: {a: *swordsman, b: *gunner-with-x}}
      tactics: *runs
      hp: [19, 20]
    each is finished before the next, which then pays nothing for a dead mover:
      game:
        pools: *three
        actions: *run
        abilities: {x: {effects: [{when: enemy-moved, spend: {cp: 1}, do: attack}]}}
        rosters: {a: {hp: 2, weapons: *sword}, b: *gunner-with-x}
      sides: [a, "b:3"]
      tactics: *runs
      order: [1, 2]
      pools: [{cp: 3}, {cp: 1}]
    those that need no decision come first:
      game:
        actions: *run
        abilities:
          x: {effects: [{when: enemy-moved, do: attack}]}
          y: {effects: [{when: enemy-moved, whom: other, do: wound, amount: 20}]}
        rosters: {a: *swordsman, b: *gunner-with-x, c: {abilities: [y]}}
      sides: [a, "b,c"]
      tactics: *runs
      order: []
      hp: [0, 20, 20]
    to a charge, before it strikes, by the charged unit only:
      game:
        actions: *charge
        abilities: &stand-and-shoot {x: {effects: [{when: enemy-charged, do: attack}]}}
        rosters: {a: *swordsman, b: *gunner-with-x}
      sides: [a, "b:2"]
      tactics: *runs
      hp_lost: [1, 1]
    a charger that is killed does not strike:
      game: {actions: *charge, abilities: *stand-and-shoot, rosters: {a: {hp: 1, weapons: *sword}, b: *gunner-with-x}}
      tactics: *runs
      hp: [0, 20]
    a plain move is no charge:
      game: {actions: {run: {move: 20}, charge: {move: 1, charge: true, attack: melee}}, abilities: *stand-and-shoot, rosters: {a: *swordsman, b: *gunner-with-x}}
      tactics: *runs
      hp: [20, 20]
    to being targeted, before the attack is rolled:
      game:
        counters: *tally
        attack: {steps: {damage: 5 - target.tally}}
        rules: {x: {effects: [{when: targeted, add: {tally: 2}}]}}
      hp: [20, 17]
    an attack goes on after the one that cut into it:
      game:
        attack: {steps: {damage: attacker.hp_left / 4}}  # b's 5, a's 3, and then b's 4
        abilities: &first-shot {x: {effects: [{when: targeted, do: attack}]}}
        rosters: {b: *gunner-with-x}
      order: [1, 0, 1]
      hp: [11, 17]
    unless its attacker is dead:
      game: {abilities: *first-shot, rosters: {a: {hp: 1, weapons: *gun}, b: *gunner-with-x}}
      hp: [0, 20]
    or has lost its turn:
      game: {rules: {x: {effects: [{when: targeted, if: round = 1, whom: other, do: skip}]}}, scenario: {turns: 2}}
      hp: [20, 19]
    or is out of range:
      game:
        rules: {x: {effects: [{when: targeted, do: flee, amount: 2}]}}
        rosters: {a: {weapons: [{name: Gun, range: 11}]}}
      moves: [[1, 2]]
      hp: [20, 20]
    one sets off no other:
      game: {rules: {x: {effects: [{when: after-attacked, do: attack}]}}, rosters: {b: *gunner}}
      order: [0, 1, 1, 0]
    nor any move:  # a pays for one after b's own attack, and not after b's answer
      game:
        pools: *three
        abilities:
          x: {effects: [{when: after-attacked, do: attack}]}
          y: {effects: [{when: after-attacked, spend: {cp: 1}, do: move, amount: 5}]}
        rosters: {a: {weapons: *gun, abilities: [y]}, b: *gunner-with-x}
      order: [0, 1, 1]
      pools: [{cp: 2}, {cp: 3}]
    nor is its target targeted:
      game: {rules: *first-shot, rosters: {b: *gunner}}
      order: [1, 0, 0, 1]
    but other events follow it:
      game:
        counters: *tally
        rules: {y: {effects: [{when: after-attacked, add: {tally: lost}}]}}
        abilities: *first-shot
        rosters: {b: *gunner-with-x}
      counters: [{tally: 2}, {tally: 1}]
    it gets no strike back:  # a's own attack and b's answer, a's reaction, then b's attack and a's answer
      game:
        engagement: {strike_back: true}
        scenario: *contact
        abilities: {x: {effects: [{when: turn-end, do: attack}]}}
        rosters: {a: *swordsman-with-x, b: *swordsman}
      order: [0, 1, 0, 1, 0]
    a formula can tell one:
      game: {attack: {steps: {damage: 1 + 4 * reacting}}, abilities: *first-shot, rosters: {b: *gunner-with-x}}
      hp: [14, 19]
    with one kind of weapon:  # the gun's 1, and then the better sword's 3
      game:
        stats: *powered
        attack: {steps: {damage: weapon.power}}
        actions: *charge
        abilities: {x: {effects: [{when: enemy-charged, do: attack, with: ranged}]}}
        rosters: {a: *swordsman, b: {abilities: [x], weapons: [{name: Gun, range: 100}, {name: Sword, power: 3}]}}
      tactics: *runs
      hp: [16, 19]
    a kill gives another attack, on a new target, but only one:
      game: {rules: {x: {effects: [{when: kill, do: attack}]}}, rosters: {b: {hp: 1}}}
      sides: [a, "b:3"]
      hp_lost: [0, 2]
    a model strikes its killer as it dies:
      game: {abilities: &last-blow {x: {effects: [{when: death, do: attack}]}}, rosters: {b: &frail {hp: 1, <<: *gunner-with-x}}}
      hp: [19, 0]
    the same, where the killer is named:
      game: {abilities: {x: {effects: [{when: death, whom: other, do: attack}]}}, rosters: {b: *frail}}
      hp: [19, 0]
    events follow that blow:
      game:
        counters: *tally
        rules: {y: {effects: [{when: after-attacked, add: {tally: lost}}]}}
        abilities: *last-blow
        rosters: {b: *frail}
      counters: [{tally: 1}, {}]
    and its weapon's condition holds for it:
      game: {abilities: *last-blow, rosters: {b: {hp: 1, abilities: [x], weapons: [{name: Gun, range: 100, if: distance < 5}]}}}
      hp: [20, 0]
    one death leads to another:
      game:
        abilities: {x: {effects: [{when: death, whom: friends, within: 0.5, do: wound, amount: 1}]}}
        rosters: {b: {hp: 1, abilities: [x]}}
      sides: [a, "b:5"]
      hp: [20, 0, 0, 0, 0, 0]

  moves by effects:
    a push is away from its cause:
      game:
        attack: *by-distance
        abilities: {x: {effects: [{when: after-attack, whom: other, do: push, amount: 2}]}}
        rosters: {a: *gunner-with-x, b: *gunner}
      hp: [8, 10]
    one below 0 pulls:
      game:
        attack: *by-distance
        abilities: {x: {effects: [{when: after-attack, whom: other, do: push, amount: -3}]}}
        rosters: {a: *gunner-with-x, b: *gunner}
      hp: [13, 10]
    a chain of pushes stops at 8:
      game:
        counters: *tally
        rules:
          x:
            effects:
              - {when: after-attack, whom: other, do: push, amount: 0.1}
              - {when: after-move, do: push, amount: 0.1, add: {tally: 1}}
      counters: [{}, {tally: 8}]
    flight is toward the unit's own edge:
      game:
        attack: *by-distance
        abilities: {x: {effects: [{when: round-start, do: flee, amount: 2}]}}
        rosters: {a: *gunner-with-x, b: *has-x}
      hp: [20, 6]
    an extra move goes where its player likes, and sets off no reaction:
      game:
        abilities:
          x: {effects: [{when: turn-start, do: move, amount: 3}]}
          y: {effects: [{when: enemy-moved, do: attack}]}
        actions: {attack: {attack: any, if: x}}
        rosters: {a: {abilities: [x], weapons: [{name: Gun, range: 8}]}, b: {abilities: [y], weapons: *gun}}
        scenario: {turns: 2}
      tactics: *thinks
      hp: [20, 18]
    after-move comes before the enemy's reactions:
      game:
        actions: *run
        rules: {y: {effects: [{when: after-move, do: wound, amount: 20}]}}
        abilities: *overwatch
        rosters: {a: *swordsman, b: *gunner-with-x}
      tactics: *runs
      order: []
      hp: [0, 20]

  revival:
    models come back unhurt, and no more than died:  # 3 of 4 die
      game:
        attack: {steps: {damage: 7}, excess: spills}
        rules: {x: {effects: [{when: round-end, do: revive, amount: 2}]}}
        rosters: {a: {weapons: *gun, models: [{count: 1}]}, b: {hp: 2, models: [{count: 4}]}}
      hp: [20, 5]
    the last to die comes first:
      game:
        attack: {steps: {damage: 5}, excess: spills}
        rules: {x: {effects: [{when: round-end, do: revive, amount: 1}]}}
        rosters: {b: {models: [{count: 3, hp: 1}, {count: 2, hp: 2}]}}
      hp: [20, 4]
    a destroyed unit gets up, and the battle goes on:
      game:
        abilities: {x: {effects: [{when: death, uses: 2, do: revive, amount: 1}]}}
        rosters: {b: *frail}
        scenario: {turns: 5}
      hp: [18, 0]

  armies:
    a test is taken once a side:
      game:
        counters: *tally
        rules: {x: {effects: [{when: army-round-start, whom: army, add: {tally: 1}}]}}
        scenario: {turns: 2}
      sides: ["a:2", b]
      counters: [{tally: 2}, {tally: 2}, {tally: 2}]
    by its leader:
      game:
        counters: *tally
        turn: {leader: hp}
        rules: {x: {effects: [{when: army-round-end, add: {tally: 1}}]}}
        rosters: {c: {hp: 30}}
      sides: ["a,c", b]
      counters: [{}, {tally: 1}, {tally: 1}]
    or by the next, once that one is dead:
      game:
        counters: *tally
        turn: {leader: -hp}
        rules: {x: {effects: [{when: army-round-start, add: {tally: 1}}]}, y: {effects: [{when: round-end, if: hp = 5, do: remove}]}}
        rosters: {c: {hp: 5}}
        scenario: {turns: 3}
      sides: ["a,c", b]
      counters: [{tally: 2}, {tally: 1}, {tally: 3}]
    an ability answers once, though the leader lacks it:
      game:
        counters: *tally
        turn: {leader: hp}
        abilities: {x: {effects: [{when: army-round-start, whom: army, add: {tally: 1}}]}}
        rosters: {c: {hp: 5, abilities: [x]}}
      sides: ["a,c:2", b]
      counters: [{tally: 1}, {tally: 1}, {tally: 1}, {}]
    a rout at half strength:  # as round 3 starts
      game:
        rules: {x: {effects: [{when: army-round-start, if: side.percent_left <= 50, whom: army, do: remove}]}}
        rosters: {b: {hp: 1}}
        scenario: {turns: 5}
      sides: [a, "b:4"]
      order: [0, 0]
      winner: a
    a formula reads each side's models:  # 2 + 3, twice
      game: {attack: {steps: {damage: side.models + target.side.models}}, rosters: {b: {models: [{count: 3}]}}}
      sides: ["a:2", b]
      hp: [20, 20, 50]
    and who has acted:
      game: {attack: {steps: {damage: 1 + 4 * target.acted}}, rosters: {b: *gunner}, scenario: {turns: 2}}
      hp: [10, 18]
    the same, where whole sides take turns:
      game: {attack: {steps: {damage: 1 + 4 * target.acted}}, rosters: {b: *gunner}, scenario: {turns: 2}, turn: {order: sides}}
      hp: [10, 18]
    an effect may reach those around the other unit:
      game: {rules: {x: {effects: [{when: after-attack, whom: enemies, within: 2, around: other, do: wound, amount: 3}]}}}
      sides: [a, "b:2"]
      hp_lost: [0, 7]
    and otherwise reaches those around its own:
      game: {rules: {x: {effects: [{when: after-attack, whom: enemies, within: 2, do: wound, amount: 3}]}}}
      sides: [a, "b:2"]
      hp_lost: [0, 1]

  weapons:
    a blast attacks each unit near the target, with its own roll:
      game: {attack: {steps: {damage: d6}}, rosters: {a: {weapons: [{name: Bomb, range: 100, area: 2}]}}}
      sides: [a, "b:2"]
      dice: [2, 5]
      hp_lost: [0, 7]
    friends too, and the one who fires:
      game: {rosters: {a: {weapons: [{name: Bomb, range: 100, area: 11}]}, c: {}}}
      sides: ["a,c", b]
      hp: [19, 19, 19]
    one in melee spares its user:
      game: {scenario: *contact, rosters: {a: {weapons: [{name: Flail, area: 3}]}, c: {}}}
      sides: ["a,c", b]
      hp: [20, 19, 19]
    it goes on when the target is destroyed:
      game: {rosters: {a: {weapons: [{name: Bomb, range: 100, area: 2}]}, b: {hp: 1}}}
      sides: [a, "b:2"]
      hp: [20, 0, 0]
    each unit in it has its own stats, and its own events:
      game:
        counters: *tally
        attack: {steps: {damage: target.hp_left / 5}}
        rules: {x: {effects: [{when: after-attacked, add: {tally: lost}}]}}
        rosters: {a: {weapons: [{name: Bomb, range: 100, area: 2}]}, c: {hp: 10}}
      sides: [a, "b,c"]
      counters: [{}, {tally: 4}, {tally: 2}]
    one is used only when its condition holds:  # 1, then 4
      game:
        stats: *powered
        attack: {steps: {damage: weapon.power}}
        rosters: {a: {weapons: [{name: Big, range: 100, power: 4, if: target.hp_left < 20}, {name: Gun, range: 100}]}}
        scenario: {turns: 2}
      hp: [20, 15]
    its condition sees a stat as abilities leave it:
      game:
        abilities: {x: {effects: [{add: {control: 1}}]}}
        rosters: {a: {weapons: [{name: Gun, range: 100, if: target.control = 2}]}, b: *has-x}
      hp: [20, 19]
    and is tried before the first blow:
      game:
        attack: {steps: {damage: 3 + (target.hp_left = 0)}}
        rosters: {a: {weapons: [{name: Gun, range: 100}, {name: Pod, range: 100, extra: true, if: target.hp_left = 20}]}}
      hp: [20, 14]
    a heavy one does not fire after a move:
      game:
        actions: {run: {move: 4, most: 1}}
        turn: {actions: 2}
        rosters: {a: {weapons: [{name: Gun, range: 7, if: not moved}]}}
      tactics: *runs
      taken: [run]
    one that is only for striking back:
      game:
        engagement: {strike_back: true}
        scenario: *contact
        rosters: {a: *swordsman, b: {weapons: [{name: Spikes, if: striking_back}]}}
      order: [0, 1]
      hp: [19, 19]
    # Ten bases stand in a circle of radius 2.47. A range of 11.27 reaches half of it, since a model's
    # own base is 1.2 wide.
    only the models in range attack:
      game:
        attack: {steps: {damage: 1}, models: in-range}
        rosters: &ten {a: {hp: 1, weapons: [{name: Gun, range: 11.27}], models: [{count: 10}]}}
      hp: [10, 15]
    unless the game does not say so:
      game: {rosters: *ten}
      hp: [10, 10]

  terrain:  # One patch lies in the middle, and a's centre starts 5.6 from there.
    slow ground:  # 3.6 to its edge, and half of the 4.4 that is left
      game: {terrain: {mud: {count: 1, size: 4, slow: 2}}, actions: {run: {move: 8}}, rosters: {a: *swordsman}}
      tactics: *runs
      moves: [[0, 5.8]]
    a formula says for whom:
      game:
        terrain: {mud: {count: 1, size: 4, slow: "if(hp > 10, 1, 2)"}}
        actions: {run: {move: 8}}
        rosters: {a: *swordsman}
      tactics: *runs
      moves: [[0, 8]]
    it can stop a charge:  # which needs 9, and 4 more for the mud
      game: {terrain: {mud: {count: 1, size: 4, slow: 2}}, actions: *charge, rosters: {a: *swordsman}}
      tactics: *runs
      hp: [20, 20]
    cover, for one who is in it:  # after 3 it is outside, and after 6 inside
      game:
        terrain: {wood: {count: 1, size: 4, cover: true}}
        attack: {steps: {damage: 5 - 4 * cover}}
        actions: {run: {move: 3}}
        rosters: {a: *swordsman, b: *gunner}
        scenario: {turns: 2}
      tactics: *runs
      hp: [14, 20]
    a formula reads where a unit stands, and what its move crossed:  # it ends outside, inside, and beyond
      game:
        terrain: {fire: {count: 1, size: 2}}
        counters: *tally
        actions: {run: {move: 3}}
        rules:
          x:
            effects:
              - {when: after-move, if: crossed_fire, do: wound, amount: 1}
              - {when: round-end, if: in_fire, add: {tally: round}}
        rosters: {a: *swordsman}
        scenario: {turns: 3}
      tactics: *runs
      hp: [18, 20]
      counters: [{tally: 2}, {}]
