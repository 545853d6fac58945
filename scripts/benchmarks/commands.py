"""The speed of check, plan, bump and audit."""
import csv
import json
import sys
import time

from .flatrepo import MASTER, FlatRepo
from .measure import git, main_files, median_seconds, megabytes, race, run, seconds
from .reciperepo import RecipeRepo


def check(binary, head="HEAD", *flags):
    return [binary, "--base", head + "~1", "--head", head, "--format", "json", *flags]


def one_change(bench):
    binary, heads = bench.binary, git(bench.repo, "rev-list", "--first-parent", "-20", "HEAD").split()
    race(bench.repo, bench.yamllint, {
        "check of the last commit": [check(binary)],
        "check of each of the last 20 commits": [check(binary, head) for head in heads],
        "check of the last commit, as the working tree": [[binary, "--base", "HEAD~1", "--format", "json"]],
        "plan of each of the last 20 commits": [check(binary, head, "plan") for head in heads],
    })


def recipes(bench):
    repo = RecipeRepo(bench.scratch / "recipes")
    repo.change_one_recipe()
    repo.change_shared_defaults()
    one, every = check(bench.binary, "HEAD~1"), check(bench.binary)
    # An unintended fault in the generated files would let the check skip work, and so falsify the time.
    for argv, want in ((one, set()), (every, {"sweep-size"})):
        if (rules := {f["rule"] for f in json.loads(run(argv, repo.root, (0, 1)).stdout)["findings"]}) != want:
            sys.exit(f"the generated change has findings of {rules}, and should have those of {want}")
    race(repo.root, bench.yamllint, {"check of one recipe": [one], "plan of one recipe": [one + ["plan"]]})
    race(repo.root, bench.yamllint, {"check of the shared defaults": [every]}, git(repo.root, "ls-files").splitlines(), turns=3, runs=5)


def slow_changes(bench):
    repo = FlatRepo(bench.scratch / "unknown", 1)
    master = repo.root / MASTER
    master.write_text(master.read_text().replace("        prefill:", "        new-field: 1\n        prefill:", 387))
    git(repo.root, "commit", "-qam", "Add a field")
    race(repo.root, bench.yamllint, {"an unknown field in 387 rows": [check(bench.binary)]}, turns=3, runs=5)
    if not bench.cases:
        return
    with open(bench.cases, newline="") as file:
        cases = list(csv.DictReader(file, delimiter="\t"))

    def command(case):
        return [bench.binary, "--base", case["base"], "--head", case["head"], "--format", "json", *(["--pr", case["pr"]] if case["pr"] != "-" else [])]

    # The 20 slowest changes are timed again, since one run is noisy.
    suspects = sorted(cases, key=lambda case: seconds(command(case), bench.repo))[-20:]
    slowest = max(suspects, key=lambda case: median_seconds(command(case), bench.repo, 5))
    clone = bench.scratch / "slowest"
    git(bench.repo, "clone", "-q", "--shared", ".", str(clone))
    git(clone, "checkout", "-q", slowest["head"])
    race(clone, bench.yamllint, {f"the slowest of {len(cases)} changes, {slowest['case']}": [command(slowest)]}, main_files(clone), turns=3, runs=5)


def scaling(bench):
    binary, repos = bench.binary, [FlatRepo(bench.scratch / f"times{scale}", scale) for scale in (1, 10)]
    for repo in repos:
        repo.change(7)
        repo.change()
    for name, argv in {"one config changed": check(binary, "HEAD~1"), "every config changed": check(binary), "--all": check(binary, "HEAD~1", "--all")}.items():
        (t1, m1), (t10, m10) = ((median_seconds(argv, r.root, 7), megabytes(argv, r.root)) for r in repos)
        print(f"ten times the size, {name}: {t1 * 1000:.0f} to {t10 * 1000:.0f} ms ({t10 / t1:.1f} times), {m1:.0f} to {m10:.0f} MB ({m10 / m1:.1f} times)")


def wide_bump(bench):
    """Bump every config, each with a version that follows its image. An anchor makes the configs share that version."""
    router = '{name: serve, version: "1.0"}'
    styles = {
        "no anchor": ("", router, router),
        "an & in a comment": ("# Q&A\n", router, router),
        "one anchor for all": ("", "&router " + router, "*router"),
    }
    argv = [bench.binary, "bump", "--from", "acme/serve:v1.0", "--to", "v2.0", "--base", "HEAD", "--diff", "--format", "json"]
    for number, (name, (comment, first, others)) in enumerate(styles.items()):
        times = []
        for scale in (1, 10):
            repo = FlatRepo(bench.scratch / f"bump{number}-{scale}", scale)
            master = repo.root / MASTER
            text = master.read_text().replace("serve:v1\n", f"serve:v1.0\n  router: {others}\n")
            master.write_text(comment + text.replace(f"router: {others}", f"router: {first}", 1))
            git(repo.root, "commit", "-qam", "Add the routers")
            if 'version: "2.0"' not in json.loads(run(argv, repo.root, (0, 1)).stdout)["patch"]:
                sys.exit("the routers' versions do not follow the image")
            times.append(median_seconds(argv, repo.root, 3))
        print(f"bump of ten times the configs, {name}: {times[0] * 1000:.0f} to {times[1] * 1000:.0f} ms ({times[1] / times[0]:.1f} times)")


def audit(bench):
    binary, repo = bench.binary, bench.repo
    argv = [binary, "audit", "HEAD", "--format", "json"]
    commits = json.loads(run(argv, repo, (0, 1)).stdout)["commits"]
    start = time.perf_counter()
    singly = [run(check(binary, c["head"], "--landed", *(["--pr", str(c["pr"])] if c["pr"] else [])), repo, (0, 1)).stdout for c in commits]
    slow, fast = time.perf_counter() - start, median_seconds(argv, repo, 3)
    if [json.loads(text)["findings"] for text in singly] != [c["findings"] for c in commits]:
        sys.exit("audit and check disagree")
    print(f"audit of {len(commits)} commits: {fast:.1f} s and {megabytes(argv, repo):.0f} MB; a check for each: {slow:.1f} s, "
          f"{slow / fast:.1f} times as long; the same {sum(len(c['findings']) for c in commits)} findings")
