import pytest

from ecs_game import GameFileError
from ecs_game.components import Collider, Position, Renderable
from ecs_game.scenes import Breakout
from ecs_game.scenes.breakout.levels import BUILT_IN, Cell, read_level
from ecs_game.scenes.breakout.parts import Brick, Solid

PLAIN = "2 0 1\n0 3 12\n"
ADVICE = (
    "is not a brick. Use 0 (empty), 1 (solid), 2 to 999 (breakable) or 5x3 (a 5 that takes 3 hits), "
    "with spaces between them."
)
UNPLAYABLE = " has no breakable brick, so it cannot be played. Put in a number from 2 up."


def plain(*rows):
    return tuple(tuple(map(Cell, row)) for row in rows)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.txt"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.strip(),
        PLAIN.replace("\n", "\r\n"),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace(" ", "\t"),
        PLAIN.replace(" ", ","),
        PLAIN.replace(" ", "; "),
        "\n\n  2  0  1  \n \n  0  3 12\n\n",
        "# mine\n2 0 1 # top\n0 3 12",
        '"2","0","1"\n"0","3","12"',
        "2.0,0.0,1.0\n0.0,3.0,12.0",
        "2,,1,\n,3,12,\n,,,\n",
    ],
)
def test_a_level_reads_the_same_however_it_was_saved(path, text, encoding):
    path.write_bytes(text.encode(encoding))
    assert read_level(path) == plain((2, 0, 1), (0, 3, 12))


@pytest.mark.parametrize("text", ["5x3 2x1 999x9", '"5X3","2",999\N{MULTIPLICATION SIGN}9'])
def test_an_x_gives_a_brick_its_hits(path, text):
    path.write_text(text, encoding="utf-8")
    assert read_level(path) == ((Cell(5, hits=3), Cell(2, hits=1), Cell(999, hits=9)),)


def test_short_rows_end_in_empty_cells(path):
    path.write_text("2\n3 3 3")
    assert read_level(path) == plain((2, 0, 0), (3, 3, 3))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2 2\n\n2 x 2", f", line 3, column 3: 'x' {ADVICE}"),
        ("2 -1", f", line 1, column 3: '-1' {ADVICE}"),
        ("2,2.5", f", line 1, column 3: '2.5' {ADVICE}"),
        ("2,#REF!,2", f", line 1, column 3: '#REF!' {ADVICE}"),
        ("#N/A,2", f", line 1, column 1: '#N/A' {ADVICE}"),
        ("22222", f", line 1, column 1: '22222' {ADVICE}"),
        ("2 ²", f", line 1, column 3: '²' {ADVICE}"),
        ("2 x3", f", line 1, column 3: 'x3' {ADVICE}"),
        ("5*3", f", line 1, column 1: '5*3' {ADVICE}"),
        ("2 5x 3", ", line 1, column 3: '5x' needs 1 to 9 hits after the x, as in 5x3."),
        ("2x0", ", line 1, column 1: '2x0' needs 1 to 9 hits after the x, as in 2x3."),
        ("2x10", ", line 1, column 1: '2x10' needs 1 to 9 hits after the x, as in 2x3."),
        ("2 1x3", ", line 1, column 3: '1x3' gives hits to a cell that cannot break. Write 1, or use 2 and up."),
        ("2 " * 101, ", line 1, column 201: a row has at most 100 cells. Remove some."),
        ("2\n" * 61, ", line 61: a level has at most 60 rows. Remove some."),
        ("0 1\n1 0", UNPLAYABLE),
        ("", UNPLAYABLE),
    ],
)
def test_a_bad_level_is_reported_with_its_place(path, text, message):
    path.write_text(text, encoding="utf-8")
    with pytest.raises(GameFileError) as error:
        read_level(path)
    assert str(error.value) == f"{path}{message}"


def test_a_file_that_is_not_text_is_reported(path):
    path.write_bytes(b"2 2\n\x89\xff")
    with pytest.raises(GameFileError, match="line 2: this is not UTF-8 or UTF-16 text"):
        read_level(path)


def test_a_misspelt_file_gets_the_nearest_name(play, path):
    path.write_text(PLAIN)
    with pytest.raises(GameFileError, match=r"does not exist.*Did you mean 'mine.txt'"):
        play(Breakout(level=path.with_name("mien.txt")))


def test_the_largest_level_is_accepted(path):
    path.write_text(("999 " * 100 + "\n") * 60)
    assert read_level(path) == plain((999,) * 100) * 60


def test_five_different_levels_are_built_in():
    assert len(set(map(read_level, BUILT_IN))) == 5


def test_numbers_give_the_kind_colour_and_points_of_each_brick(play, path):
    path.write_text("2 0 1 3")
    world = play(Breakout(level=path)).world
    bricks = list(world.query(Brick, Position, Renderable))
    assert [(brick.points, position.x) for _, brick, position, _ in bricks] == [(10, 112), (20, 688)]
    assert bricks[0][3].color != bricks[1][3].color
    assert [(at.x, shape.width) for _, _, at, shape in world.query(Solid, Position, Collider)] == [(496, 192)]


@pytest.mark.parametrize("level", [0, 6])
def test_a_level_number_out_of_range_is_refused(level):
    with pytest.raises(ValueError, match=f"there is no level {level}. Give 1 to 5, or the path of a level file"):
        Breakout(level=level)
