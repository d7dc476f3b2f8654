"""Rule sets as TOML."""

import tomllib
from decimal import Decimal

import tomli_w

from scoring.errors import Refusal
from scoring.errors import translatable as _
from scoring.figures import plain_number
from scoring.play import Play, usual_play
from scoring.rules import Rules

MAX_FILE_BYTES = 64 * 1024


def read_rules(file: bytes | str) -> Rules:
    if isinstance(file, str):
        file = file.encode(errors="surrogatepass")
    if len(file) > MAX_FILE_BYTES:
        sentence = _("A rule file can be at most %(size)s kB.")
        raise Refusal("bad_input", sentence, size=MAX_FILE_BYTES // 1024)
    try:
        data = tomllib.loads(file.decode("utf-8-sig"))
    except UnicodeDecodeError:
        sentence = _("The rule file is not UTF-8 text. Save it again with the encoding UTF-8.")
        raise Refusal("bad_input", sentence) from None
    except (ValueError, RecursionError) as error:
        sentence = _("The rule file is not valid TOML: %(detail)s.")
        raise Refusal("bad_input", sentence, detail=error) from None
    return Rules.parse(data)


def write_rules(rules: Rules) -> str:
    """Equal rule sets give equal text. Every key is written, but no `[play]` that is all usual."""
    unsaid: tuple[object, ...] = (None, {}, usual_play(rules.players))
    return tomli_w.dumps({key: _plain(value) for key, value in rules if value not in unsaid})


def _plain(value: object) -> object:
    if isinstance(value, Decimal):
        return plain_number(value)
    if isinstance(value, Play):
        return dict(value)
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in sorted(value.items())}
    return value
