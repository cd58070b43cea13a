"""Records the README's animation from the real app: make screenshot"""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from tests.browsing import Visitor, chromium, serve


def main() -> None:
    frames, shares = [], np.linspace(0.12, 0.7, 20)
    with serve() as (url, _), chromium() as browser:
        visitor = Visitor(browser, f"{url}/ridge", width=1340, height=690)
        move = visitor.hold("alpha")
        for share in shares:
            move(share)
            visitor.page.wait_for_timeout(200)
            frames.append(Image.open(io.BytesIO(visitor.page.screenshot())).convert("RGB"))
    palette = frames[len(frames) // 2].quantize()
    first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in frames)
    file, there_and_back = Path(__file__).with_name("ridge.gif"), [*rest, *rest[-2::-1]]
    first.save(file, append_images=there_and_back, duration=140, loop=0)


if __name__ == "__main__":
    main()
