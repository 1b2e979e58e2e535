# yaml-language-server: $schema=./new-urban-en.schema.json
# Your ruleset. After each edit, check it with: analyzer rosters new-urban-en.yaml
# Indent with spaces. Anything after a # is a comment. Lengths are in cm.
format: 1
game: urban
extends: urban  # Remove this line to play with your own rosters alone.

rosters:
  my-unit:  # The id that commands know it by. Copy this block for each new roster.
    name: My unit                 # As the report shows it.
    points: 35                    # The printed price. It may be left out.
    hp: 8                         # Hit points.
    defence: 0                    # Taken off physical damage.
    speed: 15                     # How far it moves in a turn.
    abilities: [return-fire]      # By id or name, with any numbers in brackets.
    weapons:                      # What it fights with.
      - {name: Henry rifle, damage: 2d6, range: 35}
      - {name: Colt Peacemaker, damage: 1d8, melee: true, range: 15}

  # An inherited roster can be changed, or removed:
  # elves: {points: 75}
  # thanos: null

# The table, and the rules that can be read two ways:
# scenario: {turns: 20, budget: 1000}
# readings: {crit: formula, elven-reroll: total}

# The abilities that it can have:
#   elven-accuracy, hundred-slayer, feline-grace, recklessness, brand, standard, radio, field-radio,
#   binoculars, nine-lives, small, antimage, magic-ward, incorporeal, levitation, energy-shield,
#   relentless, return-fire, counter, reflect-projectiles, reflect-spells, last-shot, young-fury,
#   regeneration, i-am-iron-man, stun, blinding, healing-touch, devour, snap, time-stone,
#   breath-of-darkness, fire-pass, smite, blood-shot, fire-pot, shield-throw, charged-shot, drop,
#   crushing-leap, uppercut, line, somali-shooting, ground-only, anti-air-shot, flight,
#   wall-climber, seep, siege-engine, tank-riders, vehicle, large, construct, crawler
