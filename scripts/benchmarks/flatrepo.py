"""A generated repository in the layout of August 2026."""
from .measure import git

MASTER, CHANGELOG = "configs/nvidia-master.yaml", "perf-changelog.yaml"
CONFIGS, ENTRIES = 200, 700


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


class FlatRepo:
    """A repository in the layout without recipes, whose files are scale times the size of InferenceX's."""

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
