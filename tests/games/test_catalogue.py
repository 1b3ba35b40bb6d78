import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import structs

from bot.board.typed import parse_board
from bot.errors import ProfileError
from bot.games.catalogue import Catalogue, bundled_folder
from bot.games.profile import Profile
from bot.games.rules import Rules
from bot.games.scoring import Scoring

RUZZLE_PACKAGE = "se.maginteractive.rumble.free"


@pytest.fixture
def put(home):
    """Writes a profile into the user's folder."""
    (home / "profiles").mkdir()
    return lambda name, text: (home / "profiles" / f"{name}.toml").write_text(text, "utf-8")


def test_every_bundled_profile_is_valid():
    names = {profile.name for profile in Catalogue(pytest.fail).profiles()}
    assert names == {file.stem for file in bundled_folder().glob("*.toml")}
    assert names >= {"boggle", "scramble", "ruzzle", "wordblitz", "wordament", "wordhunt", "lexica"}


@pytest.mark.parametrize("name", ["scramble", "SCRAMBLE", "Word Streak", "boggle-with-friends"])
def test_names_and_aliases_in_any_spelling(name):
    assert Catalogue().get(name).name == "scramble"


@pytest.mark.parametrize(
    ("name", "message"), [("rusle", "Choose from .*ruzzle"), ("my.toml", "No such file")]
)
def test_a_missing_profile(name, message):
    with pytest.raises(ProfileError, match=message):
        Catalogue().get(name)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_a_profile_saved_on_windows(tmp_path, encoding):
    (tmp_path / "mine.toml").write_bytes('title = "Mañana"\r\nmin_length = 4\r\n'.encode(encoding))
    profile = Catalogue().get(str(tmp_path / "mine.toml"))
    assert (profile.name, profile.title, profile.min_length) == ("mine", "Mañana", 4)


def test_extends_merges_tables_key_by_key_and_leaves_aliases_behind(put):
    put("mine", 'extends = "wordstreak"\n[scoring]\nlength_bonus = {4 = 1}\n[letter_values]\nde = {2 = "A"}')
    mine, base = Catalogue().get("mine"), Catalogue().get("scramble")
    assert (mine.scoring.length_bonus, mine.scoring.qu_length) == ({4: 1}, base.scoring.qu_length)
    assert (mine.values_in("de"), mine.values_in("en")) == ({"a": 2}, base.values_in("en"))
    assert mine.aliases == ()


def test_an_empty_table_clears_the_inherited_one(put):
    put("mine", 'extends = "boggle"\nmin_length_by_size = {}')
    assert Catalogue().get("mine").min_length_by_size == {}


def test_a_file_may_extend_one_beside_it(tmp_path):
    (tmp_path / "base.toml").write_text("min_length = 7")
    (tmp_path / "mine.toml").write_text('extends = "base.toml"')
    assert Catalogue().get(str(tmp_path / "mine.toml")).min_length == 7


def test_a_users_profile_extends_or_replaces_the_bundled_one_of_its_name(put):
    put("Scramble", 'extends = "scramble"\nround_seconds = 5')
    put("ruzzle", "round_seconds = 5")
    scramble, ruzzle = Catalogue().get("wordstreak"), Catalogue().get("ruzzle")
    assert (scramble.round_seconds, scramble.min_length) == (5, 2)
    assert (ruzzle.round_seconds, ruzzle.letter_values) == (5, {})


def test_packages(put):
    assert Catalogue().for_package("com.serwylo.lexica").name == "lexica"
    assert Catalogue().for_package("com.example.clock") is None
    put("zmine", 'extends = "ruzzle"')
    assert Catalogue().for_package(RUZZLE_PACKAGE).name == "zmine"


