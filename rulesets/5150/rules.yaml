format: 1
game: 5150
name: 5150
credit: >-
  5150 and the Chain Reaction system are by Two Hour Wargames. The base rules here are partly
  assumed, and the squads are examples, not the publisher's.

# The supplement's eight rules. Lengths are inches. A list of results is for 0, 1 and 2 passes.
tables:
  fast_move:
    base: 12               # plus Rep, plus one die, less another
    fast_past: 8
  flashbang:
    results: [out, stunned, unaffected]
  throw:
    dice: 2
    rolled_dice: 3         # rolled along the floor, or dropped
    directions: [short, short, long, long, left, right]   # by the face of a die
    distances: [1, 1, 2, 2, 3, 3]
  confined:                # blast size: its reach at widths 1, 2, 3…; in wider spaces, a circle
    3: [5, 4]
    5: [12, 6, 4, 3]
    10: [50, 25, 18, 12, 10, 9, 8, 7, 6]
  delay:
    longest_timer: 5
  backblast:
    length: 3
  melee:
    base_dice: 3
    passes_on: 3
    mounted: 1
    outnumbered: -1
    prone: -2
    decisive: 2            # more passes than the other
    killing: 3
    killing_impact: 1
    retreat: 12            # less a die
  wounded:
    dice: 2
    equipment_dice: 1
    results: [dead, out, unaffected]
    rep_loss: 1

# The supplement has no base rules. These come from reference sheets, reviews and players'
# reports, not from the rulebook; correct them if you own it.
base:
  move: 8                  # assumed
  group: 4                 # assumed
  contact: 1.5             # assumed: between the centres of two figures
  swath: 3                 # assumed: how far from its first target a burst may spread
  snap: -1                 # the change to Rep of a snap shot
  in_sight:                # from a 2007 sheet
    in_cover: [nothing, fire, fire]
    in_open: [nothing, snap, fire]
  received_fire:           # from a 2007 sheet
    plain: [run, snap, fire]
    flanked: [run, run, fire]
    outgunned: [run, duck, duck]
    while_charging: false  # assumed: whether a charging figure takes the test
  to_hit:                  # from a later edition: the lowest Rep + d6 that hits each kind of target
    plain: 8
    prone: 9
    fast: 9
    charging: 9
    second: 9
    third: 10
    cover: 10
    empty_on_ones: 2
  damage:                  # from a later edition
    dead_on: 1
    recovery: [dead, out, stunned]
  unarmed: fists           # assumed: what a figure with no melee weapon fights with

# Assumed. `step` comes off a weapon's Impact, and below 0 it has no effect.
armour:
  soft: {step: 0}
  hard: {step: 1}
  exo: {step: 2}
  battle: {step: 3, goggles: true}

# `impact` is against soft armour; `against: {exo: 2, battle: NE}` overrides the steps.
weapons:
  pistol: {name: {en: Pistol, ru: Пистолет}, range: 12, dice: 2, impact: 1, assumed: true}
  smg: {name: {en: SMG, ru: Пистолет-пулемёт}, range: 24, dice: 3, impact: 1, assumed: true}
  rifle: {name: {en: Rifle, ru: Винтовка}, range: 48, dice: 1, impact: 3}
  assault-rifle:
    {name: {en: Assault rifle, ru: Автомат}, range: 48, dice: 3, impact: 3, assumed: true}
  machine-gun: {name: {en: Machine gun, ru: Пулемёт}, range: 48, dice: 4, impact: 3, assumed: true}
  rocket-launcher:
    name: {en: Rocket launcher, ru: Гранатомёт}
    range: 48
    size: 5
    impact: 5
    backblast: true
    assumed: true
  grenade:
    name: {en: Grenade, ru: Граната}
    kind: thrown
    range: 6
    size: 5
    impact: 2
    uses: 2
    assumed: true
  flashbang:
    name: {en: Flashbang, ru: Светошумовая граната}
    kind: thrown
    range: 6
    radius: 6
    flash: true
    uses: 1
    points: 10
  axe: {name: {en: Axe, ru: Топор}, kind: melee, impact: 4}
  fists: {name: {en: Fists, ru: Кулаки}, kind: melee, impact: 0, assumed: true}

# The plain squad that each measured worth is a change to.
probe: {count: 4, rep: 4, armour: soft, gun: rifle}

# All assumed.
default_scenario: ruins
scenario:
  width: 36
  depth: 36
  zone: 5                  # how far from its own edge a side deploys
  spacing: 1
  distance: null           # if set, the two sides start this far apart
  map: null                # a shipped map or a file: the battle is fought indoors, on that plan
  walls: 8
  wall_length: [5, 10]
  wall_thickness: 2
  barricades: 8
  barricade_length: [3, 5]
  turns: 30                # activation rolls
  draw_margin: 0.05        # at the turn limit, losses this close are a draw
  budget: 300
  unspent: 0.1
  fewest_squads: 2         # in a drawn army
  most_squads: 4
