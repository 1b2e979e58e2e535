format: 1
game: urban
abilities:
  venom:
    name: {en: Venom, ru: Яд}
    params: {dose: 2}
    effects:
      - {when: hit, do: wound, amount: $dose, whom: other}
scenario: {turns: 12, budget: 250}
name: {en: Border war, ru: Пограничная война}
anchor: pikemen
readings: {crit: raw-sum}
rosters:
  pikemen:
    name: {en: Pikemen, ru: Пикинёры}
    points: 90
    limit: 3
    hp: 11
    speed: 13.5
    options: {standard: speed}
    models:
      - name: {en: Pikeman, ru: Пикинёр}
        count: 3
        defence: 4
        weapons:
          - {name: {en: Pike, ru: Пика}, damage: 1d12, melee: true, range: 5}
      - name: {en: Hedge wizard, ru: Знахарь}
        magic_defence: 2
        abilities: [nine-lives(2), standard]
        weapons:
          - {name: Spark, damage: 2d6, type: magic, range: 25, area: 3, uses: 2}
          - {name: Arc, damage: 1d8, range: 20, chain: {jumps: 2, within: 5}}
  змея:
    name: Змея
    points: 12.5
    hp: 4
    speed: 9
    tags: [small]
    abilities: [venom(3), {name: Bribery, text: Buys one enemy., modelled: false}]
    weapons:
      - {name: "=Fangs", damage: 1d4, melee: true}
  scout:
    hp: 5
    speed: 20
    weapons:
      - {name: Bow, damage: 1d8, range: 40, min_range: 2.5}
