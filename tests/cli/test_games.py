import json


def test_games_and_languages_are_listed(wordswipe):
    out = wordswipe("games").out
    assert all(text in out for text in ("ruzzle", "wordstreak", "80 s", "German", "bundled", "Swedish"))


def test_an_installed_profile_is_listed_and_scores(wordswipe, tmp_path):
    (tmp_path / "house.toml").write_text('extends = "boggle"\n[scoring]\nlength_bonus = {3 = 70}')
    assert wordswipe("games", "--install", tmp_path / "house.toml").out.startswith("Installed house as")
    (tmp_path / "house.toml").unlink()
    games = json.loads(wordswipe("games", "--json").out)["games"]
    assert [game["name"] for game in games if not game["bundled"]] == ["house"]
    assert "70 points" in wordswipe("check", "cat", "cats", "--game", "house").out


def test_an_installed_list_serves_its_game_or_else_its_language(wordswipe, tmp_path):
    def install(word, *scope):
        (tmp_path / "list.txt").write_text(word, "utf-16")
        return wordswipe("games", "--install", tmp_path / "list.txt", *scope)

    def found(*options):
        return [
            word["word"] for word in json.loads(wordswipe("solve", "cats", "--json", *options).out)["words"]
        ]

    assert "add --language CODE or --game GAME" in install("Tac").err
    assert install("Tac", "--language", "English").out.startswith("Installed 1 word for English")
    install("sca", "--game", "wordstreak")
    assert (found(), found("--game", "ruzzle"), found("--game", "scramble")) == (["tac"], ["tac"], ["sca"])
    assert "tac" not in found("--language", "de")
    assert json.loads(wordswipe("check", "cat", "cats", "--json").out)["listed"] is False
    assert "is kept as" in install("tsa", "--language", "en").err
    listed = json.loads(wordswipe("games", "--json").out)["installed_lists"]
    assert [(each["language"], each["game"]) for each in listed] == [("en", None), ("en", "scramble")]


def test_a_missing_file_is_not_installed(wordswipe, tmp_path, home):
    outcome = wordswipe("games", "--install", tmp_path / "house.toml")
    assert (outcome.code, list(home.iterdir())) == (1, [])
    assert "Can't read the profile" in outcome.err
