from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.imports.made_up import as_csv


@pytest.fixture
def run(tmp_path):
    """Returns all that the command said. Rows are saved as CSV first."""

    def run(rows, *options, command="import_games"):
        file, said = tmp_path / "sheet", StringIO()
        file.write_bytes(rows if isinstance(rows, bytes) else as_csv(rows))
        try:
            call_command(command, file, *options, stdout=said, stderr=said)
        except CommandError as error:
            return f"{said.getvalue()}FAILED: {error}"
        return said.getvalue()

    return run
