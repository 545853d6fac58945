#!/usr/bin/env python3
"""Measure sweeplint's speed and memory. It needs Linux, git, yamllint and GNU time.

  scripts/bench.py BINARY          on generated data of the size of InferenceX
  scripts/bench.py BINARY REPO     with the single check, the editor and the audit on REPO's real history

docs/figures.md has the method and the figures.
"""
import argparse
import os
import pathlib
import shutil
import tempfile

from benchmarks import commands, editor, engines, flatrepo, limits, registry

BENCHMARKS = (
    engines.learning, engines.vocabulary, commands.one_change, commands.recipes, commands.slow_changes,
    editor.edits, commands.scaling, commands.wide_bump, commands.audit, registry.newest, limits.refusals,
)
PARTS = {part.__name__: part for part in BENCHMARKS}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=lambda name: os.path.abspath(shutil.which(name) or name))
    parser.add_argument("repo", nargs="?", type=lambda name: pathlib.Path(name).resolve())
    parser.add_argument("--cases", help="a table of REPO's changes, with the columns case, base, head and pr; the slowest is reported")
    parser.add_argument("--source", action="append", default=[], type=engines.source, metavar="vllm|sglang=DIR", help="a clone of an engine to learn from")
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--yamllint", default="yamllint")
    bench = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        bench.scratch = pathlib.Path(name)
        engines.use_cache(bench, "empty")
        if not bench.repo:
            history = flatrepo.FlatRepo(bench.scratch / "history", 1)
            for i in range(100):
                history.change(i)
            bench.repo = history.root
        for part in bench.only or PARTS:
            PARTS[part](bench)


if __name__ == "__main__":
    main()
