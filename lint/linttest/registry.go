package linttest

import (
	"context"
	"strings"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// A registry is a fake image registry that answers from the lines of a fixture's registry file.
// An image that is not listed is absent.
type registry string

func (r registry) Resolve(_ context.Context, queries []lint.Query) []lint.Resolution {
	answers := make([]lint.Resolution, len(queries))
	for i, query := range queries {
		answers[i] = r.answer(query.Image)
		if !query.Platforms {
			answers[i].Builds = nil
		}
	}
	return answers
}

func (r registry) answer(wanted imageref.Image) lint.Resolution {
	for line := range strings.Lines(string(r)) {
		fields := append(strings.Fields(line), "", "")
		image, err := imageref.Parse(fields[0])
		if err != nil || image.Registry() != wanted.Registry() || image.Path() != wanted.Path() {
			continue
		}
		if !imageref.IsDigest(fields[1]) {
			return lint.Resolution{Status: lint.Status(fields[1]), Reason: fields[1]}
		}
		answer := lint.Resolution{Status: lint.Found, Digest: fields[1]}
		for _, build := range fields[2:] {
			platform, digest, indexed := strings.Cut(build, "=")
			if digest != "" && digest == wanted.Digest {
				return lint.Resolution{
					Status: lint.Found,
					Digest: digest,
					Builds: []lint.Build{{Digest: digest, Platform: platform}},
				}
			}
			if platform != "" {
				answer.Index = indexed
				answer.Builds = append(answer.Builds, lint.Build{Digest: digest, Platform: platform})
			}
		}
		matchesTag := wanted.Digest == "" && image.Name() == wanted.Name()
		if wanted.Digest == answer.Digest || matchesTag {
			return answer
		}
	}
	return lint.Resolution{Status: lint.Absent}
}
