# yaml-language-server: $schema=./ruleset.schema.json
# Your ruleset. After each edit, check it with: analyzer rosters ruleset.yaml
# Indent with spaces. Anything after a # is a comment. Lengths are in inches.
format: 1
game: custom
extends: quality-defence  # Remove this line to play with your own rosters alone.

rosters:
  my-unit:  # The id that commands know it by. Copy this block for each new roster.
    name: My unit                 # As the report shows it.
    faction: swarm                # A drawn army has one.
    points: 160                   # The printed price. It may be left out.
    quality: 4+                   # 2 to 6; lower is better.
    defence: 4+                   # Taken off physical damage.
    hp: 3                         # Hit points.
    abilities: [ambush]           # By id or name, with any numbers in brackets.
    models:                       # What it is made of.
      - {count: 3}
    weapons:                      # What it fights with.
      - {name: Jaws, attacks: 3, ap: 1}

  # An inherited roster can be changed, or removed:
  # conscripts: {points: 75}
  # strider: null

# The table, and the rules that can be read two ways:
# scenario: {turns: 4, budget: 1000}

# The abilities that it can have:
#   rending, blast, deadly, reliable, regeneration, furious, stealth, fast, slow, fearless, impact,
#   trample, ambush, scout

# The upgrades that it can have:
#   flak-vests, camouflage
