package sweep_test

import (
	"slices"
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
	"github.com/sweeplint/sweeplint/sweep"
)

func TestWhichSettingsNameImages(t *testing.T) {
	row := rowWithFields(
		t,
		"worker: {additional-settings: [IMAGE=a/b, PREFILL_IMAGE=c/d, REBUILD_IMAGE=1, NO_IMAGE=, OWN_IMAGE=$X, MYIMAGE=e/f, BAD_IMAGE=/g]}",
	)
	var got []string
	for _, use := range row.Config.Images() {
		got = append(got, use.Field+" "+use.At.Text())
		if (use.Err != nil) != (use.Field == "BAD_IMAGE") {
			t.Errorf("%s has the error %v", use.Field, use.Err)
		}
	}
	if want := []string{"IMAGE a/b", "PREFILL_IMAGE c/d", "BAD_IMAGE /g"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestInlinePinsKeepTheSpelling(t *testing.T) {
	const start = "a:\n  image: "
	for image, want := range map[string]string{
		"acme/a":                            "acme/a:latest@" + sweeptest.NewPin,
		"'acme/a:v1'":                       "'acme/a:v1@" + sweeptest.NewPin + "'",
		"|\n    acme/a:v1":                  "|\n    acme/a:v1@" + sweeptest.NewPin,
		"acme/a:v1@" + sweeptest.OldPin:     "acme/a:v1@" + sweeptest.NewPin,
		"reg.io#acme/a:" + sweeptest.OldPin: "reg.io#acme/a:" + sweeptest.NewPin,
		`"acme\x2fa:v1"`:                    `"acme\x2fa:v1"`,
	} {
		text := start + image + "\n"
		if got := afterEdits(text, sweeptest.LoadMaster(t, text).Config("a").Images()[0].PinInline(sweeptest.NewPin)); got != start+want+"\n" {
			t.Errorf("pinning %s gives:\n%s", image, got)
		}
	}
}

func TestAnInlinePinBeatsTheLock(t *testing.T) {
	for image, want := range map[string]string{"acme/a:v1": sweeptest.OldPin, "acme/a:v1@" + sweeptest.NewPin: sweeptest.NewPin, "acme/a:v2": ""} {
		side := sweeptest.Repo{
			"configs/a-master.yaml": "a: {image: '" + image + "'}\n",
			sweep.LockPath:          "# sweeplint.lock version 1\nacme/a:v1 " + sweeptest.OldPin,
		}.Load(t)
		if got := side.Config("a").Images()[0].Pinned(); got != want {
			t.Errorf("%s is pinned to %q, want %q", image, got, want)
		}
	}
}
