"""Sizes past which input is refused. The kernels' fixed arrays are cut to these."""

FILE_BYTES = 5_000_000
NESTING = 32
VALUES = 1_000_000  # in one file, with its aliases expanded
ENTRIES = 10_000  # in one list or mapping
UNPACKED_BYTES = 100_000_000  # of a workbook
SHEETS = 50
CELLS = 1_000_000  # in a workbook
ROWS = 50_000
COLUMNS = 200
ROSTERS = 5000
ROSTERS_A_GRID = 500  # that each fight every other
MODELS_A_SIDE = 200
WEAPONS_A_MODEL = 16
ABILITIES_A_MODEL = 32
EFFECTS_AN_ABILITY = 8
EVENTS_A_LOG = 200_000
TERRAIN_PIECES = 200
DICE_A_ROLL = 200
DICE_WITH_EXPLOSIONS = 5000
FACES_A_DIE = 1000
EXPRESSIONS = 12  # that are compared at once
FORMULA_LENGTH = 2000
FORMULA_DEPTH = 64  # of operations inside operations
FORMULA_VALUE = 1_000_000_000
OUTCOMES = 2_000_000  # from a roll's lowest result to its highest

# Of a game whose rules are in its file.
STATS = 40  # of a model, or of a weapon
STEPS = 100  # of an attack or an ability
REPEATS = 4  # inside one another
BLOWS = 4000  # and other results, from one model's attack with one weapon
COUNTERS = 12
ACTIONS = 16  # on the menu
ACTIONS_A_TURN = 12
PHASES = 8
MARKERS = 12
