# From the words of Army Forge to those of this starter system. docs/import.md explains the keys.
games: [Grimdark Future, Age of Fantasy, Army Forge]
differ: [Firefight, Skirmish, Regiments, Army Forge GF, Army Forge AOF]
columns: {Defense: defence}

# A book's own rule may share a name with an ability and mean something else, so these are listed.
same: [Agile, Aircraft, Ambush, Artillery, Bane, Blast, Crack, Crush, Deadly, Evasive, Fast, Fear, Fearless, Flying,
  Fortified, Furious, Ignores Regeneration, Immobile, Impact, Infiltrate, Mend, Mobile Artillery, No Retreat,
  Piercing Assault, Piercing Spotter, Piercing Tag, Piercing Target, Precise, Precision Tag, Quick Shot, Rapid Advance,
  Rapid Charge, Rapid Rush, Ravage, Regeneration, Relentless, Reliable, Rending, Resistance, Retaliate, Rupture, Scout,
  Self-Destruct, Self-Repair, Shielded, Shred, Slayer, Slow, Smash, Stealth, Steadfast, Strider, Surge, Swift, Takedown,
  Tear, Thrust, Unpredictable, Unstoppable, Unwieldy]

rules:
  Hero: {tags: [hero], slot: heroes}
  Unique: {limit: 1}
  Transport: {carries: $x}
  Limited: {uses: 1}
  Indirect: {indirect: true, abilities: [lobbed]}
  Counter: {model: [counter]}
  Caster: {abilities: [caster($x)], casts: true}
  Caster Group: {abilities: [caster-group], casts: true}
  AP: {abilities: [piercing($x)]}
  Defense: {abilities: [shielded($x)]}
  Destructive: {abilities: [crack(4)]}
  Lance: {abilities: [piercing-assault(2)]}
  Sniper: {abilities: [reliable, takedown]}
  Good Shot: {abilities: [marksman(4)]}
  Bad Shot: {abilities: [marksman(5)]}
  Increased Shooting Range: {abilities: [long-range]}
  Breath Attack: {abilities: [breath]}
  Teleport: {abilities: [quick(6)]}
  Musician: {abilities: [quick(1)]}
  Courage: {abilities: [courage]}
  Versatile Attack: {abilities: [versatile]}
  Piercing Growth: {abilities: [growing]}
  Predator: {abilities: [predator]}
  Hit & Run: {abilities: [hit-and-run]}
  Ranged Shrouding: {abilities: [shrouded]}
  Surprise Piercing Shot: {abilities: [ambush, surprise-shot]}
  Poison: Bane
  Sergeant: Surge
  Banner: Courage
  Precision: Precise
  Evasion: Evasive
  Unwieldy in Melee: Unwieldy
  Precision Debuff: -1 to hit rolls when attacking Debuff
  Morale Debuff: -1 to morale test rolls Debuff

  # Each faction's own rule, and the id of the general rule that other factions' books rename.
  Battleborn: Steadfast
  j93FkLXMCk8v: Steadfast
  Hive Bond: Courage
  Hive Bond Boost: Courage
  sboUNnEXK9B8: Courage
  Highborn: {abilities: [quick]}
  Highborn Boost: Highborn
  lJx5NP1KA3KU: Highborn
  Bestial: {abilities: [cruel]}
  Bestial Boost: {abilities: [very-cruel]}
  Lqk7bzR6k3xe: Bestial
  Guardian: {abilities: [guarded]}
  Guardian Boost: {abilities: [well-guarded]}
  swmJMClW7ilS: Guardian
  Self-Repair Boost: {abilities: [quick-repair]}
  AlIZbh-afBYi: Self-Repair

  # What spells give.
  +1 to hit rolls: Precise
  -1 to hit rolls: {abilities: [imprecise]}
  -1 to hit rolls when attacking: -1 to hit rolls
  +1 to defense rolls: Shielded
  +1 to morale test rolls: Courage
  -1 to morale test rolls: {abilities: [dismay]}
  AP(+1): {abilities: [piercing]}

# A name that is another's with a word added. The first pattern that gives a known rule is used.
forms:
  (.+) Aura: aura
  (.+) Buff: buff
  (.+) Debuff: debuff
  (.+) Mark: mark
  (.+) in melee: melee
  (.+) Fighter: melee
  Melee (.+): melee
  (.+) when shooting: shooting
  (.+) Shooting: shooting
  (.+) Shooter: shooting
  (.+) when attacking: same

# A spell of $x hits. Each of its rules puts its own formulas in place of some of these.
spell_steps:
  cast: d6 >= 4
  die: repeat(if(cast, $x, 0))
  hit: repeat(1)
  ap: 0
  more_ap: 0
  block_roll: d6
  blocked: block_roll = 6 or (block_roll > 1 and block_roll >= other.defence + max(ap + more_ap - other.fortified, 0))
  wounds: 1
  heals: other.regeneration
  ward_on: if(other.resistance, 2, heals, 5, other.self_repair, 6, 7)
  damage: if(blocked, 0, count((wounds)d6 < ward_on))
spell_rules:
  AP: {ap: $x}
  Blast: {hit: "repeat(min($x, other.models))"}
  Deadly: {wounds: $x}
  Surge: {hit: repeat(1 + (d6 = 6))}
  Rupture: {hit: repeat(1 + (d6 = 6)), heals: 0}
  Crack: {more_ap: 2 * (d6 = 6)}
  Destructive: {more_ap: 4 * (d6 = 6)}
  Rending: {more_ap: 4 * (d6 = 6), heals: 0}
  Tear: {more_ap: 4 * (other.hp >= 3 and other.hp <= 9)}
  Shred: {wounds: 1 + (block_roll = 1)}
  Bane: {block_roll: d6ro=6, heals: 0}
  Poison: {block_roll: d6ro=6, heals: 0}
  Unstoppable: {heals: 0}
  Smash: {hit: "repeat(if(other.defence >= 5, min(3, other.models), 1))", heals: 0}

with:
  tags: [hero]
  terrain:
    rough: {name: {en: rough ground, ru: трудная местность}, count: 4, size: [6, 9], slow: "if(strider or flying, 1, 2)"}
  transport: {seats: "if(hero, hp <= 6, hp = 1, 1, hp <= 3, 3, 0)"}
  scenario: {budget: 2000, most_copies: 3, slots: {heroes: [0, 1 per 375]}}
  assumptions:
    imported:
      en: A spell for several units is cast on each in turn, for its share of the cost, and one for a model hits its unit.
        Nobody spends tokens to help or hinder a spell. What is given "once" lasts until the unit's next attack or turn.
        Units are not combined.
      ru: Заклинание на несколько отрядов творится на каждый по очереди за свою долю цены, а заклинание на модель бьёт по её отряду.
        Жетоны не тратятся на помощь заклинанию или помеху ему. Данное «один раз» действует до следующей атаки или хода отряда.
        Отряды не объединяются.
