import argparse
import importlib
import platform
import subprocess
import sys

from rsp_core.numeric.parallel import CORES

PARTS = (
    "walk",
    "models",
    "ingest",
    "browser",
    "drag",
    "classroom",
    "quality",
    "events",
    "check",
    "neural",
)

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, walk")
parser.add_argument("--all", action="store_true", help="every part, in about an hour")
options = parser.parse_args()
parts = PARTS if options.all else options.parts or ["walk"]
if unknown := set(parts) - set(PARTS):
    parser.error(f"no such part: {', '.join(unknown)}")

if len(parts) == 1:
    machine = f"{CORES} cores, {platform.machine()}, Python {platform.python_version()}"
    print(f"\n## {parts[0]} ({machine})\n", flush=True)
    importlib.import_module(f"benchmarks.{parts[0]}").main()
else:
    for part in parts:  # each in a fresh process, with nothing cached
        subprocess.run([sys.executable, "-m", "benchmarks", part], check=True)
