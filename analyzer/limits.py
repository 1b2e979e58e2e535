"""Sizes past which input is refused. They also set the sizes of the kernels' fixed arrays."""

# Files.
FILE_BYTES = 5_000_000
NESTING = 32  # levels of lists and mappings, or of brackets in a formula
VALUES = 1_000_000  # in one file, with its aliases expanded
ENTRIES = 10_000  # in one list or mapping
UNPACKED_BYTES = 100_000_000  # of a workbook
SHEETS = 50
CELLS = 1_000_000  # in a workbook
ROWS = 50_000
COLUMNS = 200

# Rulesets and battles.
ROSTERS = 5000
ROSTERS_A_GRID = 500  # in a table of win rates, where each fights every other
MODELS_A_SIDE = 200
WEAPONS_A_MODEL = 16
ABILITIES_A_MODEL = 32
EFFECTS_AN_ABILITY = 8
EVENTS_A_LOG = 200_000
TERRAIN_PIECES = 200

# Dice and formulas.
DICE_A_ROLL = 200
DICE_WITH_EXPLOSIONS = 5000
FACES_A_DIE = 1000
EXPRESSIONS = 12  # rolls that one command compares
FORMULA_LENGTH = 2000  # characters
FORMULA_DEPTH = 64  # levels of operations inside operations
FORMULA_VALUE = 1_000_000_000  # the size of any number or result, positive or negative
OUTCOMES = 2_000_000  # from a roll's lowest result to its highest

# A game whose rules are in its file.
STATS = 40  # of a model, or of a weapon
STEPS = 100  # of an attack or an ability
REPEATS = 4  # levels of repeated steps inside one another
BLOWS = 4000  # blows and other results from one model's attack with one weapon
COUNTERS = 40  # the kernel keeps sets of them as bits, so there is room for 63
POOLS = 6  # of points that a side can spend
TERRAIN_KINDS = 6
ACTIONS = 16  # on the common menu, or of one ability
ACTIONS_A_ROSTER = 32  # with those that its abilities give
PAYMENTS_A_ROSTER = 24  # actions and effects with uses, a cost or a choice
CHAIN_OF_EFFECTS = 8  # pushes, flights and revivals, each caused by the last
ACTIONS_A_TURN = 12
PHASES = 8
MARKERS = 12

# List builders' files.
IMPORT_BYTES = 50_000_000  # a file, and a zip unpacked
IMPORT_ELEMENTS = 2_000_000  # tags of XML, or objects of JSON, in one file
IMPORT_NESTING = 40  # levels of entries inside entries, with links followed
IMPORT_MODELS = 1000  # in one unit; also the copies of any one thing in it
IMPORT_ENTRIES = 5000  # that one unit's links lead to
IMPORT_STEPS = 300_000  # of work on one unit of a catalogue, with its options
IMPORT_OPTIONS = 60  # of one unit of a catalogue
