# yaml-language-server: $schema=./new-blades-en.schema.json
# Your ruleset. After each edit, check it with: analyzer rosters new-blades-en.yaml
# Indent with spaces. Anything after a # is a comment. Lengths are in cm.
format: 1
game: blades
extends: blades  # Remove this line to play with your own rosters alone.

rosters:
  my-unit:  # The id that commands know it by. Copy this block for each new roster.
    name: My unit                 # As the report shows it.
    quality: 4                    # 2 to 6; lower is better.
    combat: 4                     # 0 to 6.
    kind: humanoid
    abilities: [savage]           # By id or name, with any numbers in brackets.

  # An inherited roster can be changed, or removed:
  # captain: {points: 75}
  # wizards-retinue: null

# The table, and the rules that can be read two ways:
# scenario: {turns: 40, budget: 300}
# readings: {flight: nearest, wrath: any-die}

# The abilities that it can have:
#   sixth-sense, hazard-protection, evil, swarm, traps, fire-breath-potion, poison-potion,
#   might-potion, phobia, insanity, mutant, immortal, leader, magic-user, tough, terror, long-move,
#   short-move, shooter-short, shooter-medium, shooter-long, stealth, poison, big, heavy-armor,
#   savage, fearless, artificial, undead, animal
