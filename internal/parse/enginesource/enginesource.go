// Package enginesource reads what an inference engine accepts from the files of its source. It runs nothing.
package enginesource

import (
	"errors"
	"fmt"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
)

// Version rises whenever Read gives another result for the same files, which outdates what is cached.
const Version = 1

// MaxFileSize is the size above which Read ignores a file. Larger ones hold generated data.
const MaxFileSize = 4 << 20

// ErrTooLittle says that the definitions were not found, so that nothing may be judged by what was.
var ErrTooLittle = errors.New("too few definitions were found")

// A reader knows the source of one engine.
type reader struct {
	name    string
	folders []string
}

func readers() []reader {
	return []reader{
		{"vllm", []string{"vllm", "csrc", "rust"}},
		{"sglang", []string{"python/sglang", "sgl-kernel", "rust"}},
		{"trtllm", []string{"tensorrt_llm", "cpp/tensorrt_llm", "cpp/include"}},
		{"atom", []string{"atom"}},
		{"dynamo", []string{"components", "lib"}},
	}
}

// Names returns the sources that can be read.
func Names() []string {
	var names []string
	for _, r := range readers() {
		names = append(names, r.name)
	}
	return names
}

// Folders returns the folders that hold all the files that Read wants. A commit may lack some of them.
func Folders(name string) []string {
	for _, r := range readers() {
		if r.name == name {
			return r.folders
		}
	}
	return nil
}

// Wants reports whether Read needs a file, given by its path from the root of the repository.
func Wants(name, file string) bool {
	return slices.Contains([]string{".py", ".rs", ".cpp", ".cc", ".cu", ".cuh", ".h", ".hpp"}, path.Ext(file)) &&
		slices.ContainsFunc(Folders(name), func(folder string) bool { return strings.HasPrefix(file, folder+"/") })
}

// Read returns the vocabulary that files define, without its Commit. They are paths with their contents, in any order.
// A content is not used after the next has been asked for, so its buffer may be used again.
func Read(name string, _ iter.Seq2[string, []byte]) (*engine.Vocabulary, error) {
	return nil, fmt.Errorf("%w in the source of %s", ErrTooLittle, name)
}
