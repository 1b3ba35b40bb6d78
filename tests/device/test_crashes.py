import pytest

from bot.device.crashes import parse_exits
from bot.errors import LinkError
from bot.mock.apps.timeline import Interruption, Screen
from tests.support.trials import game_on


def verdicts(made, package=None):
    """Before and after what happens at 5 s."""
    watch = made.phone.watch(package or made.game.package)
    before = watch()
    made.clock.sleep(6)
    return before, watch()


@pytest.mark.parametrize("api", [23, 29, 34])
@pytest.mark.parametrize("crash_to", ["home", "restart", "dialog"])
def test_a_crash_is_seen_and_the_app_starts_afresh(handset, api, crash_to):
    made = handset(game=game_on(crash_at_s=5, crash_to=crash_to), api=api)
    assert verdicts(made) == (False, True)
    made.phone.launch(made.game.package)
    assert made.phone.foreground_package() == made.game.package
    assert verdicts(made) == (False, False)


@pytest.mark.parametrize("api", [29, 34])
@pytest.mark.parametrize("screen", [Screen.NOT_RESPONDING, Screen.SHADE, Screen.OTHER_APP, Screen.HUNG])
def test_of_the_interruptions_only_androids_dialog_counts(handset, api, screen):
    made = handset(game=game_on(interruptions=(Interruption(screen, 5, 9),)), api=api)
    assert verdicts(made) == (False, screen is Screen.NOT_RESPONDING)


@pytest.mark.parametrize(("api", "counts"), [(29, True), (30, False)])
def test_a_closed_app_is_no_crash_where_android_says_so(handset, api, counts):
    assert verdicts(handset(game=game_on(closed_at_s=5), api=api)) == (False, counts)


@pytest.mark.parametrize("api", [29, 34])
def test_an_app_with_no_known_process_has_not_crashed_when_another_has(handset, api):
    made = handset(game=game_on(crash_at_s=5, crash_to="dialog"), api=api)
    assert verdicts(made, made.game.package[:-1]) == (False, False)


def test_an_app_that_starts_after_the_watch_is_followed(handset):
    made = handset(game=game_on(launched=False, crash_at_s=5, crash_to="restart"), api=29)
    watch = made.phone.watch(made.game.package)
    made.phone.launch(made.game.package)
    assert not watch()
    made.clock.sleep(6)
    assert watch()


def test_a_list_cut_short_by_a_lost_link_is_no_crash(handset, monkeypatch):
    made = handset(api=29)
    watch = made.phone.watch(made.game.package)
    with monkeypatch.context() as patch:
        patch.setattr(made.mock.android, "process_names", lambda: made.mock.unplug() or {})
        with pytest.raises(LinkError):
            watch()
    made.mock.plug_in()
    assert not watch()


@pytest.mark.parametrize("gap", [" ", "\n    "])
@pytest.mark.parametrize(
    ("process", "reason", "importance", "is_crash"),
    [
        ("a.b", 5, 100, True),
        ("a.b", 6, 400, True),
        ("a.b", 3, 100, True),  # Out of memory.
        ("a.b", 3, 400, False),
        ("a.b", 10, 100, False),
        ("a.b:game", 4, 100, True),
        ("a.b:tab", 5, 400, False),
        ("a.b:tab", 1, 100, False),
    ],
)
def test_which_exits_are_crashes(gap, process, reason, importance, is_crash):
    record = f"pid=71 user=0 process={process} reason={reason} subreason=4 importance={importance} pss=0.00"
    dump = f"ACTIVITY MANAGER PROCESS EXIT INFO\n  ApplicationExitInfo #0:\n    {record.replace(' ', gap)}"
    assert parse_exits(dump, "a.b") == {"71": is_crash}
