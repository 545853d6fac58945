package sweep

import (
	"errors"
	"path"

	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// DefaultsPaths returns the files of shared defaults that are merged into a reference's recipe. Later files override earlier files.
// The files need not exist.
func (r *Row) DefaultsPaths(ref RecipeRef) []string {
	if !ref.IsFragment() || r.Scenario.Type == VideoGeneration {
		return nil
	}
	names := []string{"fixed-sequence-single.yaml"}
	if r.Scenario.Type == AgenticCoding {
		names[0] = "agentic.yaml"
	} else if r.Config.Multinode {
		names[0] = "fixed-sequence-multi.yaml"
	}
	if telemetry := r.telemetryDefaults(); telemetry != "" && !ref.IsEval() {
		names = append(names, telemetry)
	}
	for i, name := range names {
		names[i] = path.Join(r.Config.snapshot.Root, srt.DefaultsFolder, name)
	}
	return names
}

// telemetryDefaults returns the name of the defaults file for measuring power, or "" if the row measures none.
// A single-node row always measures power. A multinode row does if it sets power, or if its cluster has a default exporter.
func (r *Row) telemetryDefaults() string {
	runners := r.Config.snapshot.Runners()
	label := r.Config.Runner.Value
	switch {
	case !r.Config.Multinode:
	case r.Field("power") == "" && !runners.srtSetting(label, "extra", "default_gpu_exporter").IsSet():
		return ""
	case runners.srtSetting(label, "power-exporter-port").IsSet():
		return "telemetry-dcgm.yaml"
	}
	return "telemetry-native.yaml"
}

// defaults merges the shared defaults of a recipe reference, skipping files that do not exist.
func (r *Row) defaults(ref RecipeRef) (yamldoc.Node, error) {
	s := r.Config.snapshot
	var merged yamldoc.Node
	for _, name := range r.DefaultsPaths(ref) {
		switch file := s.File(name); {
		case file == nil:
		case file.Whole().Broken():
			return yamldoc.Node{}, ErrBrokenDefaults
		default:
			under := merged
			over := file.Whole().Value()
			merged = s.mergedDefaults.Get([2]yamldoc.Node{under, over}, func() yamldoc.Node { return yamldoc.Merge(under, over, false) })
		}
	}
	return merged, nil
}

// ErrBrokenDefaults reports that a row cannot be bound to its recipe, because a file of shared defaults does not parse.
var ErrBrokenDefaults = errors.New("its shared defaults do not parse")

// DefaultsPaths returns all files of shared defaults, relative to the project's root.
func (s *Snapshot) DefaultsPaths() []string {
	return s.ProjectPaths(yamlFilesIn(srt.DefaultsFolder)...)
}
