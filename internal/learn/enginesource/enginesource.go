// Package enginesource reads what an inference engine accepts from the files of its source. It runs nothing.
//
// Each engine has one file here, and the other files read the forms that the engines share. The engines move their
// definitions often, so a reader searches whole folders for those forms. Package pyindex finds the definitions,
// and package compiler reads the validators.
// Whatever a reader cannot read is left unjudged.
package enginesource

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// Version rises whenever Read gives another result for the same files, which outdates what is cached.
const Version = 3

// MaxFileSize is the size above which Read ignores a file. Larger files contain generated data.
const MaxFileSize = 4 << 20

// ErrTooLittle says that the definitions were not found, so that nothing may be judged by what was.
var ErrTooLittle = errors.New("too few definitions were found")

// A reader knows the source of one engine.
type reader struct {
	// repository is the official repository on GitHub, as OWNER/NAME.
	name, repository string
	// imageWords in an image's name suggest that the image contains this engine.
	imageWords []string
	// folders contain all code that may read a variable, and prefixes are what the variables' names start with.
	folders, prefixes []string
	// defines reports whether a Python file may contain definitions of flags or keys, and so is parsed.
	defines func(path string, text []byte) bool
	// read adds the definitions to a vocabulary that already has its variables. It fails if it finds too few definitions.
	read func(*source, *engine.Vocabulary) error
}

var readers = []reader{vllm, sglang, trtllm, atom, dynamo}

// Names returns the sources that can be read.
func Names() []string {
	var names []string
	for _, r := range readers {
		names = append(names, r.name)
	}
	return names
}

func readerOf(name string) reader {
	if i := slices.Index(Names(), name); i >= 0 {
		return readers[i]
	}
	return reader{}
}

// Repository returns the repository on GitHub in which a source is developed, as OWNER/NAME.
func Repository(name string) string { return readerOf(name).repository }

// ImageWords returns the words in an image's name that suggest an engine.
func ImageWords(name string) []string { return readerOf(name).imageWords }

// Folders returns the folders that contain all the files that Read needs. A commit may lack some of the folders.
func Folders(name string) []string { return readerOf(name).folders }

// Wants reports whether Read needs a file in one of Folders. A name that only tests or benchmarks use is not the engine's.
func Wants(file string) bool {
	isAside := func(part string) bool {
		return slices.Contains([]string{"test", "tests", "benchmark", "benchmarks", "docs", "examples"}, part)
	}
	isCode := slices.Contains([]string{".py", ".rs", ".cpp", ".cc", ".cu", ".cuh", ".h", ".hpp"}, path.Ext(file))
	return isCode && !slices.ContainsFunc(strings.Split(file, "/"), isAside)
}

// Read returns the vocabulary that files define, without its Commit. The files are paths with their contents, in any order.
// Read does not use a file's content after asking for the next file, so the caller may reuse the buffer.
func Read(name string, files iter.Seq2[string, []byte]) (*engine.Vocabulary, error) {
	r := readerOf(name)
	if r.read == nil {
		return nil, fmt.Errorf("there is no reader for %s", name)
	}
	s := newSource(r.prefixes)
	for file, text := range files {
		s.add(r, file, text)
	}
	v := &engine.Vocabulary{Engine: name, VariablePrefixes: r.prefixes}
	v.Variables, v.VariableStems = s.mentions.variables()
	if err := r.read(s, v); err != nil {
		return nil, fmt.Errorf("%w in the source of %s (%w)", ErrTooLittle, name, err)
	}
	v.Flags = merged(v.Flags)
	v.UnreadFlags = s.unreadFlags
	return v, nil
}

// atLeast fails where a reader has found far fewer definitions than any release has had.
func atLeast(least, found int, what string) error {
	if found < least {
		return fmt.Errorf("%d %s, where over %d are usual", found, what, least)
	}
	return nil
}

// merged sorts flags. Of a flag that is defined twice, as in the branches of an if, only the names are certain.
func merged(flags []engine.Flag) []engine.Flag {
	slices.SortStableFunc(flags, func(a, b engine.Flag) int { return cmp.Compare(a.Names[0], b.Names[0]) })
	var once []engine.Flag
	for _, flag := range flags {
		if len(once) == 0 || once[len(once)-1].Names[0] != flag.Names[0] {
			once = append(once, flag)
			continue
		}
		first := &once[len(once)-1]
		first.Choices = nil
		first.Takes = ""
		first.Type = nil
		first.Stores = engine.StoresUnknown
		first.Frontend = first.Frontend && flag.Frontend
		first.Names = wording.AppendNew(first.Names, flag.Names...)
	}
	return once
}
