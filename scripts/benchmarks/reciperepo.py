"""A generated repository in the layout under inferencex-e2e/, with 250 configs and 500 recipes."""
from .flatrepo import ENTRIES, entry
from .measure import git

CONFIGS = 250
CONCURRENCIES = [4, 8, 16, 32]


def settings(indent, count):
    return "".join(f"{' ' * indent}tuning-knob-number-{n}: {n * 64}\n" for n in range(count))


def single_node_recipe(tp):
    variants = "".join(f'\noverride_c{c}:\n  benchmark:\n    env: {{ CONC: "{c}" }}\n  roles:\n    agg:\n      args:\n{settings(8, 6)}' for c in CONCURRENCIES)
    return f"base:\n  schema: 2\n  engine: vllm\n  roles:\n    agg:\n      args:\n        tensor-parallel-size: {tp}\n{settings(8, 40)}{variants}"


def multinode_recipe(workers):
    role = "  {}:\n    nodes: {n}\n    workers: {n}\n    args:\n      tensor-parallel-size: 8\n" + settings(6, 45)
    return "schema: 2\nengine: vllm\nroles:\n" + role.format("prefill", n=1) + role.format("decode", n=workers)


def config(i, multinode):
    if multinode:
        role = "        {}: {{ num-worker: {}, gpus-per-worker: 8, tp: 8, ep: 1, dp-attn: false }}\n"
        rows = [f"      - conc-list: {CONCURRENCIES}\n        srt-recipe: r{n}.yaml\n{role.format('prefill', 1)}{role.format('decode', n)}" for n in (4, 8)]
    else:
        rows = [f"      - {{ tp: {n}, gpus-per-worker: {n}, conc-list: {CONCURRENCIES}, srt-recipe: r{n}.yaml }}\n" for n in (4, 8)]
    return (
        f"demo-fp8-b200-vllm-{i}:\n  image: acme/serve:v1\n  model: acme/Demo\n  model-prefix: demo\n  runner: cluster:b200-lab\n  precision: fp8\n"
        + ("  framework: dynamo-vllm\n  multinode: true\n  disagg: true\n  kv-p2p-transfer: nixl\n" if multinode else "  framework: vllm\n  multinode: false\n")
        + f"  srt-recipe-dir: demo/{i}\n  scenarios:\n    fixed-seq-len:\n    - isl: 8192\n      osl: 1024\n      search-space:\n{''.join(rows)}\n"
    )


class RecipeRepo:
    """Every second config is multinode, and each has two recipes of its own."""

    def __init__(self, root):
        self.root, self.entries = root, ENTRIES
        self.append("configs/runners.yaml", "labels:\n  cluster:b200-lab: [b200-lab_0]\nclusters:\n"
                    "  b200-lab: {gpus-per-node: 8, arch: x86_64, scheduler: slurm, slurm: {partition: batch, exclusive: true}}\n")
        self.append("configs/nvidia-master.yaml", "".join(config(i, i % 2) for i in range(CONFIGS)))
        self.append("perf-changelog.yaml", "".join(entry(n + 1, f"demo-fp8-b200-vllm-{n % CONFIGS}") for n in range(ENTRIES)).lstrip())
        for nodes in ("single", "multi"):
            self.append(f"configs/srt-recipes/fixed-sequence-{nodes}.yaml", "benchmark:\n  type: custom\n  command: bash run.sh\n")
        for i in range(CONFIGS):
            folder, recipe = ("multi_node", multinode_recipe) if i % 2 else ("single_node", single_node_recipe)
            for n in (4, 8):
                self.append(f"benchmarks/{folder}/srt-slurm-recipes/demo/{i}/r{n}.yaml", f"# Recipe {n} of config {i}.\n" + recipe(n).replace("knob", f"knob{i}"))
        git(root, "init", "-qb", "main")
        self.commit()

    def append(self, name, text):
        path = self.root / "inferencex-e2e" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a") as file:
            file.write(text)

    def commit(self, key=None):
        if key:
            self.entries += 1
            self.append("perf-changelog.yaml", entry(self.entries, key))
        git(self.root, "add", ".")
        git(self.root, "commit", "-qm", "Change")

    def change_one_recipe(self):
        self.append("benchmarks/multi_node/srt-slurm-recipes/demo/7/r4.yaml", "      another-knob: 1\n")
        self.commit("demo-fp8-b200-vllm-7")

    def change_shared_defaults(self):
        for nodes in ("single", "multi"):
            self.append(f"configs/srt-recipes/fixed-sequence-{nodes}.yaml", "  env: {WARM_UP: '2'}\n")
        self.commit("demo-*")
