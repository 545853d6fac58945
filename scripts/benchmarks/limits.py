"""What it costs to refuse an input that is beyond a limit."""
import sys

from .flatrepo import MASTER, FlatRepo
from .measure import median_seconds, megabytes, run

BOMB = "a0: &a0 [x]\n" + "".join(f"a{i}: &a{i} [{f'*a{i - 1}, ' * 9}]\n" for i in range(1, 30))


def refusals(bench):
    argv, repo = [bench.binary], FlatRepo(bench.scratch / "limits", 1).root
    sound = (repo / MASTER).read_text()
    for name, text in {
        "alias bomb": BOMB,
        "aliases that repeat a long string": f"s0: &s0 {'x' * 2000}\n" + "".join(f"s{i}: &s{i} [{f'*s{i - 1}, ' * 9}]\n" for i in range(1, 7)),
        "the bomb after 60 MiB of sound configs": "".join(sound.replace("demo-", f"d{i}-") for i in range((60 << 20) // len(sound))) + BOMB,
        "the bomb after an anchor of 990,000 tokens": "z: &z {" + "a," * 495000 + "}\n" + BOMB,
        "9,000 levels": "deep: " + "[" * 9000 + "]" * 9000 + "\n",
        "60 MiB of opening brackets": "deep: " + "[" * (60 << 20) + "\n",
        "file of 65 MiB": "#" * (65 << 20) + "\n",
    }.items():
        (repo / MASTER).write_text(sound + text)
        if "limit of" not in run(argv, repo, (2,)).stderr:
            sys.exit(f"{name}: not refused for a limit")
        print(f"refusal, {name}: {median_seconds(argv, repo, 3, (2,)):.2f} s, {megabytes(argv, repo, (2,)):.0f} MB")
