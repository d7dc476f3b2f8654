from tests.board.test_board import set_clock  # noqa: F401
from tests.seating.conftest import today  # noqa: F401
