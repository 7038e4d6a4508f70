from tests.cli.conftest import own_folder as own_folder
