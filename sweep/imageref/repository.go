package imageref

import (
	"path"
	"slices"
	"strings"
)

// Dynamo is the component name of NVIDIA Dynamo. Its images contain an engine, and their tags are Dynamo's versions.
const Dynamo = "dynamo"

// A Repository describes who publishes an image repository, and what its images contain. An unknown field is empty.
type Repository struct {
	// Official is set if the developers of an engine, or of Dynamo, publish in the repository.
	Official bool
	// Engine is the engine that the images contain.
	Engine string
	// Product is the component whose version and commit the tags give.
	Product string

	// maker is the GPU maker for every tag that does not name a maker.
	maker Maker
	// defaultMaker is the GPU maker for releases and nightlies that do not name a maker. Other tags may be for any GPU.
	defaultMaker Maker
}

var official = map[string]Repository{
	"docker.io/vllm/vllm-openai":                   {Engine: "vllm", Product: "vllm", maker: NVIDIA},
	"docker.io/vllm/vllm-openai-rocm":              {Engine: "vllm", Product: "vllm", maker: AMD},
	"docker.io/lmsysorg/sglang":                    {Engine: "sglang", Product: "sglang", defaultMaker: NVIDIA},
	"docker.io/lmsysorg/sglang-rocm":               {Engine: "sglang", Product: "sglang", maker: AMD},
	"nvcr.io/nvidia/tensorrt-llm/release":          {Engine: "trtllm", Product: "trtllm", maker: NVIDIA},
	"nvcr.io/nvidia/ai-dynamo/vllm-runtime":        {Engine: "vllm", Product: Dynamo, maker: NVIDIA},
	"nvcr.io/nvidia/ai-dynamo/sglang-runtime":      {Engine: "sglang", Product: Dynamo, maker: NVIDIA},
	"nvcr.io/nvidia/ai-dynamo/tensorrtllm-runtime": {Engine: "trtllm", Product: Dynamo, maker: NVIDIA},
}

// repositoryOf describes a repository, given as HOST/PATH with the canonical host.
// A repository whose path ends like an official repository's counts as a copy, with the same Product.
func repositoryOf(name string) Repository {
	if repository, found := official[name]; found {
		repository.Official = true
		return repository
	}
	var repository Repository
	for officialName, original := range official {
		if lastName(officialName) == lastName(name) {
			repository.Product = original.Product
		}
	}
	words := strings.FieldsFunc(name, func(r rune) bool { return r == '/' || r == '-' })
	if slices.Contains(words, "rocm") {
		repository.maker = AMD
	}
	if strings.Contains(name, "/ai-dynamo/") {
		repository.Product = Dynamo
	}
	return repository
}

// lastName returns the last part of a repository's path that names the software.
func lastName(name string) string { return path.Base(strings.TrimSuffix(name, "/release")) }

// gpuMaker returns the GPU maker that a tag in the repository is built for, or "" if that is unknown.
func (r Repository) gpuMaker(tag Tag) Maker {
	switch {
	case tag.Build.Maker() != "":
		return tag.Build.Maker()
	case r.maker != "":
		return r.maker
	case tag.Family == Named && !slices.Contains(channelWords, tag.Text):
		return ""
	case slices.ContainsFunc(tag.Build, func(word string) bool { return !isBuildWord(word) }):
		return "" // an unknown suffix of the tag may name another maker's GPU
	}
	return r.defaultMaker
}

// HasOfficialImage reports whether this package knows an official image repository for an engine.
func HasOfficialImage(engine string) bool {
	for _, repository := range official {
		if repository.Engine == engine {
			return true
		}
	}
	return false
}

// ComponentName returns one name for all spellings of a component, such as trtllm for tensorrt_llm.
func ComponentName(name string) string {
	name = strings.ReplaceAll(strings.ToLower(name), "_", "-")
	switch name {
	case "sgl":
		return "sglang"
	case "trt-llm", "tensorrt-llm", "tensorrtllm":
		return "trtllm"
	case "pytorch":
		return "torch"
	case "ai-dynamo":
		return Dynamo
	}
	return name
}
