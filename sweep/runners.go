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
	// Labels are the valid values of a config's runner field.
	Labels []string

	labels, clusters, hardware yamldoc.Node
	clustersByLabel            memo.Map[string, []yamldoc.Field]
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

// LabelSpan returns the position of a runner label's definition, or the zero Span.
func (r *Runners) LabelSpan(label string) yamldoc.Span {
	if r == nil {
		return yamldoc.Span{}
	}
	key, _ := r.labels.Field(label)
	return key.Span()
}

// isFlat reports whether a runners.yaml has the oldest format, a plain mapping of labels.
func isFlat(root yamldoc.Node) bool {
	isPresent := func(name string) bool { return root.Get(name).Kind() != yamldoc.Absent }
	return !slices.ContainsFunc([]string{"labels", "clusters", "hardware"}, isPresent)
}

// Architectures returns the distinct arch values of the clusters on which a label's jobs may run.
func (r *Runners) Architectures(label string) []string {
	architectures := sets.Distinct(r.clusterRecords(label), func(cluster yamldoc.Node) string { return cluster.Get("arch").Text() })
	return slices.DeleteFunc(architectures, func(arch string) bool { return arch == "" })
}

// Hardware returns the hardware that a runner label names, such as b200 for cluster:b200-east.
func Hardware(label string) string {
	label = strings.TrimPrefix(label, clusterPrefix)
	return label[:strings.IndexAny(label+"-", "-_")]
}

// GPUMaker returns the maker of the GPUs that a config's runner label names. It is empty for an unknown model.
func (c *Config) GPUMaker() imageref.Maker { return imageref.MakerOfGPU(Hardware(c.Runner.Value)) }

// HasGraceCPU reports whether a config's runner label names an NVIDIA superchip such as gb200, which has an ARM processor.
func (c *Config) HasGraceCPU() bool {
	hardware := Hardware(c.Runner.Value)
	return c.GPUMaker() == imageref.NVIDIA && strings.HasPrefix(hardware, "g")
}

const clusterPrefix = "cluster:"

// GPUsPerNode returns the number of GPUs in each node of a runner label, or 0 if the number is unknown or varies.
func (r *Runners) GPUsPerNode(label string) int { return r.NodeSize(label).Value }

// NodeSize is like GPUsPerNode, but also returns the YAML node of the number.
// For a label that belongs to no cluster, it uses the clusters with the same hardware.
func (r *Runners) NodeSize(label string) srt.Size {
	if r == nil {
		return srt.Size{}
	}
	records := r.clusterRecords(label)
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
		varies := size.Value > 0 && value != size.Value
		if value <= 0 || varies {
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
	return r.clustersByLabel.Get(label, func() (clusters []yamldoc.Field) {
		members := r.Members(label)
		isMember := func(runner string) bool { return slices.Contains(members, runner) }
		for id, cluster := range r.clusters.Fields() {
			if slices.ContainsFunc(r.Members(clusterPrefix+id.Text()), isMember) {
				clusters = append(clusters, yamldoc.Field{Key: id, Value: cluster})
			}
		}
		return clusters
	})
}

func (r *Runners) clusterRecords(label string) (records []yamldoc.Node) {
	for _, cluster := range r.Clusters(label) {
		records = append(records, cluster.Value)
	}
	return records
}

// Members returns the names of the runners that have a label.
func (r *Runners) Members(label string) []string {
	if r == nil {
		return nil
	}
	return sets.Distinct(r.labels.Get(label).Items(), yamldoc.Node.Text)
}

// srtSetting returns an srt-slurm setting from the first of a runner label's clusters that defines the setting.
func (r *Runners) srtSetting(label string, path ...string) yamldoc.Node {
	for _, cluster := range r.clusterRecords(label) {
		if node := cluster.Get("slurm", "srt-slurm").Get(path...); node.IsSet() {
			return node
		}
	}
	return yamldoc.Node{}
}
