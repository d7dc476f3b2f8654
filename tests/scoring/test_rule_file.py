import pytest

from scoring import Refusal, read_rules
from scoring.rule_file import read_toml

KEY = ".".join("a" * 30_000)
DOTS = "." * 40


@pytest.mark.parametrize(
    "line",
    [
        f"{KEY} = 1",
        f"[{KEY}]",
        f"[[{KEY}]]",
        f"uma = {{{KEY} = 1}}",
        " . ".join(['"=,#"', "'\"'"] * 3000) + " = 1",
        f'uma = {{b = """x"""", c = \'\'\'"\'\'\'\', d = "\\"#", {KEY} = 1}}',
    ],
    ids=["key", "table", "tables", "inline", "quoted", "after strings"],
)
def test_a_key_of_very_many_parts_is_refused_by_its_line(line):
    with pytest.raises(Refusal, match=r"Line 3 .* at most 16 parts"):
        read_rules(f'name = """\n"""\n{line}\n')


def test_dots_in_text_comments_and_lists_of_numbers_are_no_key():
    numbers = ", ".join(["1.5"] * 40)
    text = f"# {DOTS}\na = \"\\\"{DOTS}\"\nb = '''\n{DOTS}'''\nc.d = [{numbers}] # it's {DOTS}"
    assert read_toml(text) == {"a": f'"{DOTS}', "b": DOTS, "c": {"d": [1.5] * 40}}
