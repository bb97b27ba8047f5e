"""A small U-Net with two outputs: what each pixel is, and where the signatures are."""

from torch import Tensor, nn
from torch.nn import functional


def _layer(inputs: int, outputs: int, kernel: int = 3, stride: int = 1, dilation: int = 1) -> nn.Module:
    padding = dilation * ((kernel - 1) // 2)
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _doubled(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0)


class Segmenter(nn.Module):
    """Takes marks (n, 1, h, w) from 0 to 1, with sides that are multiples of 16.

    Returns logits for pen and for print at every pixel, and for every 8×8 cell a logit for lying in the
    core of a signature's box, followed by the distances to that box's left, top, right and bottom.
    """

    def __init__(self) -> None:
        super().__init__()
        self.down2 = _layer(4, 16)
        self.down4 = nn.Sequential(_layer(16, 32, stride=2), _layer(32, 32))
        self.down8 = nn.Sequential(_layer(32, 48, stride=2), _layer(48, 48))
        self.down16 = _layer(48, 64, stride=2)
        self.context = nn.ModuleList(_layer(64, 64, dilation=dilation) for dilation in (1, 2, 4, 1))
        self.narrow16, self.up8 = _layer(64, 48, 1), _layer(48, 48)
        self.narrow8, self.up4 = _layer(48, 32, 1), _layer(32, 32)
        self.narrow4, self.up2 = _layer(32, 16, 1), _layer(16, 16)
        self.pixels = nn.Conv2d(16, 8, 1)
        self.boxes = nn.Conv2d(48, 5, 1)

    def forward(self, marks: Tensor) -> tuple[Tensor, Tensor]:
        by2 = self.down2(functional.pixel_unshuffle(marks, 2))
        by4 = self.down4(by2)
        by8 = self.down8(by4)
        by16 = self.down16(by8)
        for layer in self.context:
            by16 = by16 + layer(by16)
        by8 = self.up8(by8 + _doubled(self.narrow16(by16)))
        by4 = self.up4(by4 + _doubled(self.narrow8(by8)))
        by2 = self.up2(by2 + _doubled(self.narrow4(by4)))
        return functional.pixel_shuffle(self.pixels(by2), 2), self.boxes(by8)
