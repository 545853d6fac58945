package sweep

import (
	"slices"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// Runners is the content of runners.yaml.
type Runners struct {
	// Labels are the values that a config's runner may have.
	Labels []string

	labels, clusters Node
}

func (s *Snapshot) readRunners() *Runners {
	if s.RunnersFile == nil {
		return nil
	}
	root := s.RunnersFile.Whole().Value()
	r := &Runners{labels: root, clusters: root.Get("clusters")}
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

// isFlat reports whether the root of a runners.yaml has the oldest form, a plain map of labels.
func isFlat(root Node) bool {
	return !slices.ContainsFunc([]string{"labels", "clusters", "hardware"}, func(name string) bool { return root.Get(name).Kind() != yamldoc.Absent })
}

// Architectures returns the distinct arch values of the clusters on which a label's jobs may run.
func (r *Runners) Architectures(label string) []string {
	architectures := distinct(r.clustersOf(label), func(cluster Node) string { return cluster.Get("arch").Text() })
	return slices.DeleteFunc(architectures, func(arch string) bool { return arch == "" })
}

// GPUsPerNode returns the size of the nodes behind a label, or 0 if it is unknown or not one size.
func (r *Runners) GPUsPerNode(label string) int {
	sizes := distinct(r.clustersOf(label), func(cluster Node) int {
		size, _ := cluster.Get("gpus-per-node").Int()
		return size
	})
	if len(sizes) != 1 {
		return 0
	}
	return sizes[0]
}

func (r *Runners) clustersOf(label string) []Node {
	members := map[string]bool{}
	for _, runner := range r.labels.Get(label).Items() {
		members[runner.Text()] = true
	}
	var clusters []Node
	for id, cluster := range r.clusters.Fields() {
		if slices.ContainsFunc(r.labels.Get("cluster:"+id.Text()).Items(), func(runner Node) bool { return members[runner.Text()] }) {
			clusters = append(clusters, cluster)
		}
	}
	return clusters
}
