package learn

import (
	"maps"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/internal/registry"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// An imageEntry is the cached part of an image's metadata. Other labels and variables are not cached, since they may contain secrets.
type imageEntry struct {
	// Commits are the commits that the metadata names, best first.
	Commits []namedCommit
	// Built is the image's build date as YYYY-MM-DD, or "" if the image states no plausible date.
	Built string
}

// A namedCommit is a commit ID in an image's labels, variables or build history.
type namedCommit struct {
	ID string
	// Source is the program that the commit belongs to, or "" if the commit could belong to any program in the image.
	Source string
	// Setting is the label or variable that names the commit, or "" if only the build history does.
	Setting string
}

const (
	// revisionLabel is the standard label for a commit. Any publisher sets the label, so the commit need not be an engine's.
	revisionLabel = "org.opencontainers.image.revision"
	// pretendVersion is the build argument with which a Python package is given a version such as 0.5.16.dev20260730+g1a2b3c4.
	pretendVersion = "SETUPTOOLS_SCM_PRETEND_VERSION"
)

var (
	// commitSetting matches names such as ai.vllm.build.commit, TRT_LLM_GIT_COMMIT and SGL_BRANCH, and captures the program's name.
	commitSetting = memo.Regexp(`(?i)(?:^|[._])((?:trt_|tensorrt_)?[a-z]+)(?:[._](?:build|git))?` +
		`[._](?:commit(?:[._](?:sha|id|hash))?|sha|ref|revision|branch|version)$`)
	// assignment matches NAME=VALUE in a build step.
	assignment = memo.Regexp(`([\w.]+)=["']?([\w.+-]+)`)
	// checkout matches a repository's URL with a commit after @ or after git checkout, and captures the repository's name and the commit.
	// No colon may come before the checkout, so that the match does not span another URL.
	checkout = memo.Regexp(`://[\w.-]+/[\w.-]+/([\w-]+)(?:\.git)?(?:@|\s[^:]*?\b(?:checkout|reset --hard)\s+)([0-9a-f]{7,64})\b`)
)

// newImageEntry extracts the commits and the build date from an image's metadata.
func newImageEntry(metadata registry.Metadata) imageEntry {
	inSettings := commitsInSettings(metadata.Settings)
	inHistory := commitsInHistory(metadata.History)
	// The history also lists the steps that set labels. A later step may install another commit than an inherited label names.
	stepOf := func(commit namedCommit) int {
		return slices.IndexFunc(inHistory, func(other namedCommit) bool { return other.ID == commit.ID })
	}
	commits := slices.Concat(inSettings, inHistory)
	slices.SortStableFunc(commits, func(a, b namedCommit) int { return stepOf(a) - stepOf(b) })
	return imageEntry{Commits: commits, Built: dayOf(metadata.Created)}
}

// commitsInSettings returns the commits in an image's labels and variables. The commits that name their program come first.
func commitsInSettings(settings map[string]string) []namedCommit {
	var ofProgram, ofAnyProgram []namedCommit
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		commit, ok := commitInSetting(name, settings[name])
		commit.Setting = name
		switch {
		case !ok:
		case commit.Source != "":
			ofProgram = append(ofProgram, commit)
		default:
			ofAnyProgram = append(ofAnyProgram, commit)
		}
	}
	return append(ofProgram, ofAnyProgram...)
}

// commitsInHistory returns the commits in an image's build steps, from the last step to the first.
func commitsInHistory(steps []string) []namedCommit {
	var commits []namedCommit
	add := func(commit namedCommit) {
		if !slices.Contains(commits, commit) {
			commits = append(commits, commit)
		}
	}
	for _, step := range slices.Backward(steps) {
		for _, match := range checkout().FindAllStringSubmatch(step, -1) {
			if program := programNamed(match[1]); program != "" {
				add(namedCommit{ID: match[2], Source: program})
			}
		}
		for _, match := range assignment().FindAllStringSubmatch(step, -1) {
			if commit, ok := commitInSetting(match[1], match[2]); ok {
				add(commit)
			}
		}
	}
	return commits
}

// commitInSetting returns the commit in a label, variable or build argument whose name says that the value is a commit or a version.
func commitInSetting(name, value string) (namedCommit, bool) {
	var commit namedCommit
	if name != revisionLabel && name != pretendVersion {
		match := commitSetting().FindStringSubmatch(name)
		if match == nil || programNamed(match[1]) == "" {
			return commit, false
		}
		commit.Source = programNamed(match[1])
	}
	commit.ID = strings.ToLower(value)
	// A Python version has the commit after +g, and perhaps a date after the commit.
	if _, local, found := strings.Cut(commit.ID, "+g"); found {
		commit.ID, _, _ = strings.Cut(local, ".")
	}
	_, isID := source.ParseID(commit.ID)
	return commit, isID && dayInTag(commit.ID) == ""
}

// programNamed returns the source's name for any spelling of an engine's or Dynamo's name, and "" for any other word.
func programNamed(word string) string {
	name := imageref.ComponentName(word)
	if !slices.Contains(source.Names(), name) {
		return ""
	}
	return name
}
