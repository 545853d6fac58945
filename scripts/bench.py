#!/usr/bin/env python3
"""Measure sweeplint's speed and memory. It needs git, yamllint and GNU time.

  scripts/bench.py BINARY          on generated data of the size of InferenceX
  scripts/bench.py BINARY REPO     with the single check and the audit on REPO's real history

docs/performance.md has the method and the figures.
"""
import argparse
import json
import os
import pathlib
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

ENV = {k: v for k, v in os.environ.items() if not k.startswith(("GIT", "PRE_COMMIT"))}
MASTER, CHANGELOG = "configs/nvidia-master.yaml", "perf-changelog.yaml"
CONFIGS, ENTRIES = 200, 700


def run(argv, cwd, statuses=(0,)):
    done = subprocess.run(argv, cwd=cwd, env=ENV, capture_output=True, text=True)
    if done.returncode not in statuses:
        sys.exit(f"{' '.join(argv)}: exit status {done.returncode}\n{done.stderr}")
    return done


def git(repo, *args):
    return run(["git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", *args], repo).stdout


def seconds(argv, cwd, statuses=(0, 1)):
    start = time.perf_counter()
    run(argv, cwd, statuses)
    return time.perf_counter() - start


def median_seconds(argv, cwd, runs, statuses=(0, 1)):
    return statistics.median(seconds(argv, cwd, statuses) for _ in range(runs))


def megabytes(argv, cwd, statuses=(0, 1)):
    return int(run(["/usr/bin/time", "-f", "%M", *argv], cwd, statuses).stderr.split()[-1]) / 1024


def config(i, version):
    worker = "{role}:\n          num-worker: {n}\n          tp: 8\n          ep: 8\n          dp-attn: true\n          additional-settings:\n          - \"NODES={n}\"\n"
    rows = "".join(
        f"      - conc-list: [{4 * n}, {64 * n + version}]\n        " + worker.format(role="prefill", n=1) + "        " + worker.format(role="decode", n=n)
        for n in range(1, 5)
    )
    return (
        f"demo-fp8-b200-vllm-{i}:\n  image: acme/serve:v{version}\n  model: acme/Demo\n  model-prefix: demo\n  runner: b200\n  precision: fp8\n"
        "  framework: vllm\n  multinode: true\n  disagg: true\n  kv-p2p-transfer: nixl\n"
        f"  scenarios:\n    fixed-seq-len:\n    - isl: 8192\n      osl: 1024\n      search-space:\n{rows}\n"
    )


def entry(number, key):
    bullets = f'    - "Change {number} tunes the scheduler, the cache and the graph sizes, and says at some length why it does so and what was measured"\n' * 3
    return f"\n- config-keys:\n    - {key}\n  description:\n{bullets}  pr-link: https://github.com/acme/bench/pull/{number}\n"


class Generated:
    """A repository whose files are scale times the size of InferenceX's."""

    def __init__(self, root, scale):
        self.root, self.versions = root, [1] * (CONFIGS * scale)
        self.entries = [entry(n + 1, f"demo-fp8-b200-vllm-{n % CONFIGS}") for n in range(ENTRIES * scale)]
        (root / "configs").mkdir(parents=True)
        (root / "configs/runners.yaml").write_text("labels:\n  b200: [b200_0]\n")
        git(root, "init", "-qb", "main")
        self.commit()

    def commit(self):
        (self.root / MASTER).write_text("".join(config(i, v) for i, v in enumerate(self.versions)))
        (self.root / CHANGELOG).write_text("".join(self.entries).lstrip())
        git(self.root, "add", ".")
        git(self.root, "commit", "-qm", f"Change (#{len(self.entries)})")

    def change(self, index=None):
        """Commit a new image and concurrency for one config, or for all."""
        self.versions = [v + (index in (i, None)) for i, v in enumerate(self.versions)]
        self.entries.append(entry(len(self.entries) + 1, "demo-*" if index is None else f"demo-fp8-b200-vllm-{index}"))
        self.commit()


def check(binary, head="HEAD", *flags):
    return [binary, "--base", head + "~1", "--head", head, "--format", "json", *flags]