@pytest.mark.parametrize(
    "package",
    [
        "com.android.chrome",
        "com.chrome.beta",
        "org.mozilla.firefox_beta",
        "org.mozilla.focus",
        "com.opera.mini.native",
        "com.microsoft.emmx",
        "com.duckduckgo.mobile.android",
        "com.brave.browser_nightly",
        "com.sec.android.app.sbrowser",
    ],
)
def test_a_profile_that_lists_a_browser_does_not_claim_it(put, package):
    put("mine", f'extends = "wordhunt"\npackages = ["{package}", "com.x.mine"]')
    assert Catalogue().for_package(package) is None
    assert Catalogue().for_package("com.x.mine").name == "mine"


@pytest.mark.parametrize(
    "package",
    [
        "com.x.operation",
        "com.x.chroma",
        "com.x.opera",
        "com.operagames.x",
        "com.fenix.x",
        "com.browserquest.x",
    ],
)
def test_a_game_whose_package_resembles_a_browsers_is_known_by_it(put, package):
    put("mine", f'extends = "wordhunt"\npackages = ["{package}"]')
    assert Catalogue().for_package(package).name == "mine"


def test_a_broken_profile_spoils_only_itself(put):
    put("broken", "min_length =")
    messages = []
    catalogue = Catalogue(messages.append)
    assert catalogue.get("wordstreak").name == "scramble"
    assert catalogue.for_package(RUZZLE_PACKAGE).name == "ruzzle"
    assert "broken" not in [profile.name for profile in catalogue.profiles()]
    assert len(messages) == 1
    assert "broken.toml is not valid TOML" in messages[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("title = Mine", "not valid TOML.*line 1"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("format = 2\nnovelty = 1", "format 2.*Upgrade"),
        ("min_lenght = 3", "'min_lenght' is not a setting. Did you mean min_length?"),
        ("qu_length = 1", r"Move it under \[scoring\]"),
        ("[scoring]\nmin_length = 3", r"in \[scoring\]. Move it above"),
        ("min_length = 0", "min_length must be a whole number from 1 up to 100"),
        ("title = 3", "title must be text in quotes"),
        ('language = "German"', 'language must be written like "en"'),
        ('press = "Play"', "press must be a list in .brackets., each entry text in quotes, of 1 to 100"),
        ('[controls]\nentry = "tap"', 'controls.entry must be "swipe", .* or "tap-twice", not .tap.'),
        ("[[look.themes]]\ntile = 'red'", 'look.themes.tile must be written like "#rrggbb"'),
        ("[[look.themes]]\ntiles = 1", "in .look.themes.. Did you mean tile"),
        ("[look]\nsize = [4]", "look.size must be a list of 2, each a whole number from 1"),
        ("[scoring]\nlength_bonus_step = 'x'", 'up to 1,000,000, or "fibonacci", not .x.'),
        ("[tools.hint]\nuses = 1", "tools. needs at"),
        ("title = “Mine”", "line 1.*straight quotes"),
        ("title = 'a'\ntitle = 'b'", "line 2.*set twice"),
        ("min_length = 5\nmax_length = 4", "max_length is below min_length"),
        ('adjacency = "hex"', 'adjacency must be "king", "orthogonal", "straight" or "any", not .hex.'),
        ("round_seconds = nan", "round_seconds"),
        ("[scoring]\nlength_bonus = {five = 1}", "scoring.length_bonus"),
        ('[letter_values]\nen = {1 = "A B", 2 = "b"}', "gives B two values"),
        ('[letter_values]\nen = {1 = "AEIOU"}', "'AEIOU'.*spaces"),
        ('[letter_values]\nenglish = {1 = "A"}', "each key of letter_values"),
        ('extends = "nothing"', "extends something missing"),
        ('extends = "mine"', "circle"),
        ('extends = "other"', "circle.*mine > other > mine"),
        ('with_printed_values = "nothing"', "not a game"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_profile_is_told_why(put, text, message):
    put("mine", text)
    put("other", 'extends = "mine"')
    with pytest.raises(ProfileError, match=f"mine.toml.*{message}"):
        Catalogue().get("mine")


def test_installing_keeps_the_profile_that_it_replaces(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text("min_length = 4")
    assert Catalogue().install(file)[1] is None
    assert Catalogue().install(file)[1] is None
    file.write_text("min_length = 5")
    _, backup = Catalogue().install(file)
    assert (Catalogue().get("mine").min_length, backup.read_text()) == (5, "min_length = 4")


@pytest.mark.parametrize("cleared", ["", "min_length_by_size = {}"])
def test_an_installed_profile_keeps_what_it_took_from_files_beside_it(tmp_path, cleared):
    (tmp_path / "bases").mkdir()
    files = {
        "bases/first.toml": f'extends = "boggle"\nround_seconds = 7\naliases = ["one"]\n{cleared}',
        "bases/second.toml": 'extends = "first.toml"\n[scoring]\ndigram_bonus = 9',
        "mine.toml": 'extends = "bases/second.toml"\nmin_length_by_size.3x3 = 2\nscoring.qu_length = 1',
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    before = Catalogue().get(str(tmp_path / "mine.toml"))
    Catalogue().install(tmp_path / "mine.toml")
    for name in files:
        (tmp_path / name).unlink()
    after = Catalogue().get("mine")
    assert (after.round_seconds, after.scoring.digram_bonus, after.aliases) == (7, 9, ())
    assert structs.replace(after, extends=None) == structs.replace(before, extends=None)


def test_control_characters_become_spaces(put):
    put("mine", 'title = "a\\u001b[2Jb\\u202ec"\naliases = ["x\\u009by"]')
    profile = Catalogue().get("mine")
    assert (profile.title, profile.aliases) == ("a [2Jb c", ("x y",))


def test_an_installed_profiles_file_has_no_control_characters_in_its_name(tmp_path):
    (file := tmp_path / "my\x9bgame.toml").write_text("min_length = 4")
    assert Catalogue().install(file)[0].name == "my game"
    assert Catalogue().file_of("my game").name == "my game.toml"


def test_each_bundled_game_has_a_short_title_of_its_own():
    titles = [profile.title for profile in Catalogue().profiles()]
    assert len(set(titles)) == len(titles)
    assert all(re.fullmatch(r"[\w ]{1,24}", title) for title in titles)


def test_a_profile_copied_from_a_web_page_loads(put):
    put("mine", '```toml\nadjacency\u00a0= "Straight"\n```')
    assert Catalogue().get("mine").adjacency == "straight"


def test_a_bad_profile_is_not_installed(put, tmp_path):
    put("mine", "min_length = 4")
    (tmp_path / "mine.toml").write_text("min_length = -1")
    with pytest.raises(ProfileError, match=tmp_path.name):
        Catalogue().install(tmp_path / "mine.toml")
    assert Catalogue().get("mine").min_length == 4


keys = st.sampled_from([*Profile.__struct_fields__, *(f"scoring.{key}" for key in Scoring.__struct_fields__)])
values = st.sampled_from(
    ["0", "1", "-1", "9" * 30, "1.5", "inf", "true", '""', '"boggle"', '"\\u0000"', "[]", "[1]", "{}",
     "{1 = 2}", '{en = {1 = ""}}', "2020-01-01"]
)  # fmt: skip


@given(table=st.dictionaries(keys, values, min_size=1, max_size=2))
def test_any_profile_scores_a_word_or_gives_a_message(tmp_path_factory, table):
    file = tmp_path_factory.getbasetemp() / "fuzzed.toml"
    file.write_text("\n".join(f"{key} = {value}" for key, value in table.items()))
    try:
        outcome = Rules(Catalogue().get(str(file))).scorer(parse_board("cats")).score("cat", (0, 1, 2))
    except ProfileError as error:
        outcome = str(error)
    assert re.fullmatch(r"\d+|The profile (?!.*([Ee]xpected|enum|`int|`str|\x00)).*", str(outcome))
