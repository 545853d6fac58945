package learn

import (
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// A candidate is a commit that an image may have been built from, or a day on which the main branch may be close to that commit.
type candidate struct {
	query  query
	origin Origin
	// evidence says where the candidate comes from, as a clause that can follow "since".
	evidence string
	isExact  bool
	// mayBeForeign is set for a commit that could belong to any program in the image. A source that lacks the commit is then not worth reporting.
	mayBeForeign bool
}

// maxMetadataCommits bounds the requests that one image's metadata can cause for one source.
const maxMetadataCommits = 4

// statedCandidate returns the candidate for an entry of the setting engine-commits.
func statedCandidate(t Target, ref source.Ref) candidate {
	return candidate{
		query:    query{source: t.Source, ref: ref},
		origin:   fromConfig,
		evidence: "engine-commits states the image's commit",
		isExact:  true,
	}
}

// versionCandidates returns the only candidate for a version of Dynamo or srt-slurm, or nil if the version names no commit.
func versionCandidates(t Target) []candidate {
	ref, ok := versionRef(t.Version)
	if !ok {
		return nil
	}
	q := query{source: t.Source, ref: ref, submodule: t.submodule}
	return []candidate{{query: q, origin: fromVersion, isExact: true}}
}

// imageCandidates returns the candidates that an image's tag and metadata give, best first. The metadata may be empty.
func imageCandidates(t Target, metadata imageEntry) []candidate {
	var unique []candidate
	all := slices.Concat(officialCandidates(t), tagCandidates(t), metadataCandidates(t, metadata), dynamoCandidates(t, metadata), dateCandidates(t, metadata))
	for _, c := range all {
		if !slices.ContainsFunc(unique, func(other candidate) bool { return other.query == c.query }) {
			unique = append(unique, c)
		}
	}
	return unique
}

// officialCandidates returns the release or commit that an engine's makers name in the image's tag, if they do.
func officialCandidates(t Target) []candidate {
	evidence := "the makers' tag names the release"
	ref, ok := officialRelease(t.Source, t.Image)
	if !ok {
		evidence = "the makers' tag names the commit"
		ref, ok = officialNightly(t.Source, t.Image)
	}
	if !ok {
		return nil
	}
	return []candidate{{query: query{source: t.Source, ref: ref}, origin: fromTag, evidence: evidence, isExact: true}}
}

func tagCandidates(t Target) []candidate {
	if isDynamoImage(t.Image) {
		return nil // a commit in the tag is Dynamo's
	}
	var all []candidate
	for _, ref := range commitsInTag(t.Image.Tag) {
		all = append(all, candidate{
			query:    query{source: t.Source, ref: ref},
			origin:   fromTag,
			evidence: fmt.Sprintf("the image's tag names the %s, but is not an official release or nightly, so the build may be patched", ref),
		})
	}
	return all
}

func metadataCandidates(t Target, metadata imageEntry) []candidate {
	var all []candidate
	for _, commit := range metadata.commitsOf(t.Source) {
		ref, _ := source.ParseID(commit.ID)
		c := candidate{query: query{source: t.Source, ref: ref}, mayBeForeign: commit.Source == ""}
		if commit.Setting == "" {
			c.origin = fromHistory
			c.evidence = "the commit comes from the image's build history, where a later step may have changed the engine"
		} else {
			c.origin = fromLabels
			c.evidence = fmt.Sprintf("the commit comes from the label or variable %s, which an image inherits from its base image", commit.Setting)
		}
		all = append(all, c)
	}
	return all
}

// commitsOf returns the first few different commits that may belong to a program.
func (e imageEntry) commitsOf(name string) []namedCommit {
	var commits []namedCommit
	for _, commit := range e.Commits {
		mayBelong := commit.Source == name || commit.Source == ""
		isRepeated := slices.ContainsFunc(commits, func(other namedCommit) bool { return other.ID == commit.ID })
		if mayBelong && !isRepeated && len(commits) < maxMetadataCommits {
			commits = append(commits, commit)
		}
	}
	return commits
}

func isDynamoImage(image imageref.Image) bool { return image.Origin().Product == imageref.Dynamo }

// dynamoCandidates returns the commits of Dynamo that an image may contain. Dynamo's source then gives the engine's release.
func dynamoCandidates(t Target, metadata imageEntry) []candidate {
	var refs []source.Ref
	if isDynamoImage(t.Image) {
		refs = commitsInTag(t.Image.Tag)
		if ref, ok := versionRef(t.Image.Tag); ok && len(refs) == 0 {
			refs = append(refs, ref)
		}
	}
	for _, commit := range metadata.commitsOf(source.Dynamo) {
		if ref, ok := source.ParseID(commit.ID); ok && commit.Source == source.Dynamo {
			refs = append(refs, ref)
		}
	}
	var all []candidate
	for _, ref := range refs {
		all = append(all, candidate{query: query{source: source.Dynamo, ref: ref, pinsOnly: true}, origin: fromDynamo})
	}
	return all
}

// dateCandidates returns the date in an image's tag, and then the image's build date.
func dateCandidates(t Target, metadata imageEntry) []candidate {
	if !mayFollowMain(t) {
		return nil
	}
	var all []candidate
	add := func(day string, origin Origin, name string) {
		if day == "" {
			return
		}
		evidence := fmt.Sprintf("the image's commit is not known, so main is read a day before and a day after %s, %s", day, name)
		all = append(all, candidate{query: query{source: t.Source, day: day}, origin: origin, evidence: evidence})
	}
	add(dayInTag(t.Image.Tag), fromTagDate, "the date in the tag")
	add(metadata.Built, fromBuildDate, "the build date")
	return all
}

// mayFollowMain reports whether the main branch at an image's date can be close to the engine in the image.
// A release is cut on a side branch, and Dynamo's images install a release that may be weeks old.
func mayFollowMain(t Target) bool {
	_, isRelease := officialRelease(t.Source, t.Image)
	contained := t.Image.Origin().Engine
	isOtherEngine := contained != "" && contained != t.Source
	if isRelease || isOtherEngine {
		return false
	}
	return !t.sourceIsGuess && !isDynamoImage(t.Image)
}
