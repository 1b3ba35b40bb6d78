"""The reader's three networks in PyTorch, and their export to ONNX."""

import io
from itertools import pairwise
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from bot.vision.cells import classes
from bot.vision.layout import detector_format, occlusion


def _make_convolution(
    inputs: int, outputs: int, stride: int = 1, dilation: int = 1, size: int = 3
) -> nn.Sequential:
    padding = dilation * (size - 1) // 2
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, channels: int, dilation: int = 1) -> None:
        super().__init__()
        self.convolution = _make_convolution(channels, channels, dilation=dilation)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.convolution(features)


class TileDetector(nn.Module):
    """A U-Net. Its dilated coarsest layers see a whole phone screen, which tells a board from a keyboard."""

    EXAMPLE_SHAPE = 64, 64, 3

    def __init__(self) -> None:
        super().__init__()
        self.encoders = nn.ModuleList(
            [
                nn.Sequential(_make_convolution(3, 16, 2), _make_convolution(16, 24, 2), _Residual(24)),
                nn.Sequential(_make_convolution(24, 48, 2), _Residual(48)),
                nn.Sequential(_make_convolution(48, 80, 2), _Residual(80), _Residual(80)),
                nn.Sequential(
                    _make_convolution(80, 112, 2), *(_Residual(112, dilation) for dilation in (1, 2, 4, 1))
                ),
            ]
        )
        widths = (112, 80), (80, 48), (48, 24)
        self.reducers = nn.ModuleList(_make_convolution(coarse, fine, size=1) for coarse, fine in widths)
        self.decoders = nn.ModuleList(_Residual(fine) for _, fine in widths)
        self.head = nn.Conv2d(24, detector_format.CHANNEL_COUNT, 1)
        with torch.no_grad():
            self.head.bias[detector_format.Kind.BACKGROUND] = 4
            self.head.bias[detector_format.LOG_LETTER_HEIGHT] = 3

    def forward(self, images: Tensor) -> Tensor:
        """Map image × height × width × 3 to image × channel × height × width, with logits for the kinds."""
        features = images.permute(0, 3, 1, 2).float() / 64 - 2
        skips = []
        for encoder in self.encoders:
            features = encoder(features)
            skips.append(features)
        for reducer, decoder, skip in zip(self.reducers, self.decoders, skips[-2::-1], strict=True):
            features = decoder(nn.functional.interpolate(reducer(features), scale_factor=2.0) + skip)
        return self.head(features)


class CellNetwork(nn.Module):
    EXAMPLE_SHAPE = classes.CROP_SIZE_PX, classes.CROP_SIZE_PX, 3

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _make_convolution(3, 24, 2, size=5),
            _make_convolution(24, 48, 2),
            _Residual(48),
            _make_convolution(48, 96, 2),
            _Residual(96),
            _make_convolution(96, 128, 2),
            nn.Flatten(),
            nn.Linear(128 * (classes.CROP_SIZE_PX // 16) ** 2, 224),
            nn.ReLU(),
            nn.Linear(224, len(classes.CLASSES)),
        )

    def forward(self, crops: Tensor) -> Tensor:
        """Map crop × height × width × 3 to logits, whatever the brightness and contrast round the letter."""
        pixels = crops.permute(0, 3, 1, 2).float()
        margin = classes.CROP_SIZE_PX // 4
        centred = pixels - pixels[..., margin:-margin, margin:-margin].mean((2, 3), keepdim=True)
        deviation = centred[..., margin:-margin, margin:-margin].square().mean((1, 2, 3), keepdim=True).sqrt()
        return self.layers((centred / (deviation + 4)).clamp(-4, 4))


class OcclusionNetwork(nn.Module):
    EXAMPLE_SHAPE = occlusion.CROP_SIZE_PX, occlusion.CROP_SIZE_PX, 6

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _make_convolution(11, 16, 2),
            _make_convolution(16, 32, 2),
            _Residual(32),
            _make_convolution(32, 48, 2),
            _Residual(48),
            nn.Flatten(),
            nn.Linear(48 * (occlusion.CROP_SIZE_PX // 8) ** 2, 64),
            nn.ReLU(),
            nn.Linear(64, len(occlusion.CellState)),
        )

    def forward(self, pairs: Tensor) -> Tensor:
        """Map pair × height × width × 6 to logits. The layers see differences of colour, never colours."""
        crop, typical = (pairs.permute(0, 3, 1, 2).float() / 32).split(3, dim=1)
        middle = slice(occlusion.CROP_SIZE_PX * 3 // 8, occlusion.CROP_SIZE_PX * 5 // 8)
        middle_colour = crop[..., middle, middle].mean((2, 3), keepdim=True)
        differences = [crop - typical, crop - middle_colour, typical - middle_colour]
        distances = [each.abs().sum(1, keepdim=True) / 2 for each in differences[::2]]
        return self.layers(torch.cat([*differences, *distances], dim=1).tanh())


def export_network(network: nn.Module, path: Path) -> None:
    """Write `network` with its weights in half precision, which halves the file. It still runs in single."""
    example = torch.zeros((1, *network.EXAMPLE_SHAPE), dtype=torch.uint8)
    dynamic_axes = {1: "height", 2: "width"} if isinstance(network, TileDetector) else {0: "count"}
    buffer = io.BytesIO()
    torch.onnx.export(
        network.cpu().eval(),
        (example,),
        buffer,
        input_names=["images"],
        dynamic_axes={"images": dynamic_axes},
        dynamo=False,
    )
    model = onnx.load_from_string(buffer.getvalue())
    for weights in model.graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT and len(weights.dims) > 1:
            name = weights.name
            half = onnx.numpy_helper.to_array(weights).astype(np.float16)
            weights.CopyFrom(onnx.numpy_helper.from_array(half, f"{name}.half"))
            model.graph.node.insert(
                0, onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
            )
    onnx.save(model, path)


@torch.no_grad()
def import_weights(network: nn.Module, path: Path) -> None:
    """Load the weights that `export_network` wrote to `path`.

    The export folds each batch normalization into its convolution, so that layer now only adds the bias.
    `network` must therefore stay in evaluation mode.
    """
    graph = onnx.load(path).graph
    tensors = {
        each.name.removesuffix(".half"): torch.tensor(onnx.numpy_helper.to_array(each))
        for each in graph.initializer
    }
    for node in graph.node:
        if node.op_type in ("Conv", "Gemm"):
            module_name = _parse_module_name(node.name)
            layer = network.get_submodule(module_name)
            layer.weight.copy_(tensors[node.input[1]])
            if layer.bias is None:
                layer = network.get_submodule(module_name.removesuffix("0") + "1")
            layer.bias.copy_(tensors[node.input[2]])


def _parse_module_name(node_name: str) -> str:
    """Map "/layers/layers.2/convolution/convolution.0/Conv" to "layers.2.convolution.0"."""
    scopes = node_name.split("/")[1:]
    return ".".join(scope for scope, child in pairwise(scopes) if not child.startswith(f"{scope}."))
