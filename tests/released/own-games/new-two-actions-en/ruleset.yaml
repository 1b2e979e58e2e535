# yaml-language-server: $schema=./ruleset.schema.json
# Your ruleset. After each edit, check it with: analyzer rosters ruleset.yaml
# Indent with spaces. Anything after a # is a comment. Lengths are in inches.
format: 1
game: custom
extends: two-actions  # Remove this line to play with your own rosters alone.

rosters:
  my-unit:  # The id that commands know it by. Copy this block for each new roster.
    name: My unit                 # As the report shows it.
    faction: north                # A drawn army has one.
    points: 65                    # The printed price. It may be left out.
    move: 4
    toughness: 3
    hp: 8                         # Hit points.
    upgrades: [shield]            # Those that it may buy.
    weapons:                      # What it fights with.
      - {name: Spear, range: 2, attacks: 2, strength: 3, damage: 1, crit_damage: 4}

  # An inherited roster can be changed, or removed:
  # levy: {points: 75}
  # fire-drake: null

# The table, and the rules that can be read two ways:
# scenario: {turns: 4, budget: 1000}

# The upgrades that it can have:
#   shield, whetstone
