# yaml-language-server: $schema=./ruleset.schema.json
# Your ruleset. After each edit, check it with: analyzer rosters ruleset.yaml
# Indent with spaces. Anything after a # is a comment. Lengths are in inches.
format: 1
game: custom
extends: hit-wound-save  # Remove this line to play with your own rosters alone.

rosters:
  my-unit:  # The id that commands know it by. Copy this block for each new roster.
    name: My unit                 # As the report shows it.
    faction: horde                # A drawn army has one.
    points: 150                   # The printed price. It may be left out.
    move: 6
    toughness: 5
    save: 4+
    hp: 2                         # Hit points.
    leadership: 7+
    control: 1
    abilities: [ward(6)]          # By id or name, with any numbers in brackets.
    models:                       # What it is made of.
      - {count: 6}
    weapons:                      # What it fights with.
      - {name: Great chopper, attacks: 3, skill: 3+, strength: 7, ap: 1, damage: 2}

  # An inherited roster can be changed, or removed:
  # wardens: {points: 75}
  # sun-barge: null

# The table, and the rules that can be read two ways:
# scenario: {turns: 5, budget: 1000}

# The abilities that it can have:
#   lethal-hits, sustained-hits, reroll-ones, torrent, rapid-fire, invulnerable, ward

# The upgrades that it can have:
#   relic-plate, war-paint
