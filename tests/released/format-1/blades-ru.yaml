format: 1
game: blades
scenario: {budget: 150}
rosters:
  chief: {name: {en: Chief, ru: Вождь}, quality: 3, combat: 3, abilities: [leader]}
  лучник: {name: Лучник, quality: 4, combat: 2, abilities: [shooter-long]}
  wyrm:
    name: {en: Wyrm, ru: Змей}
    quality: 3
    combat: 4
    points: 70
    unmodelled: [Petrifying gaze]
  band: {name: {en: The band, ru: Ватага}, models: {chief: 1, лучник: 3}}
