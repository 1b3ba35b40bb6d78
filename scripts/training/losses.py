"""Each network's loss on a batch of samples, which are first varied at random."""

import torch
from torch import Tensor
from torch.nn import functional

from bot.vision.cells import classes
from bot.vision.layout import detector_format
from bot.vision.layout.detector_format import Kind
from scripts.training.detector_samples import IGNORED
from scripts.training.networks import CellNetwork, OcclusionNetwork, TileDetector

_INVERSION_PROBABILITY = 0.25
_DISTORTION_DEVIATION = 0.035
_SPECK_PROBABILITY = 0.08
_MAX_SPECK_DENSITY = 0.012  # Per pixel.
_LETTER_WINDOW = slice(None), slice(14, 34), slice(17, 31)  # Of a batch of crops.
_MAX_COLOUR_SHIFT_DEVIATION = 16
_TYPICAL_SCREEN_WEIGHT = 15  # The sum over its target pixels, before this is divided out.


def compute_detector_loss(detector: TileDetector, images: Tensor, targets: Tensor) -> Tensor:
    pixels, is_inverted = _vary_colours(images)
    outputs = detector(pixels)
    kinds, geometry, is_light = targets[:, 0].long(), targets[:, 1:-1].float(), targets[:, -1].float()
    # Each screen's targets get a similar total weight, so that small boards matter as much as large ones.
    is_target = kinds > Kind.BACKGROUND
    screen_weights = (is_target.sum((1, 2), keepdim=True) + 300) ** -0.5 / _TYPICAL_SCREEN_WEIGHT
    weights = is_target * screen_weights / len(images)
    kind_losses = functional.cross_entropy(
        outputs[:, : len(Kind)], kinds, ignore_index=IGNORED, reduction="none"
    )
    geometry_errors = outputs[:, len(Kind) : detector_format.LIGHT_LETTER_LOGIT] - geometry
    polarity_losses = functional.binary_cross_entropy_with_logits(
        outputs[:, detector_format.LIGHT_LETTER_LOGIT],
        torch.where(is_inverted, 1 - is_light, is_light),
        reduction="none",
    )
    # The logarithm keeps a few illegible screens from dominating a batch.
    kind_loss = (kind_losses * screen_weights).sum((1, 2)).log1p().mean()
    geometry_loss = (geometry_errors.abs().sum(1) * weights).sum()
    polarity_loss = (polarity_losses * weights * (kinds == Kind.TILE)).sum()
    return 3 * kind_loss + 1.5 * geometry_loss + 0.2 * polarity_loss


def compute_cell_loss(
    network: CellNetwork, crops: Tensor, class_indices: Tensor, occlusions: Tensor
) -> Tensor:
    log_probabilities = network(_distort_crops(_add_specks(_vary_colours(crops)[0]))).log_softmax(1)
    of_class = log_probabilities.gather(1, class_indices[:, None])[:, 0]
    of_occlusion = log_probabilities[:, classes.CLASS_INDEX[classes.OCCLUDED]]
    return -torch.lerp(of_class, of_occlusion, occlusions).mean()


def compute_occlusion_loss(network: OcclusionNetwork, pairs: Tensor, states: Tensor) -> Tensor:
    """A cell's state is the same in a mirror, and with the axes exchanged."""
    count, side = pairs.shape[:2]
    varied = _vary_colours(pairs.reshape(count, side, 2 * side, 3))[0].reshape(pairs.shape)
    # A gradient or uneven light shifts the colours of a far cell from those of the typical one.
    shifts = torch.randn((count, 1, 1, 3), device=pairs.device) * torch.rand(
        (count, 1, 1, 1), device=pairs.device
    )
    varied[..., :3] += _MAX_COLOUR_SHIFT_DEVIATION * shifts
    varied = varied.flip([axis for axis in (1, 2) if torch.rand(()) < 0.5])
    if torch.rand(()) < 0.25:
        varied = varied.transpose(1, 2).contiguous()
    return functional.cross_entropy(network(varied), states)


def _vary_colours(images: Tensor) -> tuple[Tensor, Tensor]:
    """Return the images with random channel order, saturation and polarity, and which were inverted."""
    device, shape = images.device, (len(images), 1, 1, 1)
    pixels = images.roll(int(torch.randint(3, ())), dims=3).float()
    saturation = (1.5 * torch.rand(shape, device=device)).clamp(max=1)
    pixels = torch.lerp(pixels.mean(3, keepdim=True), pixels, saturation)
    is_inverted = torch.rand(shape, device=device) < _INVERSION_PROBABILITY
    return torch.where(is_inverted, 255 - pixels, pixels), is_inverted[..., 0]


def _distort_crops(crops: Tensor) -> Tensor:
    """Apply a small random affine transform to each crop, so that no sample is seen twice alike."""
    identity = torch.eye(2, 3, device=crops.device)
    matrices = identity + _DISTORTION_DEVIATION * torch.randn((len(crops), 2, 3), device=crops.device)
    channels_first = crops.permute(0, 3, 1, 2)
    grid = functional.affine_grid(matrices, channels_first.shape, align_corners=False)
    distorted = functional.grid_sample(channels_first, grid, padding_mode="border", align_corners=False)
    return distorted.permute(0, 2, 3, 1).contiguous()


def _add_specks(crops: Tensor) -> Tensor:
    """Scatter dots over some crops, in the colours of their ink and of their paper."""
    count, device = len(crops), crops.device
    letters = crops[_LETTER_WINDOW].flatten(1, 2)
    paper = crops.flatten(1, 2)[:, ::7].median(1).values
    ink = letters[torch.arange(count), (letters - paper[:, None]).abs().sum(2).argmax(1)]
    is_specked = torch.rand((count, 1, 1, 1), device=device) < _SPECK_PROBABILITY
    densities = _MAX_SPECK_DENSITY * torch.rand((count, 1, 1, 1), device=device) * is_specked
    for colour in (ink, paper):
        noise = torch.rand((count, 1, *crops.shape[1:3]), device=device)
        dots = functional.pad((noise < densities) * (0.5 + noise / _MAX_SPECK_DENSITY), (0, 1, 0, 1))
        opacities = (dots[..., 1:, 1:] + dots[..., :-1, 1:] + dots[..., 1:, :-1] + dots[..., :-1, :-1]).clamp(
            max=1
        )
        crops = torch.lerp(crops, colour[:, None, None], opacities.permute(0, 2, 3, 1))
    return crops
