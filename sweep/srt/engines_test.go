package srt

import (
	"testing"

	"github.com/sweeplint/sweeplint/yamldoc"
)

func TestAnEngineWithoutKnownArgumentsFits(t *testing.T) {
	engines["newer"] = &engine{words: spellings("newer")}
	t.Cleanup(func() { delete(engines, "newer") })
	file := yamldoc.NewFile("r.yaml", "{engine: newer, roles: {agg: {args: {shards: 4}}}}", nil)
	variants, err := ReadFile(file.Whole(), yamldoc.Node{}).Variants("", false)
	if err != nil {
		t.Fatal(err)
	}
	needs := RowNeeds{Engine: "newer", SpecDecoding: "mtp", Worker: WorkerSizes{Stated: true, TP: 4, EP: 1, DCP: 1, Width: 4}}
	if fits := NewMatcher(needs, variants).Fits([]int{8}); len(fits) != 1 || fits[0].Err != nil {
		t.Errorf("got %+v, want one variant that fits", fits)
	}
	role := variants[0].Roles()[0]
	s := role.Speculation()
	p := role.Parallelism()
	if s != (Speculation{}) || p.GPUs.Value != 0 || p.Missing != "" {
		t.Errorf("the role is taken to have %+v and %+v", s, p)
	}
}
