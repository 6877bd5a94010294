"""Use an installed `rsp` from outside the checkout: some commands, and a cold deep link."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import chromium, open_page, served

rsp = sys.argv[1]
os.environ.pop("PYTHONPATH", None)
with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    os.environ["RSP_CACHE_DIR"] = folder

    def rows(*arguments: str) -> list[dict[str, object]]:
        return json.loads(subprocess.check_output([rsp, *arguments, "--format", "json"]))

    files = next(Path(rsp).parents[1].rglob("rsp_explorer-*/RECORD")).read_text().splitlines()
    assert all(file.startswith(("rsp_", "../")) for file in files), "a name outside rsp_*"
    assert "cook" in [row["predicate"] for row in rows("neighbours", "eat")]
    assert len(rows("prefer", "eat", "--model", "resnik")) == 20
    assert len(rows("evaluate")) == 2
    assert len(rows("correlate", "practice")) == 1
    Path("pairs.csv").write_text("eat,cake,2\n")
    assert rows("build", "pairs.csv", "--out", "own.parquet")[0]["pairs"] == 1
    assert rows("score", "pairs.csv", "--corpus", "own.parquet")[0]["count"] == 2

    assert rows("check", "pairs.csv", "--corpus", "own.parquet")[0]["score"]
    assert rows("check", "pairs.csv")[0]["verdict"] == "Very plausible"

    with served([rsp, "app"]) as server, chromium() as browser:
        page = open_page(browser, f"{server.url}/compare?delta=3&corpus=german&against=")
        assert page.locator(".js-plotly-plot").count() == 3
        assert page.get_by_role("slider", name="δ").get_attribute("aria-valuetext") == "3"
print(f"The installed command and app work: {rsp}")
