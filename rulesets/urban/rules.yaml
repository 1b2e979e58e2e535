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
    text: What does a crit deal?
    answers:
      formula: {text: "The formula's damage, plus one die's maximum past defence."}
      raw-sum: {text: "The plain sum less defence, plus one die's maximum past defence."}
  elven-reroll:
    text: Which dice does elven accuracy keep?
    answers:
      total: {text: The better of two whole rolls.}
      per-die:
        text: The better of two for each die.
        set: {abilities.elven-accuracy.params.keep: per-die}
  elven-move:
    text: How do elves roll when they move and attack?
    answers:
      plain: {text: "Once, with no reroll either way."}
      lower:
        text: The lower of two, like anyone.
        set: {abilities.elven-accuracy.params.steady: false}
  nine-lives:
    text: What costs the cat a life?
    answers:
      attack: {text: Each attack that would kill it.}
      die:
        text: Each die of such an attack. With too few lives left, it dies.
        set: {abilities.nine-lives.params.cost: die}
  engaged:
    text: What may a model in contact with an enemy use?
    answers:
      melee-only: {text: "Melee weapons only, at anyone they reach. It may walk away freely."}
      free: {text: "Any weapon, at enemies that it does not touch."}
  area-roll:
    text: How is an area attack rolled?
    answers:
      shared: {text: Once for all its victims.}
      each: {text: Once for each victim.}
  counter:
    text: What is the full damage of Boris's counter?
    answers:
      roll: {text: A normal roll.}
      max:
        text: The highest roll, with no crit.
        set: {abilities.counter.params.roll: max}
  french-size:
    text: How many models does the French squad have?
    answers:
      5: {text: An officer and four riflemen.}
      4:
        text: An officer and three riflemen.
        set: {rosters.french-infantry.models.1.count: 3}
  line-volley:
    text: Whom does the French volley hit?
    answers:
      front: {text: Each enemy in the strip that no other model screens.}
      nearest:
        text: Only the nearest.
        set: {abilities.line.params.hits: nearest}

assumptions:
  turns: A side acts with all its models, then the other. The sides take turns at going first, battle by battle.
  limit: At the turn limit, the side that has lost the smaller share of its points wins, wounds counted pro rata.
  points: The tiebreak, Iron Man's death and the choice of targets use the price list under test. A squad's price is shared evenly among its models.
  distances: Distances are edge to edge, and bases never overlap. Walls and all models, friends too, block movement. Only walls block sight.
  terrain: Terrain is drawn anew for each battle, parallel to the table's edges, symmetric about the centre and outside the deployment zones.
  barricades: A low barricade hides a model that touches it from the far side, unless the model is large or attacked in its last activation.
  areas: An area is measured from the centre of its target and hits friends too, whatever walls are near. It spares the model whose own blow or landing it is, but not a thrower who aims too close.
  reactions: A reaction needs the model to survive, and sets off no other reaction. Return fire needs sight of the shooter.
  flight: A model aloft sees and is seen over all terrain. An area hits only models at its target's height.
  stacking: Different abilities add up. The same ability from two carriers counts once.
  magic: Stun, the Time Stone and the effects of spells count as magic, so they do nothing to an antimage. A stun or blinding cast at a spell reflector hits the caster too, for a turn.
  special-attacks: Ball lightning and the leap are indirect. The breath of darkness lowers physical defence only, and never below 0. A fire pool's die can crit.
  rolls: A radio's bonus counts toward Small's odd or even. Auras still help a blinded model's roll.
  riders: Getting on or off the tank is a rider's whole turn. A rider is measured, reached and hit from the tank's base.
  sizes: The fire strip is 5 cm wide, a fire pool has a radius of 3 cm, a ricochet jumps 5 cm, and the coaxial gun strays 3 cm. Blinding and the smite have no range limit.

faults:
  crit-example: "Rules 1.5 and 1.6 disagree. By the formula a 4d6 crit deals 21 + 6; the example starts from 24 and ends at 27 + 6. See the reading `crit`."
  price-sum: "Rule 1.3 makes a price the sum of a unit's stats, but does not say how weapons or abilities count."
  field-cannon: The field cannon has HP and defence, but no weapon, speed or price.
  french-size: "The French squad is given five models, and four are listed. See the reading `french-size`."
  nine-lives: "One sentence takes a life from the cat for each die, and its own bracket takes one for each attack. See the reading `nine-lives`."
  no-melee: "The tank, the trebuchet and many gunners have no melee weapon, so one rat in contact silences them, for good if they cannot move. See the reading `engaged`."
  loops: Two cowboys, elementals or Borises answer each other's answers, and no rule stops them.
  leap: Mega Knight's leap is both a weapon (15 cm, indirect) and an ability (10 to 15 cm, over small obstacles only, with knockback).
  snap: The snap must remove exactly half, which an odd count rules out. Only survivors are rerolled, so too many deaths cannot be put right.
  recklessness: Guts's maximum rolls would, to the letter, make his every attack a crit.
  own-area: An area hits everyone, so to the letter Mega Knight's fists and landing hit him too.
  flight: No rule says how a flyer takes off or lands. To the letter, the green dragon always flies and can never bite.
  barricade: Rule 1.8 lets a model shoot over a barricade of up to half its height, and rule 1.9 bars attacks on a model that is 30% hidden. Between the two, it shoots and cannot be shot.
  small: The rat's Small is spelt out for single dice only, and most weapons roll several.
  armour-piercing: Rule 1.7 leaves armour-piercing to each unit's description, and the AT4 has none.
  dearest: Iron Man destroys the most expensive unit, but the models of a squad have no price of their own.
  missing-sizes: No size is given for the fire strip's width, the fire pool, the ricochet's jump, the coaxial gun's spread, or the range of blinding and the smite. Most units have no size class.
  unused: Rule 1.8 names Somali shooting, which no unit has. Guts's Brand works on demons and undead, and no unit is either.
  unarmed: The US (WW2) and Wehrmacht commanders have no weapon.
  no-table: Nothing says how large the table or an army is, how to deploy, or how a battle ends.
