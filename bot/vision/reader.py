"""From an image to its boards: find their layouts, then read their faces and attributes.

Nothing is kept from one image to the next. `incremental.py` does that for the frames of a round.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from bot.board.grid import Cell
from bot.errors import NoBoardError
from bot.games.catalogue import Catalogue
from bot.games.profile import Profile
from bot.pixels import Pixels
from bot.vision.analysis import Analysis, Rotation
from bot.vision.attributes.reader import Marks, read_marks
from bot.vision.cells.alphabets import list_twin_scripts
from bot.vision.cells.face import FaceReading
from bot.vision.cells.faces import Script, choose_script, read_faces
from bot.vision.cells.rotation import find_quarter_turns, may_be_dice, read_dice
from bot.vision.cells.templates import GlyphTemplates
from bot.vision.layout.search import LocatedBoard, find_boards, locate_letters
from bot.vision.reading import Layout, Reading
from bot.vision.recognise import looks_like
from bot.vision.slots.reader import add_slots
from bot.vision.tesseract import Tesseract

_NO_BOARD_MESSAGE = (
    "No board was found in the picture. It must show a whole grid of letters, at least 3×3, or a wheel; "
    "if it does, mark the grid with `wordswipe calibrate`."
)
_FOREIGN_MESSAGE = (
    "The board's letters are not of the Latin, Cyrillic or Greek alphabets, which are those built in. "
    "Type the board, or teach its letters with `wordswipe calibrate`."
)
_MIN_MAIN_AREA_FRACTION = 1 / 3  # Of the largest board's. A smaller one is an answer key or a thumbnail.


class Reader:
    """Reads boards. The game and the language are recognised, unless `profile` and `language` name them."""

    def __init__(
        self,
        catalogue: Catalogue,
        profile: Profile | None = None,
        language: str | None = None,
        notify: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._catalogue = catalogue
        self._profile = profile
        self._language = language
        self._notify = notify
        self._has_reported_twins = False
        self._tesseract = Tesseract(notify)

    def read_boards(self, image: Pixels) -> list[Reading]:
        """Return every board in reading order, or raise `NoBoardError`. The image may be rotated."""
        return [
            add_slots(analysis.to_reading(), image, analysis.board.candidates)
            for analysis in self.analyse_boards(image)
        ]

    def read(self, image: Pixels, layout: Layout | None = None) -> Reading:
        """Return the first board, or raise `NoBoardError`. A given `layout` is read whatever it holds."""
        if layout:
            analysis = self._analyse(image, locate_letters(image, layout), self._profile, quick=False)
            return add_slots(analysis.to_reading(), image)
        return self.read_boards(image)[0]

    def analyse_boards(self, image: Pixels, quick: bool = False) -> list[Analysis]:
        """As `read_boards`, with all the evidence. A `quick` analysis does without Tesseract."""
        boards = find_boards(image)
        turns = find_quarter_turns(image, boards[0]) if boards else 0
        if turns is None and may_be_dice(boards[0]):
            return [self._analyse_dice(image, boards[0])]
        if turns:
            image = np.ascontiguousarray(np.rot90(image, turns))
            boards = find_boards(image)

        analyses = [self._analyse_with_taught_glyphs(image, board, quick) for board in boards]
        if in_box := self._analyse_calibrated_box(image, analyses, quick):
            analyses = [in_box]
        if not analyses:
            raise NoBoardError(_NO_BOARD_MESSAGE)
        analyses = _sort_boards([analysis for analysis in analyses if not analysis.is_foreign])
        if not analyses:
            raise NoBoardError(_FOREIGN_MESSAGE)
        self._report_twins(analyses[0])
        if turns:
            return [
                replace(each, rotation=Rotation(turns, (image.shape[1], len(image)))) for each in analyses
            ]
        return analyses

    def reanalyse_cells(
        self, image: Pixels, earlier: Analysis, board: LocatedBoard, cells: Sequence[Cell], quick: bool
    ) -> Analysis:
        """Return `earlier` with `cells` read again. `board` has the networks' outputs for `image`."""
        new_faces = read_faces(image, board, cells, earlier.script, None if quick else self._tesseract)
        faces = [new_faces.get(cell, face) for cell, face in enumerate(earlier.faces)]
        earlier_marks = earlier.marks if len(cells) < len(faces) else None
        return replace(
            earlier,
            board=board,
            faces=faces,
            marks=self._read_marks(image, board, faces, earlier_marks, cells),
        )

    @cached_property
    def _profiles(self) -> list[Profile]:
        return self._catalogue.profiles()

    def _analyse(self, image: Pixels, board: LocatedBoard, profile: Profile | None, quick: bool) -> Analysis:
        """Read `board` with the glyph templates of `profile`."""
        script = self._choose_script(image, board, profile)
        cells = range(len(board.class_probabilities))
        faces = list(read_faces(image, board, cells, script, None if quick else self._tesseract).values())
        return Analysis(board, script, faces, self._read_marks(image, board, faces))

    def _analyse_dice(self, image: Pixels, board: LocatedBoard) -> Analysis:
        faces = read_dice(image, board)
        # Dice have no badges or values, and with no faces given, none is looked for.
        marks = self._read_marks(image, board, [FaceReading("", 0)] * len(faces))
        return Analysis(board, self._choose_script(image, board, None), faces, marks)

    def _choose_script(self, image: Pixels, board: LocatedBoard, profile: Profile | None) -> Script:
        templates = GlyphTemplates(profile.look.glyphs if profile else {})
        return choose_script(image, board, self._language, templates)

    def _read_marks(
        self,
        image: Pixels,
        board: LocatedBoard,
        faces: Sequence[FaceReading],
        earlier: Marks | None = None,
        changed: Sequence[Cell] = (),
    ) -> Marks:
        texts = [face.face for face in faces]
        known = self._profiles, self._profile, self._language
        return read_marks(image, board.geometry.layout, texts, *known, earlier=earlier, changed=changed)

    def _analyse_with_taught_glyphs(self, image: Pixels, board: LocatedBoard, quick: bool) -> Analysis:
        """Unless a game is named, taught glyphs count only if the board is recognised as their game's."""
        analysis = self._analyse(image, board, self._profile, quick)
        layout = board.geometry.layout
        for profile in () if self._profile else self._list_calibrated_profiles([analysis]):
            if profile.look.glyphs and profile.look.size == (layout.rows, layout.cols):
                taught = self._analyse(image, board, profile, quick)
                if taught.marks.game == profile.name and not taught.is_foreign:
                    return taught
        return analysis

    def _analyse_calibrated_box(
        self, image: Pixels, found: Sequence[Analysis], quick: bool
    ) -> Analysis | None:
        """Read where a calibration says that the board is, if a board of that game is there."""
        height, width = image.shape[:2]
        for profile in [self._profile] if self._profile else self._list_calibrated_profiles(found):
            if profile.look.box and profile.look.size:
                left, top, right, bottom = profile.look.box
                box = left * width, top * height, right * width, bottom * height
                board = locate_letters(image, Layout.in_box(box, *profile.look.size))
                analysis = self._analyse(image, board, profile, quick)
                if analysis.is_legible and analysis.marks.game == profile.name:
                    return analysis
        return None

    def _list_calibrated_profiles(self, found: Sequence[Analysis]) -> list[Profile]:
        """Return the profiles with glyphs or a box that the image may show, given the boards `found`."""
        legible = [analysis for analysis in found if not analysis.is_foreign]
        return [
            profile
            for profile in self._profiles
            if (profile.look.glyphs or profile.look.box)
            and (
                not legible
                or any(looks_like(analysis.marks.evidence.features, profile) for analysis in legible)
            )
        ]

    def _report_twins(self, analysis: Analysis) -> None:
        scripts = list_twin_scripts(face.face for face in analysis.faces)
        if scripts and not (self._language or self._has_reported_twins):
            self._has_reported_twins = True
            self._notify(
                f"The letters are taken as Latin, but would look the same in {' or '.join(scripts)}. "
                "To choose, pass --language."
            )


def _sort_boards(analyses: Sequence[Analysis]) -> list[Analysis]:
    """Sort row by row, but with a known game's board first, and much smaller ones last."""
    boxes = {analysis: analysis.board.geometry.layout.box for analysis in analyses}
    areas = {
        analysis: (right - left) * (bottom - top) for analysis, (left, top, right, bottom) in boxes.items()
    }

    def get_sort_key(analysis: Analysis) -> tuple[bool, bool, int, int]:
        left, top, _, bottom = boxes[analysis]
        is_minor = areas[analysis] < _MIN_MAIN_AREA_FRACTION * max(areas.values())
        row_top = min(box[1] for box in boxes.values() if box[1] <= (top + bottom) / 2 <= box[3])
        return is_minor, not analysis.marks.game, row_top, left

    return sorted(analyses, key=get_sort_key)
