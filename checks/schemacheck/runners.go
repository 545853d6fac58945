package schemacheck

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

const clusterPrefix = "cluster:"

// crossCheckRunners checks that the labels and the clusters in runners.yaml match. Older files have no clusters, and pass.
func crossCheckRunners(root yamldoc.Node) (found faults) {
	labels := root.Get("labels")
	clusters := root.Get("clusters")
	if !clusters.IsSet() {
		return nil
	}
	clusterOf := map[string]string{}
	for label, runners := range labels.Fields() {
		id, isCluster := strings.CutPrefix(label.Text(), clusterPrefix)
		if !isCluster {
			continue
		}
		if !clusters.Get(id).IsSet() {
			found.add(label, "the label %s has no record %s under clusters", label.Text(), id)
		}
		for _, runner := range runners.Items() {
			if other, taken := clusterOf[runner.Text()]; taken && other != id {
				found.add(runner, "runner %s is in both cluster:%s and cluster:%s", runner.Text(), other, id)
			}
			clusterOf[runner.Text()] = id
		}
	}
	for _, runners := range labels.Fields() {
		for _, runner := range runners.Items() {
			if _, inCluster := clusterOf[runner.Text()]; !inCluster {
				found.add(runner, "runner %s is under no cluster: label", runner.Text())
				clusterOf[runner.Text()] = ""
			}
		}
	}
	for id, cluster := range clusters.Fields() {
		if !labels.Get(clusterPrefix + id.Text()).IsSet() {
			found.add(id, "cluster %s has no label cluster:%[1]s", id.Text())
		}
		found.checkVolumes(cluster)
		found.checkPartitions(cluster.Get("slurm"), labels, labels.Get(clusterPrefix+id.Text()))
	}
	return found
}

func (f *faults) checkVolumes(cluster yamldoc.Node) {
	volumes := cluster.Get("slurm", "volumes")
	download := cluster.Get("models", "download-root")
	roots := []yamldoc.Node{download}
	for _, model := range cluster.Get("models", "entries").Fields() {
		roots = append(roots, model.Get("root"))
	}
	for _, root := range roots {
		if root.IsSet() && !volumes.Get(root.Text()).IsSet() {
			f.add(root, "%s is not one of the cluster's slurm.volumes", root.Text())
		}
	}
	if download.IsSet() && volumes.Get(download.Text(), "visibility").Text() == "node-local" {
		f.add(download, "download-root is %s, and must be a shared volume", download.Text())
	}
}

func (f *faults) checkPartitions(slurm, labels, runners yamldoc.Node) {
	partitions := slurm.Get("partitions")
	if partitions.Len() == 0 {
		return
	}
	if partition := slurm.Get("partition"); !lists(partitions, partition) {
		f.add(partition, "partition %s is not among partitions", partition.Text())
	}
	for _, runner := range runners.Items() {
		count := 0
		for _, partition := range partitions.Items() {
			if lists(labels.Get("partition:"+partition.Text()), runner) {
				count++
			}
		}
		if count != 1 {
			f.add(runner, "runner %s has %d of its cluster's partition: labels, and needs exactly one", runner.Text(), count)
		}
	}
}

func lists(list, value yamldoc.Node) bool {
	return slices.ContainsFunc(list.Items(), func(item yamldoc.Node) bool { return item.Text() == value.Text() })
}
