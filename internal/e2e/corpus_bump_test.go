package e2e_test

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sweeplint/sweeplint/internal/report/findings"
	"github.com/sweeplint/sweeplint/internal/report/schemas/schematest"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// editedLine matches a line of a diff that adds or removes more than a comment.
var editedLine = memo.Regexp(`(?m)^[-+]( *[^-+#\s].*| +- .*)$`)

// configImages returns each config's image, without regard to its spelling.
func configImages(c folder) map[string]imageref.Image {
	var list struct {
		Images []struct {
			Image string
			Keys  []string
		}
	}
	_, stdout, stderr := c.run("images", "--format", "json")
	if err := json.Unmarshal([]byte(stdout), &list); err != nil {
		c.Fatal(stderr)
	}
	images := map[string]imageref.Image{}
	for _, listed := range list.Images {
		for _, key := range listed.Keys {
			image, _ := imageref.Parse(listed.Image)
			image.Enroot = false
			images[key+" "+image.Name()+image.Digest] = image
		}
	}
	return images
}

// TestCorpusBumps uses sweeplint bump to redo each merged change of the corpus that only gives configs one new image.
func TestCorpusBumps(t *testing.T) {
	var bumps atomic.Int64
	t.Cleanup(func() {
		t.Logf("%d bumps", bumps.Load())
		if bumps.Load() == 0 && !t.Skipped() {
			t.Error("no change is a bump")
		}
	})
	eachChange(t, "main-", func(c folder, change change) {
		edited := editedLine().FindAllString(c.git("diff", change.base, "--", "*-master.yaml"), -1)
		if len(edited) == 0 || slices.ContainsFunc(edited, func(line string) bool { return !strings.HasPrefix(line[1:], "  image:") }) {
			return
		}
		keys, image := bumpedConfigs(c, change)
		if image == "" {
			return
		}
		bumps.Add(1)
		want := configImages(c)
		c.git("checkout", "-qf", change.base)
		old := c.read(changelog)
		args := slices.Concat([]string{"bump", "--to", image, "--format", "json"}, keys, change.flags)
		_, stdout, stderr := c.run(args...)
		var result struct {
			Findings []findings.Finding
			Written  []string
		}
		if err := schematest.Check("bump", stdout); err != nil || json.Unmarshal([]byte(stdout), &result) != nil {
			c.Fatalf("%v\n%s", err, stderr)
		}
		if !maps.Equal(configImages(c), want) {
			c.Errorf("the images differ from the merged ones:\n%s", c.git("diff"))
		}
		if added := newEntries(old, c.read(changelog)); len(added) != 1 || slices.ContainsFunc(keys, func(key string) bool { return !added[0].Names(key) }) {
			c.Errorf("no entry lists %v:\n%s", keys, c.git("diff"))
		}
		for _, f := range result.Findings {
			if f.Severity == lint.Error && !strings.HasPrefix(f.Rule, "image-") {
				c.Errorf("%+v", f)
			}
		}
		diff := c.git("diff")
		if status, _, stderr := c.run(args...); status == 2 || c.git("diff") != diff {
			c.Errorf("a second run changed the files: %s", stderr)
		}
	})
}

// bumpedConfigs returns the keys of the changed configs and their new image. The image is "" unless all the configs get the same valid new image.
func bumpedConfigs(c folder, change change) (keys []string, image string) {
	var changes struct {
		Configs []struct {
			Key   string
			Image struct{ Old, New string }
		}
	}
	_, stdout, stderr := c.run("changes", "--base", change.base, "--format", "json")
	if err := json.Unmarshal([]byte(stdout), &changes); err != nil {
		c.Fatal(stderr)
	}
	for _, config := range changes.Configs {
		old, _ := imageref.Parse(config.Image.Old)
		now, err := imageref.Parse(config.Image.New)
		isSecondImage := image != "" && image != config.Image.New
		if err != nil || isSecondImage || old.Same(now) {
			return nil, ""
		}
		keys = append(keys, config.Key)
		image = config.Image.New
	}
	return keys, image
}
