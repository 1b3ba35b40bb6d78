"""Trains the reader's networks, then fits the weights of its layout score. No real image takes part.

    pip install '.[training]'
    python -m scripts.build_reader

Needs npm, to fetch the fonts. A GPU is used if there is one.
"""

import argparse
import json
import logging
import tempfile
from pathlib import Path

from bot.vision.cells import network
from bot.vision.layout import candidates, occlusion, scoring
from scripts.training import losses
from scripts.training.cell_samples import make_cell_samples
from scripts.training.detector_samples import make_detector_samples
from scripts.training.fonts import load_fonts
from scripts.training.networks import CellNetwork, OcclusionNetwork, TileDetector, export_network
from scripts.training.occlusion_samples import make_occlusion_samples
from scripts.training.score_fitting import collect_choices, fit_weights
from scripts.training.training import Recipe, train_network

RECIPES = {
    "detector": Recipe(TileDetector, make_detector_samples, losses.compute_detector_loss, batch_size=5),
    "cells": Recipe(CellNetwork, make_cell_samples, losses.compute_cell_loss, batch_size=160),
    "occlusion": Recipe(
        OcclusionNetwork, make_occlusion_samples, losses.compute_occlusion_loss, batch_size=192
    ),
}
MODEL_PATHS = {
    "detector": candidates.MODEL_PATH,
    "cells": network.MODEL_PATH,
    "occlusion": occlusion.MODEL_PATH,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--networks", nargs="*", choices=RECIPES, default=list(RECIPES), help="to train")
    parser.add_argument("--minutes", type=float, default=120, help="of training, for each network")
    parser.add_argument("--fine-tune", action="store_true", help="start from the current .onnx files")
    parser.add_argument("--score-screens", type=int, default=2000, help="on which the score is fitted")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--fonts", type=Path, default=Path(tempfile.gettempdir()) / "wordswipe-fonts")
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")

    fonts = load_fonts(options.fonts)
    for name in options.networks:
        logging.info("Training %s", name)
        initial_model_path = MODEL_PATHS[name] if options.fine_tune else None
        trained = train_network(RECIPES[name], fonts, 60 * options.minutes, options.seed, initial_model_path)
        export_network(trained, MODEL_PATHS[name])
    choices = collect_choices(fonts, options.score_screens)
    scoring.WEIGHTS_PATH.write_text(json.dumps(fit_weights(choices), indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
