package sweep_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

const runnersWithClusters = `labels:
  cluster:h1-east: [east_0, east_1]
  cluster:h1-west: [west_0]
  cluster:h2-north: [north_0]
  cluster:h3-south: [south_0]
  h1: [east_1, west_0]
  mixed: [east_0, north_0]
  partly: [east_0, south_0]
  own: [east_0]
clusters:
  h1-east: {arch: x86_64, gpus-per-node: 8}
  h1-west: {arch: x86_64, gpus-per-node: 8}
  h2-north: {arch: aarch64, gpus-per-node: 1}
  h3-south: {}
hardware:
  own: {gpus-per-node: 2}
`

func sideWithRunners(t *testing.T, text string) *sweep.Snapshot {
	t.Helper()
	return testRepo{"configs/a-master.yaml": "", "configs/runners.yaml": text}.load(t)
}

func TestLabelsOfEachFormOfRunners(t *testing.T) {
	for text, want := range map[string]string{
		"a: [x]\nb: [y]\n":           "[a b]",
		"labels: {a: [x], b: [y]}\n": "[a b]",
		"labels: [a]\n":              "unreadable",
		"clusters: {a: {}}\n":        "unreadable",
		"hardware: {a: {}}\n":        "unreadable",
		"[a]\n":                      "unreadable",
	} {
		got := "unreadable"
		if runners := sideWithRunners(t, text).Runners(); runners != nil {
			got = fmt.Sprint(runners.Labels)
			if at := runners.LabelSpan("b").Text(); at != "b" {
				t.Errorf("%q defines b at %q", text, at)
			}
		}
		if got != want {
			t.Errorf("%q has the labels %s, want %s", text, got, want)
		}
	}
}

func TestWhatALabelReaches(t *testing.T) {
	runners := sideWithRunners(t, runnersWithClusters).Runners()
	for _, c := range []struct {
		label, clusters, architectures string
		gpus                           int
	}{
		{"cluster:h1-east", "[h1-east]", "[x86_64]", 8},
		{"cluster:h2-north", "[h2-north]", "[aarch64]", 1},
		{"h1", "[h1-east h1-west]", "[x86_64]", 8},
		{"mixed", "[h1-east h2-north]", "[x86_64 aarch64]", 0},
		{"partly", "[h1-east h3-south]", "[x86_64]", 0},
		{"own", "[h1-east]", "[x86_64]", 2},
		{"h2_spare", "[]", "[]", 1},
		{"unknown", "[]", "[]", 0},
	} {
		var clusters []string
		for _, cluster := range runners.Clusters(c.label) {
			clusters = append(clusters, cluster.Key.Text())
		}
		architectures := runners.Architectures(c.label)
		gpus := runners.GPUsPerNode(c.label)
		if fmt.Sprint(clusters) != c.clusters || fmt.Sprint(architectures) != c.architectures || gpus != c.gpus {
			t.Errorf("%s reaches %v, with %v and %d GPUs a node", c.label, clusters, architectures, gpus)
		}
	}
}

func TestNodeSizeIsUnknownUnlessAllClustersAgree(t *testing.T) {
	for _, sizes := range [][2]string{{"1", "8"}, {"0", "8"}, {"null", "8"}, {"-1", "-1"}} {
		text := fmt.Sprintf("labels: {}\nclusters: {h1-a: {gpus-per-node: %s}, h1-b: {gpus-per-node: %s}}\n", sizes[0], sizes[1])
		if got := sideWithRunners(t, text).Runners().NodeSize("h1"); got != (srt.Size{}) {
			t.Errorf("%v give the size %d", sizes, got.Value)
		}
	}
}

func TestAbsentRunnersKnowNothing(t *testing.T) {
	runners := masterOf(t, "").Runners()
	if runners != nil || runners.LabelSpan("a") != (yamldoc.Span{}) || runners.GPUsPerNode("a") != 0 || runners.Clusters("a") != nil {
		t.Errorf("got %v", runners)
	}
}

func TestHardwareOfALabel(t *testing.T) {
	for label, want := range map[string]string{"h1": "h1", "h1-east": "h1", "h1_0": "h1", "cluster:h1-east": "h1", "": ""} {
		if got := sweep.Hardware(label); got != want {
			t.Errorf("%q names %q, want %q", label, got, want)
		}
	}
}

func TestWhichEditsChangeARunner(t *testing.T) {
	for _, c := range []struct {
		label, old, edited string
		same               bool
	}{
		{"h1", "", "", true},
		{"h1", "aarch64", "riscv", true},
		{"mixed", "aarch64", "riscv", false},
		{"mixed", "x86_64", "riscv", false},
		{"own", "gpus-per-node: 2", "gpus-per-node: 4", false},
	} {
		head := sideWithRunners(t, strings.Replace(runnersWithClusters, c.old, c.edited, 1))
		if got := diff.Compare(sideWithRunners(t, runnersWithClusters), head, nil).SameRunner(c.label); got != c.same {
			t.Errorf("%s is the same with %q for %q: %t", c.label, c.edited, c.old, got)
		}
	}
}
