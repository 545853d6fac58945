package sweep

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Runners is the content of runners.yaml.
type Runners struct {
	// Labels are the values that a config's runner may have.
	Labels []string

	labels, clusters, hardware yamldoc.Node
	reached                    memo.Map[string, []yamldoc.Field] // by label
}

func (s *Snapshot) readRunners() *Runners {
	if s.RunnersFile == nil {
		return nil
	}
	root := s.RunnersFile.Whole().Value()
	r := &Runners{labels: root, clusters: root.Get("clusters"), hardware: root.Get("hardware")}
	if !isFlat(root) {
		r.labels = root.Get("labels")
	}
	if r.labels.Kind() != yamldoc.Mapping {
		return nil
	}
	for label := range r.labels.Fields() {
		r.Labels = append(r.Labels, label.Text())
	}
	return r
}

// LabelSpan returns where a label is defined, or the zero Span.
func (r *Runners) LabelSpan(label string) yamldoc.Span {
	if r == nil {
		return yamldoc.Span{}
	}
	key, _ := r.labels.Field(label)
	return key.Span()
}

// isFlat reports whether the root of a runners.yaml has the oldest form, a plain map of labels.
func isFlat(root yamldoc.Node) bool {
	return !slices.ContainsFunc([]string{"labels", "clusters", "hardware"}, func(name string) bool { return root.Get(name).Kind() != yamldoc.Absent })
}

// Architectures returns the distinct arch values of the clusters on which a label's jobs may run.
func (r *Runners) Architectures(label string) []string {
	architectures := sets.Distinct(r.ClustersOf(label), func(cluster yamldoc.Node) string { return cluster.Get("arch").Text() })
	return slices.DeleteFunc(architectures, func(arch string) bool { return arch == "" })
}

// Hardware returns the hardware that a runner label names, such as b200 for cluster:b200-east.
func Hardware(label string) string {
	label = strings.TrimPrefix(label, clusterPrefix)
	return label[:strings.IndexAny(label+"-", "-_")]
}

// GPUMaker returns the maker of the GPUs that a config's runner label names. It is empty for an unknown model.
func (c *Config) GPUMaker() imageref.Maker { return imageref.MakerOfGPU(Hardware(c.Runner.Value)) }

// HasGraceCPU reports whether a config's runner label names one of NVIDIA's superchips, whose processor is an ARM.
func (c *Config) HasGraceCPU() bool {
	hardware := Hardware(c.Runner.Value)
	return c.GPUMaker() == imageref.NVIDIA && strings.HasPrefix(hardware, "g")
}

const clusterPrefix = "cluster:"

// GPUsPerNode returns the size of the nodes behind a label, or 0 if it is unknown or not one size.
func (r *Runners) GPUsPerNode(label string) int { return r.NodeSize(label).Value }

// NodeSize is GPUsPerNode with its place. A label that reaches no cluster takes it from the clusters of its hardware.
func (r *Runners) NodeSize(label string) srt.Size {
	if r == nil {
		return srt.Size{}
	}
	records := r.ClustersOf(label)
	if record := r.hardware.Get(label); record.IsSet() {
		records = []yamldoc.Node{record}
	}
	if len(records) == 0 {
		for id, cluster := range r.clusters.Fields() {
			if Hardware(id.Text()) == Hardware(label) {
				records = append(records, cluster)
			}
		}
	}
	var size srt.Size
	for _, record := range records {
		value, _ := record.Get("gpus-per-node").Int()
		if value <= 0 || size.Value > 0 && value != size.Value {
			return srt.Size{}
		}
		size = srt.Size{Value: value, Node: record.Get("gpus-per-node")}
	}
	return size
}

// Clusters returns the names and records of the clusters on which a label's jobs may run.
func (r *Runners) Clusters(label string) []yamldoc.Field {
	if r == nil {
		return nil
	}
	return r.reached.Get(label, func() (clusters []yamldoc.Field) {
		members := r.Members(label)
		for id, cluster := range r.clusters.Fields() {
			if slices.ContainsFunc(r.Members(clusterPrefix+id.Text()), func(runner string) bool { return slices.Contains(members, runner) }) {
				clusters = append(clusters, yamldoc.Field{Key: id, Value: cluster})
			}
		}
		return clusters
	})
}

func (r *Runners) ClustersOf(label string) (records []yamldoc.Node) {
	for _, cluster := range r.Clusters(label) {
		records = append(records, cluster.Value)
	}
	return records
}

func (r *Runners) Members(label string) []string {
	if r == nil {
		return nil
	}
	return sets.Distinct(r.labels.Get(label).Items(), yamldoc.Node.Text)
}

// srtSetting returns a setting for srt-slurm from the first of a label's clusters that has it.
func (r *Runners) srtSetting(label string, path ...string) yamldoc.Node {
	for _, cluster := range r.ClustersOf(label) {
		if node := cluster.Get("slurm", "srt-slurm").Get(path...); node.IsSet() {
			return node
		}
	}
	return yamldoc.Node{}
}
