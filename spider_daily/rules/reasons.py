"""Why the rules refuse an action, or cannot read what they are given."""

from spider_daily.messages import Reason

# Moves.
SAME_COLUMN = Reason("same_column", "Choose another column: the cards are already there.")
COLUMN_IS_EMPTY = Reason("column_is_empty", "Column %(column)s is empty.")
TOO_FEW_CARDS = Reason(
    "too_few_cards",
    "Column %(column)s has only %(count)s face-up card.",
    "Column %(column)s has only %(count)s face-up cards.",
)
DIFFERENT_SUITS = Reason(
    "different_suits",
    "The %(upper_card)s and %(lower_card)s are different suits, so they cannot move together.",
)
NOT_IN_SEQUENCE = Reason(
    "not_in_sequence",
    "The %(upper_card)s and %(lower_card)s are not in sequence, so they cannot move together.",
)
KING_ON_CARD = Reason(
    "king_on_card", "The %(card)s cannot go on the %(onto_card)s: a king goes only to an empty column."
)
CARD_ON_ACE = Reason("card_on_ace", "The %(card)s cannot go on the %(onto_card)s: nothing goes on an ace.")
NEEDS_NUMBER = Reason(
    "needs_number", "The %(card)s cannot go on the %(onto_card)s: it needs any %(rank)s, or an empty column."
)
NEEDS_JACK = Reason(
    "needs_jack", "The %(card)s cannot go on the %(onto_card)s: it needs any jack, or an empty column."
)
NEEDS_QUEEN = Reason(
    "needs_queen", "The %(card)s cannot go on the %(onto_card)s: it needs any queen, or an empty column."
)
NEEDS_KING = Reason(
    "needs_king", "The %(card)s cannot go on the %(onto_card)s: it needs any king, or an empty column."
)

# Deals, undo and redo.
STOCK_EMPTY = Reason("stock_empty", "The stock is empty: all five rows have been dealt.")
FILL_COLUMNS = Reason(
    "fill_columns", "Fill column %(columns)s before dealing.", "Fill columns %(columns)s before dealing."
)
DEAD_END = Reason(
    "dead_end",
    "A deal needs a card in each of the ten columns, and the table has only %(count)s. "
    "This is a dead end: only undo helps.",
)
DEAD_END_WITHOUT_UNDO = Reason(
    "dead_end_without_undo",
    "A deal needs a card in each of the ten columns, and the table has only %(count)s. "
    "This is a dead end: the game can only be resigned.",
)
NOTHING_TO_UNDO = Reason("nothing_to_undo", "There is nothing to undo.")
NOTHING_TO_REDO = Reason("nothing_to_redo", "There is nothing to redo.")
UNDO_NOT_ALLOWED = Reason("undo_not_allowed", "This game is played without undo.")
GAME_WON = Reason("game_won", "This game is won, so there is nothing left to play.")
ACTION_REFUSED = Reason("action_refused", "Action %(number)s (%(action)s) cannot be played. %(cause)s")

# Cards, actions and seeds.
NOT_A_CARD = Reason(
    "not_a_card", "%(given)s is not a card: write a rank (A, 2 to 10, J, Q, K), then a suit (S, H, D, C)"
)
NOT_AN_ACTION = Reason(
    "not_an_action",
    "%(given)s is not an action: write FROM>TO:COUNT with columns 0 to 9, deal, undo or redo",
)
NUMBERS_FOR_A_MOVE = Reason("numbers_for_a_move", "three numbers are not an action: write Move(%(given)s)")
NOT_A_PLAY = Reason("not_a_play", "%(given)s is not a move or a deal")
SEED_NUMBER = Reason("seed_number", "a numeric seed must not be negative, and has at most %(most)s digits")
SEED_LENGTH = Reason("seed_length", "a seed has 1 to %(most)s characters")
SEED_CHARACTERS = Reason("seed_characters", "a seed cannot hold control characters or lone surrogates")
PYSOL_NUMBER = Reason(
    "pysol_number", "after %(prefix)s comes a game number: 1 to 20 digits, with no leading zero"
)

# Layouts.
COLUMN_COUNT = Reason("column_count", "there must be %(wanted)s columns, not %(given)s")
COLUMN_SIZE = Reason("column_size", "column %(column)s must hold %(wanted)s cards, not %(given)s")
STOCK_SIZE = Reason("stock_size", "the stock must hold %(wanted)s cards, not %(given)s")
IN_COLUMN = Reason("in_column", "in column %(column)s, %(cause)s")
IN_STOCK = Reason("in_stock", "in the stock, %(cause)s")
SUIT_COUNT = Reason("suit_count", "suits is %(wanted)s, but the cards are of %(given)s")
NOT_EIGHT_RUNS = Reason(
    "not_eight_runs", "the cards are not eight runs: too many %(extra_cards)s; too few %(missing_cards)s"
)

# Records.
INVALID_FIELD = Reason("invalid_field", "%(field)s: %(cause)s")
NOT_A_CHOICE = Reason("not_a_choice", "must be %(choices)s")
NOT_A_SUIT_COUNT = Reason("not_a_suit_count", "must be the number 1, 2 or 4")
NOT_TEXTS = Reason("not_texts", "must be a list of texts in quotes")
NOT_RULES = Reason("not_rules", "may hold only %(options)s, each true or false")
NOT_A_LAYOUT = Reason("not_a_layout", "must hold a list of columns and a stock, and nothing else")
NO_LAYOUT = Reason("no_layout", "the file has none, so it is not a game record")
UNKNOWN_RECORD_FIELD = Reason("unknown_record_field", "a record has no field %(given)s, only %(fields)s")
TOO_MANY_ACTIONS = Reason("too_many_actions", "a game has at most %(most)s")
AT_ACTION = Reason("at_action", "at number %(number)s, %(cause)s")
FILE_TOO_LARGE = Reason("file_too_large", "a record file has at most %(kilobytes)s KB")
FILE_EMPTY = Reason("file_empty", "the file is empty")
FILE_ENCODING = Reason("file_encoding", "the file is not UTF-8 or UTF-16 text: save the record as UTF-8")
FILE_NOT_JSON = Reason(
    "file_not_json",
    "the file is not JSON at line %(line)s, column %(character)s: look at its quotes and commas",
)
FILE_CUT_OFF = Reason("file_cut_off", "the file is not JSON: it ends too early, so it may have been cut off")
FILE_CURLY_QUOTES = Reason(
    "file_curly_quotes",
    "the file is not JSON at line %(line)s, column %(character)s: curly quotes must be straight ones",
)
FILE_TOO_DEEP = Reason(
    "file_too_deep", "the file is not a game record: it nests too deeply or holds a huge number"
)
NO_RECORD = Reason("no_record", "the file holds no game record, which is JSON in curly brackets")
SEVERAL_RECORDS = Reason("several_records", "a second record begins at line %(line)s: keep only one")
FIELD_OUTSIDE = Reason(
    "field_outside", "the field %(given)s at line %(line)s is outside the record: look at its curly brackets"
)
FIELD_TWICE = Reason("field_twice", "the field %(given)s is given twice: keep only one")

# Solvitaire's deals.
TWO_LAYOUTS = Reason("two_layouts", "there is both a layout and Solvitaire's tableau piles: keep only one")
NOT_AN_OPENING = Reason(
    "not_an_opening", "must be empty, since only the start of a Spider game can be opened"
)
PILE_UPSIDE_DOWN = Reason(
    "pile_upside_down",
    "column %(column)s has a face-down card (lower case) on a face-up one: list each bottom card first",
)
TOO_MANY_CARDS = Reason("too_many_cards", "a game has only %(most)s cards")