def one_change(binary, repo, yamllint):
    files = [name for name in git(repo, "ls-files").splitlines() if name.endswith(("-master.yaml", CHANGELOG)) and "deprecated/" not in name]
    commands = {
        "last commit": [check(binary)],
        "each of the last 20 commits": [check(binary, head) for head in git(repo, "rev-list", "--first-parent", "-20", "HEAD").split()],
        "last commit, as the working tree": [[binary, "--base", "HEAD~1", "--format", "json"]],
    }
    theirs, ours = [], {name: [] for name in commands}
    for _ in range(7):  # in turns, so that a busy moment slows both
        theirs.append(seconds([yamllint, *files], repo))
        for name, variants in commands.items():
            ours[name] += [seconds(variants[i % len(variants)], repo) for i in range(20)]
    slow = statistics.median(theirs)
    print(f"yamllint on {len(files)} files: {slow:.2f} s")
    for name, times in ours.items():
        fast = statistics.median(times)
        print(f"check, {name}: {fast * 1000:.0f} ms, {slow / fast:.0f} times as fast, {max(megabytes(c, repo) for c in commands[name]):.0f} MB")


def scaling(binary, scratch):
    repos = [Generated(scratch / f"times{scale}", scale) for scale in (1, 10)]
    for repo in repos:
        repo.change(7)
        repo.change()
    for name, argv in {"one config changed": check(binary, "HEAD~1"), "every config changed": check(binary), "--all": check(binary, "HEAD~1", "--all")}.items():
        (t1, m1), (t10, m10) = ((median_seconds(argv, r.root, 7), megabytes(argv, r.root)) for r in repos)
        print(f"ten times the size, {name}: {t1 * 1000:.0f} to {t10 * 1000:.0f} ms ({t10 / t1:.1f} times), {m1:.0f} to {m10:.0f} MB ({m10 / m1:.1f} times)")


def audit(binary, repo):
    argv = [binary, "audit", "HEAD", "--format", "json"]
    commits = json.loads(run(argv, repo, (0, 1)).stdout)["commits"]
    start = time.perf_counter()
    singly = [run(check(binary, c["head"], "--landed", *(["--pr", str(c["pr"])] if c["pr"] else [])), repo, (0, 1)).stdout for c in commits]
    slow, fast = time.perf_counter() - start, median_seconds(argv, repo, 3)
    if [json.loads(text)["findings"] for text in singly] != [c["findings"] for c in commits]:
        sys.exit("audit and check disagree")
    print(f"audit of {len(commits)} commits: {fast:.1f} s and {megabytes(argv, repo):.0f} MB; a check for each: {slow:.1f} s, "
          f"{slow / fast:.1f} times as long; the same {sum(len(c['findings']) for c in commits)} findings")


def refusals(binary, scratch):
    repo = Generated(scratch / "limits", 1).root
    sound = (repo / MASTER).read_text()
    for name, text in {
        "alias bomb": "a0: &a0 [x]\n" + "".join(f"a{i}: &a{i} [{f'*a{i - 1}, ' * 9}]\n" for i in range(1, 30)),
        "9,000 levels": "deep: " + "[" * 9000 + "]" * 9000 + "\n",
        "60 MiB of opening brackets": "deep: " + "[" * (60 << 20) + "\n",
        "file of 65 MiB": "#" * (65 << 20) + "\n",
    }.items():
        (repo / MASTER).write_text(sound + text)
        if "limit of" not in run([binary], repo, (2,)).stderr:
            sys.exit(f"{name}: not refused for a limit")
        print(f"refusal, {name}: {median_seconds([binary], repo, 3, (2,)):.2f} s, {megabytes([binary], repo, (2,)):.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("binary", type=lambda name: os.path.abspath(shutil.which(name) or name))
    parser.add_argument("repo", nargs="?")
    parser.add_argument("--yamllint", default="yamllint")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch, repo = pathlib.Path(name), args.repo
        if not repo:
            history = Generated(scratch / "history", 1)
            for i in range(100):
                history.change(i)
            repo = history.root
        one_change(args.binary, repo, args.yamllint)
        scaling(args.binary, scratch)
        audit(args.binary, repo)
        refusals(args.binary, scratch)


if __name__ == "__main__":
    main()
