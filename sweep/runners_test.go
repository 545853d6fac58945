package sweep_test

import (
	"fmt"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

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
		if runners := sweeptest.LoadRunners(t, text).Runners(); runners != nil {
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
	runners := sweeptest.LoadRunners(t, sweeptest.RunnersWithClusters).Runners()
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
		if got := sweeptest.LoadRunners(t, text).Runners().NodeSize("h1"); got != (srt.Size{}) {
			t.Errorf("%v give the size %d", sizes, got.Value)
		}
	}
}

func TestAbsentRunnersKnowNothing(t *testing.T) {
	runners := sweeptest.LoadMaster(t, "").Runners()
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
