import pytest

from companion.host.apart import apart
from companion.store.folder import GameFolder
from companion.store.recovery.damage import NoLog


def test_a_childs_word_of_a_damaged_log_reaches_the_server(tmp_path):
    folder = GameFolder(tmp_path)
    folder.log_path.touch()
    with pytest.raises(NoLog, match="it is empty"):
        apart("companion.store.standing:standing", folder)
