"""Record the README's animation. Usage: python -m scripts.record_drag"""

import io

from PIL import Image

from benchmarks.harness import at_rest, chromium, open_page, served, slider
from rsp_core.runtime.folders import app_folder

_STOPS = [7, 9, 11, 13, 15, 13, 11, 9, 7, 5, 3, 5]  # of δ's 32


def main() -> None:
    with chromium() as browser, served() as server, open_page(browser, server.url) as page:
        at_rest(page)
        box, shots = slider(page, "δ").bounding_box(), []
        assert box
        for turn, stop in enumerate(_STOPS):
            page.mouse.move(box["x"] + 8 + stop / 32 * (box["width"] - 16), box["y"] + 12)
            if not turn:
                page.mouse.down()
                page.wait_for_timeout(1000)
            shots += [Image.open(io.BytesIO(page.screenshot())).convert("RGB") for _ in range(2)]
    palette = shots[0].quantize(128)
    first, *rest = (shot.quantize(palette=palette, dither=Image.Dither.NONE) for shot in shots)
    target = app_folder() / "docs" / "drag.gif"
    first.save(
        target, save_all=True, append_images=rest, duration=[700, *[140] * len(rest)], loop=0
    )


if __name__ == "__main__":
    main()
