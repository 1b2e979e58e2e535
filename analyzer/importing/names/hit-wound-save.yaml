# From the words of list builders to those of this starter system. docs/import.md explains the keys.
games: ["Warhammer 40,000"]
columns: {}
rules: {}
