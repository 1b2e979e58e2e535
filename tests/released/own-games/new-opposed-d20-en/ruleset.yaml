# yaml-language-server: $schema=./ruleset.schema.json
# Your ruleset. After each edit, check it with: analyzer rosters ruleset.yaml
# Indent with spaces. Anything after a # is a comment. Lengths are in inches.
format: 1
game: custom
extends: opposed-d20  # Remove this line to play with your own rosters alone.

rosters:
  my-unit:  # The id that commands know it by. Copy this block for each new roster.
    name: My unit                 # As the report shows it.
    faction: guild                # A drawn army has one.
    points: 35                    # The printed price. It may be left out.
    move: 6
    fight: 1
    shoot: 0
    armour: 10                    # Its class of armour.
    hp: 10                        # Hit points.
    upgrades: [mail]              # Those that it may buy.
    weapons:                      # What it fights with.
      - {name: Cudgel, damage: 0}

  # An inherited roster can be changed, or removed:
  # porter: {points: 75}
  # bone-colossus: null

# The table, and the rules that can be read two ways:
# scenario: {turns: 8, budget: 500}

# The upgrades that it can have:
#   mail
