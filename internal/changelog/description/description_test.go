package description

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

var roleNames = map[Role]string{Passing: "passing", New: "new", Old: "old"}

var concurrencyCases = map[string]string{
	"TP8, conc=4-64 for 1k1k":                 "new [4 64]",
	"Concurrency levels: 4, 8, and 16":        "new [4 8 16]",
	"Replace conc-list [1, 4] with [1, 2]":    "old [1 4], new [1 2]",
	"并发从 4-64 调整为 4-128":                      "old [4 64], new [4 128]",
	"Previously conc 1-64":                    "passing [1 64]",
	"Raise concurrency from 64 to 256":        "",
	"Raise conc-end from 64 to 256":           "",
	"Graph batch sizes are 3x CONC (12, 24)":  "",
	"conc 1-8k tokens":                        "",
	"Will grow to conc 4-256 once it is fast": "",
}

func TestConcurrencyClaims(t *testing.T) {
	for text, want := range concurrencyCases {
		var got []string
		for _, claim := range ConcurrencyClaims(text) {
			got = append(got, fmt.Sprint(roleNames[claim.Role], " ", claim.Values))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

var imageCases = map[string]string{
	"Update the image from v1.0 (25d old) to v1.2.":     "old v1.0, new v1.2",
	"Bump image to a/b:v2 and the router to 0.3.2":      "new a/b:v2",
	"Container: `nvcr.io#a/b:1.0`":                      "new nvcr.io#a/b:1.0",
	"Use a/b:v2, replacing a/b:v1":                      "passing a/b:v2, old a/b:v1",
	"Kernels come from a/b:v1":                          "",
	"Upgrade triton from 3.4.0 to 3.5.1":                "",
	"See layers/moe.py:165 and https://example.com/a:b": "",
}

func TestImageClaims(t *testing.T) {
	for text, want := range imageCases {
		var got []string
		for _, claim := range ImageClaims(text) {
			got = append(got, roleNames[claim.Role]+" "+claim.Text)
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestMentions(t *testing.T) {
	cut := []diff.ConcurrencyChange{{Topology: "TP8", Old: []int{4, 8, 16}, New: []int{4, 8}}}
	for text, want := range map[string]bool{
		"Stop at 8": true, "Run 4..8 only": true, "maxconc is lower": true, "减少并发": true,
		"Update configs": false, "Use v0.16.0": false, "Use FP8 and TP8": false, "Set BATCH=16": false, "See #16": false,
		"Use 8 GPUs": false, "Concatenate the endpoints": false,
	} {
		if got := MentionsConcurrency(text, cut); got != want {
			t.Errorf("%q counts as a mention: %t", text, got)
		}
	}
}

// FuzzClaims checks that every claim is a substring of the description, so that a finding can point at the claim.
func FuzzClaims(f *testing.F) {
	for _, cases := range []map[string]string{concurrencyCases, imageCases} {
		for text := range cases {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, claim := range ConcurrencyClaims(text) {
			isBadRange := claim.Range && len(claim.Values) != 2
			if !strings.Contains(text, claim.Text) || !slices.IsSorted(claim.Values) || isBadRange {
				t.Fatalf("%q gives %+v", text, claim)
			}
		}
		for _, claim := range ImageClaims(text) {
			image, err := imageref.Parse(claim.Text)
			fitsOtherRepository := claim.Fits(imageref.Image{Repository: "x/y", Tag: "v9.9"}) && claim.repository == "a/b"
			if !strings.Contains(text, claim.Text) || fitsOtherRepository {
				t.Fatalf("%q gives %+v", text, claim)
			}
			if err == nil && strings.Contains(image.Repository, "/") && image.Host == "" && !claim.Fits(image) {
				t.Fatalf("%q does not fit itself", claim.Text)
			}
		}
		MentionsConcurrency(text, []diff.ConcurrencyChange{{New: []int{1}}})
	})
}
