package imageref

import (
	"slices"
	"strings"
)

// A Build lists the parts of an image's tag that name the target platform, such as rocm720 and mi35x.
// It is empty for the publisher's default build.
type Build []string

// A Maker is a maker of GPUs. It is empty where the maker is unknown.
type Maker string

// The known makers of GPUs.
const (
	NVIDIA Maker = "NVIDIA"
	AMD    Maker = "AMD"
)

// The processor architectures, as image indexes name them.
const (
	AMD64 = "amd64"
	ARM64 = "arm64"
)

// String joins the build's parts with dashes, as in "rocm720-mi35x".
func (b Build) String() string { return strings.Join(b, "-") }

// Equal reports whether two builds have the same words, in any order.
func (b Build) Equal(other Build) bool {
	return slices.Equal(slices.Sorted(slices.Values(b)), slices.Sorted(slices.Values(other)))
}

// Maker returns the GPU maker that the build names. It is empty if the build names none, or both.
func (b Build) Maker() Maker {
	var found Maker
	for _, word := range b {
		switch maker := makerOfWord(word); {
		case maker == "":
		case found != "" && found != maker:
			return ""
		default:
			found = maker
		}
	}
	return found
}

// Architectures returns the processor architectures that the build names.
func (b Build) Architectures() []string {
	var found []string
	for _, word := range b {
		for part := range strings.SplitSeq(word, ".") {
			if arch := Architecture(part); arch != "" && !slices.Contains(found, arch) {
				found = append(found, arch)
			}
		}
	}
	return found
}

// Architecture returns AMD64 or ARM64 for a name of either processor architecture, such as aarch64, and "" for any other word.
func Architecture(word string) string {
	switch strings.ToLower(word) {
	case "amd64", "x86_64", "x86":
		return AMD64
	case "arm64", "aarch64":
		return ARM64
	}
	return ""
}

// MakerOfGPU returns the maker of a GPU model such as gb200 or mi355x.
func MakerOfGPU(model string) Maker {
	model = strings.ToLower(model)
	series := model[:strings.IndexAny(model+"0", digits)]
	number := strings.TrimSuffix(model[len(series):], "x")
	switch {
	case series == "rtx" && number != "":
		return NVIDIA
	case !isNumber(number):
	case series == "mi", series == "gfx":
		return AMD
	case len(number) == 3 && slices.Contains([]string{"a", "b", "gb", "gh", "h"}, series):
		return NVIDIA
	}
	return ""
}

func makerOfWord(word string) Maker {
	switch {
	case word == "cuda", isNumbered(word, "cuda"), isNumbered(word, "cu"):
		return NVIDIA
	case word == "rocm", isNumbered(word, "rocm"):
		return AMD
	}
	return MakerOfGPU(word)
}

func isBuildWord(word string) bool {
	switch {
	case makerOfWord(word) != "", len(Build{word}.Architectures()) > 0:
		return true
	case isNumbered(word, "ubuntu"), isNumbered(word, "py"):
		return true
	}
	return word == "runtime"
}

// isNumbered reports whether a word is a name followed by a number, as cu130, rocm7.2 and cuda-13.0 are.
func isNumbered(word, name string) bool {
	number, found := strings.CutPrefix(word, name)
	return found && isNumber(strings.ReplaceAll(strings.TrimLeft(number, "-_"), ".", ""))
}
