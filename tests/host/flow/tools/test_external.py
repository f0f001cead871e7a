"""A script stands in for a YoWASP tool, which compiles itself if its cache lacks it."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from litepair.host.flow.tools.external import YOSYS

SCRIPT = """#!/bin/sh
[ -e "$YOWASP_CACHE_DIR/compiled" ] && exit
echo compiling >> '{log}'
sleep 0.3
mkdir -p "$YOWASP_CACHE_DIR" && touch "$YOWASP_CACHE_DIR/compiled"
"""


def test_first_calls_at_once_compile_once_and_again_after_yowasps_cache_goes(tmp_path, monkeypatch):
    script, log = tmp_path / "yowasp-stand-in", tmp_path / "log"
    script.write_text(SCRIPT.format(log=log))
    script.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.setenv("YOWASP_CACHE_DIR", str(tmp_path / "YoWASP"))
    monkeypatch.delenv(YOSYS.variable, raising=False)
    tool = replace(YOSYS, program=script.name)
    for count in (1, 2):
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda _: tool.run([], cwd=tmp_path), range(3)))
        assert log.read_text().count("compiling") == count
        shutil.rmtree(tmp_path / "YoWASP")
