package evidence

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/sweeplint/sweeplint/internal/bump"
	"github.com/sweeplint/sweeplint/internal/bump/imagetext"
	"github.com/sweeplint/sweeplint/internal/registry"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// A Stack is what an image's configuration states about the image's build and libraries. The zero Stack means that nothing is known.
type Stack struct {
	// Built is zero if the image states no plausible build date.
	Built    time.Time
	Versions []Version
	// Unread says why the configuration of an existing image could not be read.
	Unread string

	architectures []string
}

// A Version is the version of a library in an image, such as CUDA 13.0.1.
type Version struct {
	Name    string `json:"name"`
	Version string `json:"version"`
}

// Stacks has the stacks of a bump's images, keyed by digest.
type Stacks map[string]Stack

// libraries lists the variables in which base images state a library's version, best first. No other variable is shown, since any may be a secret.
var libraries = []struct {
	name      string
	variables []string
}{
	{"CUDA", []string{"CUDA_VERSION"}},
	{"ROCm", []string{"ROCM_VERSION"}},
	{"NCCL", []string{"NCCL_VERSION", "NV_LIBNCCL_PACKAGE_VERSION"}},
	{"RCCL", []string{"RCCL_VERSION"}},
	{"PyTorch", []string{"PYTORCH_VERSION", "TORCH_VERSION", "PYTORCH_BUILD_VERSION"}},
	{"TensorRT", []string{"TRT_VERSION", "TENSORRT_VERSION"}},
}

// versionText matches a value that is plainly a version, such as 13.0.1 or 2.9.0a0+145a3a7.
var versionText = memo.Regexp(`^v?\d+\.\d[\w.+-]{0,40}$`)

// ReadStacks reads the configurations of a bump's old and new images from their registries.
func ReadStacks(ctx context.Context, resolver *registry.Resolver, moves []bump.Move) Stacks {
	images := map[string]imageref.Image{}
	for _, move := range moves {
		images[move.OldDigest] = move.Old.Image
		images[move.Digest] = move.To
	}
	delete(images, "")
	stacks := Stacks{}
	var mu sync.Mutex
	var workers sync.WaitGroup
	for digest, image := range images {
		image.Digest = digest
		workers.Go(func() {
			stack := stackOf(resolver.Inspect(ctx, image))
			mu.Lock()
			defer mu.Unlock()
			stacks[digest] = stack
		})
	}
	workers.Wait()
	return stacks
}

func stackOf(metadata registry.Metadata, answer lint.Resolution) Stack {
	stack := Stack{architectures: metadata.Architectures}
	if answer.Status == lint.Unavailable {
		stack.Unread = answer.Reason
	}
	if metadata.HasBuildDate() {
		stack.Built = metadata.Created.UTC()
	}
	for _, library := range libraries {
		for _, variable := range library.variables {
			if value := metadata.Settings[variable]; versionText().MatchString(value) {
				stack.Versions = append(stack.Versions, Version{library.name, value})
				break
			}
		}
	}
	return stack
}

func (s Stack) runsOnAnyProcessor() bool {
	return slices.Contains(s.architectures, imageref.AMD64) && slices.Contains(s.architectures, imageref.ARM64)
}

// mootArchitectures returns the check's remark on an unknown architecture for each runner whose changed images all have both builds.
func (g *gatherer) mootArchitectures() []string {
	hasBothBuilds := map[string]bool{}
	for _, move := range g.Moves {
		hasBothBuilds[move.To.Name()] = g.Stacks[move.Digest].runsOnAnyProcessor()
	}
	var runners []string
	matters := map[string]bool{}
	for _, config := range g.Change.Configs() {
		if config.New == nil {
			continue
		}
		runner := config.New.Runner.Value
		runners = append(runners, runner)
		for _, use := range config.New.Images() {
			matters[runner] = matters[runner] || !hasBothBuilds[use.Image.Name()]
		}
	}
	var moot []string
	for _, runner := range runners {
		if !matters[runner] {
			moot = append(moot, imagetext.UnknownArchitecture(runner))
		}
	}
	return moot
}
