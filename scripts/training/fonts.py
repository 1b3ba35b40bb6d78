"""The open fonts that the reader's networks learn from, fetched with `npm pack`."""

import io
import re
import shutil
import subprocess
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from fontTools.ttLib import TTFont

# All are Fontsource packages under the SIL Open Font Licence, or Apache 2.0.
# The families in tests/support/fonts and Pillow's own (Aileron) stay out: the tests rely on that.
TEXT_FAMILIES = """
    roboto roboto-condensed open-sans inter arimo noto-sans source-sans-3 fira-sans pt-sans montserrat
    poppins nunito quicksand raleway josefin-sans jost league-spartan work-sans rubik oswald barlow
    comfortaa varela-round fredoka baloo-2 dosis titillium-web exo-2 lexend didact-gothic carlito
    overpass signika comic-neue patrick-hand grandstander lilita-one archivo-black russo-one righteous
    poiret-one tinos gelasio merriweather lora eb-garamond playfair-display roboto-slab arvo bree-serif
    alfa-slab-one roboto-mono cousine courier-prime inconsolata chakra-petch bubblegum-sans anton
    hind mukta red-hat-display outfit urbanist karla catamaran oxygen public-sans archivo sora kumbh-sans
    nunito-sans maven-pro cairo chivo encode-sans sarabun prompt mitr tenor-sans michroma oxanium audiowide
    aldrich electrolize teko fjalla-one francois-one titan-one bowlby-one carter-one rowdies chango
    boogaloo mali short-stack sriracha chelsea-market dynapuff gluten lemon galindo crete-round domine
    rokkitt patua-one cardo abril-fatface space-mono cutive secular-one rammetto-one
""".split()  # noqa: SIM905
CAPITALS_ONLY_FAMILIES = [
    "luckiest-guy",
    "bangers",
    "bebas-neue",
    "cinzel",
    "permanent-marker",
    "press-start-2p",
]
OTHER_SCRIPT_FAMILIES = """
    noto-sans-hebrew noto-sans-arabic noto-sans-thai noto-sans-devanagari noto-sans-armenian
    kosugi-maru nanum-gothic
""".split()  # noqa: SIM905
# Typewriter faces and very fat ones.
ODD_FAMILIES = [
    "cutive-mono",
    "special-elite",
    "anonymous-pro",
    "xanh-mono",
    "chewy",
    "coiny",
    "modak",
    "ultra",
]
ICON_FAMILIES = ["material-icons", "material-icons-outlined"]
VERSION = "5.3.0"

_FILE_NAME = re.compile(r".*-([a-z]+)-([1-9]00)-normal\.woff")
_SUBSETS = {"latin", "ext", "cyrillic", "greek", "hebrew", "arabic", "thai", "devanagari", "armenian"}
_SUBSETS |= {"japanese", "korean"}
_WEIGHTS = {"300", "400", "700", "900"}


@dataclass(frozen=True, slots=True)
class Font:
    """One file: a family in one weight, with the characters of one script."""

    family: str
    weight: int
    data: bytes
    characters: frozenset[str]


def load_fonts(cache: Path) -> list[Font]:
    """Every font to learn from. Packages that are not yet in `cache` are downloaded."""
    families = [*TEXT_FAMILIES, *CAPITALS_ONLY_FAMILIES, *OTHER_SCRIPT_FAMILIES, *ICON_FAMILIES]
    families += ODD_FAMILIES
    packages = {family: cache / f"fontsource-{family}-{VERSION}.tgz" for family in families}
    if missing := [f"@fontsource/{family}@{VERSION}" for family in families if not packages[family].exists()]:
        if not (npm := shutil.which("npm")):
            raise SystemExit("The fonts come from npm, which is not installed. Install Node.js.")
        cache.mkdir(parents=True, exist_ok=True)
        subprocess.run([npm, "pack", "--silent", *missing], cwd=cache, check=True, stdout=subprocess.DEVNULL)
    return [font for family in families for font in _unpack(family, packages[family])]


def _unpack(family: str, package: Path) -> Iterator[Font]:
    with tarfile.open(package) as archive:
        for member in archive:
            name = _FILE_NAME.fullmatch(member.name)
            if name and name[1] in _SUBSETS and name[2] in _WEIGHTS:
                data = archive.extractfile(member).read()
                characters = frozenset(map(chr, TTFont(io.BytesIO(data)).getBestCmap()))
                yield Font(family, int(name[2]), data, characters)
