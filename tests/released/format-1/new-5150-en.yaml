# yaml-language-server: $schema=./new-5150-en.schema.json
# Your ruleset. After each edit, check it with: analyzer rosters new-5150-en.yaml
# Indent with spaces. Anything after a # is a comment. Lengths are in inches.
format: 1
game: 5150
extends: "5150"  # Remove this line to play with your own rosters alone.

rosters:
  my-unit:  # The id that commands know it by. Copy this block for each new roster.
    name: My unit                 # As the report shows it.
    rep: 4                        # Reputation.
    armour: hard                  # Its class of armour.
    weapons: [rifle, grenade]     # What it fights with.
    models:                       # What it is made of.
      - {name: Blaster, count: 2, remote: true}
      - {name: Sapper, count: 2, timer: true}

  # An inherited roster can be changed, or removed:
  # militia: {points: 75}
  # raiders: null

# The table, and the rules that can be read two ways:
# scenario: {turns: 30, budget: 300}
# readings: {blast-size: diameter, blast-origin: each-way}

# The armour that it can have:
#   soft, hard, exo, battle

# The weapons that it can have:
#   pistol, smg, rifle, assault-rifle, machine-gun, rocket-launcher, grenade, flashbang, axe, fists
