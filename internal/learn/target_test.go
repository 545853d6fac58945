package learn

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/sweep/imageref"
)

func TestTargetNames(t *testing.T) {
	id := strings.Repeat("0123456789", 4)
	digest := "@sha256:" + strings.Repeat("a", 64)
	for want, target := range map[string]Target{
		"dynamo 1.2.0":           {Source: "dynamo", Version: "1.2.0"},
		"dynamo 012345678":       {Source: "dynamo", Version: id[:9]},
		"srt-slurm 012345678901": {Source: "srt-slurm", Version: id},
		"acme/serve:v1":          {Source: "vllm", Image: imageOf(t, "acme/serve:v1"+digest)},
		"acme/serve" + digest:    {Source: "vllm", Image: imageOf(t, "acme/serve"+digest)},
	} {
		if got := target.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestEngineOfAnImage(t *testing.T) {
	for text, want := range map[string]string{"acme/my-vllm:1": "vllm", "acme/sglang_dev:1": "sglang", "acme/vllm-sglang:1": "", "acme/serve:vllm": ""} {
		if got := EngineOf(imageOf(t, text)); got != want {
			t.Errorf("%s suggests %q, want %q", text, got, want)
		}
	}
}

func TestWhatACacheSaysOfTheUnlearnt(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for _, c := range []struct {
		target Target
		status Status
		reason string
	}{
		{Target{Source: "sglang", Image: imageOf(t, "lmsysorg/sglang:v0.1.0")}, notLearnt, "sweeplint learn"},
		{Target{Source: "sglang", Image: imageOf(t, "acme/serve:x")}, Unknown, "its tag names no commit of sglang"},
		{Target{Source: "other", Image: imageOf(t, "acme/serve:x")}, Unknown, "reads no source of other"},
		{Target{Image: imageOf(t, "acme/serve:x")}, Unknown, "reads no source of its engine"},
		{Target{Source: "dynamo", Version: "main"}, Unknown, "it is no release and no commit"},
	} {
		o := (&Cache{}).Lookup(c.target)
		message := fmt.Sprint(o.Err())
		isExplained := strings.HasPrefix(message, c.target.String()+" is not learnt") && strings.Contains(message, c.reason)
		if o.Status != c.status || !isExplained {
			t.Errorf("%s: got %s: %v", c.target, o.Status, o.Err())
		}
	}
}

func TestSpellingsOfAnImageAreOneTarget(t *testing.T) {
	var targets []Target
	for _, text := range []string{"nvcr.io#acme/a:1", "nvcr.io/acme/a:1", "nvcr.io/acme/a:2"} {
		targets = append(targets, Target{Source: "vllm", Image: imageOf(t, text)})
	}
	want := []imageref.Image{targets[0].Image, targets[2].Image}
	if got := distinct(targets); len(got) != 2 || got[0].Image != want[0] || got[1].Image != want[1] {
		t.Errorf("got %v, want %v", got, want)
	}
}
