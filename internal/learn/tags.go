package learn

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// publishedEngine returns the engine whose makers publish an image, or "". Only their tags follow known forms.
func publishedEngine(image imageref.Image) string {
	switch repository := image.Registry() + "/" + image.Path(); repository {
	case "docker.io/vllm/vllm-openai", "docker.io/vllm/vllm-openai-rocm":
		return "vllm"
	case "docker.io/lmsysorg/sglang", "docker.io/lmsysorg/sglang-rocm":
		return "sglang"
	case "nvcr.io/nvidia/tensorrt-llm/release":
		return "trtllm"
	}
	return ""
}

// refOfTag returns the commit that an image's tag names. A form that is not known names none: v0.5.16-mi35x-20260730
// is a nightly and not that release, and a wrong commit would refuse flags that the image has.
func refOfTag(name string, image imageref.Image) (source.Ref, bool) {
	if publishedEngine(image) != name {
		return source.Ref{}, false
	}
	words := strings.Split(image.Tag, "-")
	if last := len(words) - 1; last > 0 && slices.Contains(words[:last], "nightly") {
		// An ID can be all digits too, but then the date stands before it.
		if isDigits(words[last]) && len(words[last]) < 40 && !isDate(words[last-1]) {
			return source.Ref{}, false
		}
		return source.ParseID(words[last])
	}
	if slices.ContainsFunc(words[1:], func(word string) bool { return !isBuildVariant(word) }) {
		return source.Ref{}, false
	}
	return refOfRelease(words[0])
}

// refOfRelease returns the tag of a version such as 0.5.12.post1 or v1.3.0rc14.
func refOfRelease(version string) (source.Ref, bool) {
	version = strings.TrimPrefix(version, "v")
	if strings.Count(version, ".") < 2 {
		return source.Ref{}, false
	}
	return source.ParseTag("v" + version)
}

// refOfVersion returns the commit of Dynamo that a recipe states. A nightly wheel, such as 1.3.0.dev20260710, has no tag.
func refOfVersion(version string) (source.Ref, bool) {
	if ref, ok := source.ParseID(version); ok {
		return ref, true
	}
	if _, date, _ := strings.Cut(version, ".dev"); isDate(date) {
		return source.Ref{}, false
	}
	return refOfRelease(version)
}

// isBuildVariant reports whether a word of a tag only says what a release was built for, as cu130 and mi35x do.
func isBuildVariant(word string) bool {
	if slices.Contains([]string{"amd64", "x86_64", "arm64", "aarch64", "runtime"}, word) {
		return true
	}
	return slices.ContainsFunc([]string{"cu", "cuda", "rocm", "ubuntu", "mi", "b", "gb", "h"}, func(prefix string) bool {
		number, ok := strings.CutPrefix(word, prefix)
		// A longer number could be a date, or with its prefix an abbreviated ID.
		number = strings.ReplaceAll(strings.TrimSuffix(number, "x"), ".", "")
		return ok && isDigits(number) && len(number) <= 4
	})
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func isDate(text string) bool { return len(text) == len("20260730") && isDigits(text) }