scenarios:
  ruins: {}
  open: {walls: 0, barricades: 0}
  dense: {walls: 14, barricades: 12}
  indoors: {map: station, walls: 0, barricades: 0}
  duel: {walls: 0, barricades: 0, distance: 12}

# Rules that can be read two ways. The first answer stands unless `readings` picks another.
questions:
  blast-size:
    text: What does a blast's size measure?
    answers:
      diameter: {text: Its diameter. Only then does every confined blast outreach an open one.}
      radius: {text: "Its radius, as the text calls it."}
  blast-origin:
    text: How far does a confined blast go from the charge?
    answers:
      each-way: {text: The table's length in every direction.}
      split: {text: "The table's length, shared among the directions."}
  night-vision:
    text: What is a flashbang's double effect on night vision?
    answers:
      twice: {text: "Two tests, of which the worse stands."}
      step: {text: "One test, with its result a step worse."}
  damage:
    text: What does a damage roll above the weapon's Impact do?
    answers:
      recovery: {text: "The victim tests Rep, and is stunned, out or dead (a later edition)."}
      knockdown: {text: It only knocks the victim down (assumed).}

assumptions:
  sources: The supplement has no base rules. Activation, shooting and damage follow a later edition, and the two reaction tests a 2007 reference sheet. None was checked against the rulebook.
  squads: The squads are examples made up for this tool. The only known price is the flashbang's 10 points, so prices are on a scale of their own, on which the middle squad costs 100.
  order: "Assumed: the higher activation die acts first, and on doubles nobody acts. A group is a chain of figures within 4 inches, led by its best Rep. A move is 8 inches."
  stunned: "Assumed: a stunned figure neither acts nor reacts until it has spent an activation, but it fights on in a melee."
  armour: "Assumed: each class of armour above soft takes 1 from Impact, and below 0 a weapon has no effect. So fists cannot wound through hard armour."
  weapons: "Assumed: every weapon's figures but those of the rifle, the axe and the flashbang, and how many grenades a figure carries. A rocket rolls one die to hit, bursts on its target, and does nothing on a miss. Reloading takes the place of an attack."
  outgunned: "Assumed: a figure is outgunned if the shooter rolls more dice or it cannot shoot back, and flanked if the shot comes from behind its front 180 degrees. If it is both, it counts as outgunned."
  reactions: "Assumed: a figure tests In Sight at most once in a side's segment, for a foe that appears in front of it, and again whenever it is charged. A charging figure takes no Received Fire test. One that runs away is out of the battle, and one that ducks back is out of sight until it next acts. One that gets down does no more in that activation. A figure holds a reaction that would cost its own side more than the enemy."
  sight: "Assumed: lengths run between centres. Only walls block sight, and nobody shoots into a melee. A figure is in cover behind a barricade that it touches, or when a wall hides a quarter of it."
  end: "Assumed: the table is 36 inches square. A side loses when none of its figures can fight. After 30 activation rolls, the side that has lost the smaller share of its points wins. Drawn armies are two to four squads."
  spread: A space is as wide as the largest square that fits in it. A confined blast moves an inch at a time, diagonals included, and is shared out wherever its front parts. A figure is hit if its centre is.
  throws: "Assumed: a figure cannot throw after a fast move, and readies a grenade in place of an attack. A blast spares those who are already out of the fight, and forces no Received Fire test."
  fuses: Doubles give neither side a segment, so they burn no fuse. A grenade counts as rolled when it goes indoors into a wider space than the thrower's.
  melee: A melee is fought whenever either side in it is activated, and is always one figure against up to six. When another joins, the dice are worked out anew, less those already lost. A figure's score counts its Impact against the armour of its first opponent, and no effect counts as 0.
  checks: "Assumed: equipment helps if the checker or the casualty has it, and the check takes the checker's whole activation."
  flashed: A flashbang's victims recover after the battle, so nobody checks them, and until then they count as lost.

faults:
  blast-size: "The confined-blast table is headed 'radius', but read so, a size 5 blast goes less far in a space 3 or 4 inches wide than in the open. See the reading `blast-size`."
  t-junction: "The example of a T needs a wave 10 inches long in a corridor 1 inch wide, and the table has only 5, 12 and 50."
  flashbang-row: A flashbang follows the rules of grenades, but the confined-blast table has no row for its size.
  night-vision: "The double effect on night vision is not spelt out. See the reading `night-vision`."
  narrowing: Nothing says what a wave does in a narrower space, at a dead end, or where it meets itself.
  several: Being outnumbered has a modifier, but nothing says how several figures roll against one.
  medic: The medic's die works like a leader's die, which the supplement does not explain.
