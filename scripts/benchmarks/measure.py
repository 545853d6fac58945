"""Running programs, and timing them."""
import os
import statistics
import subprocess
import sys
import time

ENV = {k: v for k, v in os.environ.items() if not k.startswith(("GIT", "PRE_COMMIT"))}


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


def main_files(repo):
    """Return the paths of the masters and the changelog."""
    return [name for name in git(repo, "ls-files").splitlines() if name.endswith(("-master.yaml", "perf-changelog.yaml")) and "deprecated/" not in name]


def race(repo, yamllint, commands, files=None, turns=7, runs=20):
    """Compare the time of each named list of commands with yamllint's. The programs take turns, so that a busy moment slows both."""
    files = files or main_files(repo)
    theirs, ours = [], {name: [] for name in commands}
    for _ in range(turns):
        theirs.append(seconds([yamllint, *files], repo))
        for name, variants in commands.items():
            ours[name] += [seconds(variants[i % len(variants)], repo) for i in range(runs)]
    slow = statistics.median(theirs)
    print(f"yamllint on {len(files)} files of {sum((repo / name).stat().st_size for name in files) // 1000} kB: {slow:.2f} s")
    for name, times in ours.items():
        fast = statistics.median(times)
        print(f"  {name}: {fast * 1000:.0f} ms, {slow / fast:.0f} times as fast, {max(megabytes(c, repo) for c in commands[name]):.0f} MB")
