package capacity

import (
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

// The two names of SGLang's flag for the tensor-parallel size.
const (
	tensorArgument = "tensor-parallel-size"
	tensorAlias    = "tp-size"
)

// checkDPAttention reports an SGLang role whose DP attention ranks do not divide its tensor-parallel size.
// SGLang splits a worker's tp GPUs among these ranks, whereas vLLM gives each data-parallel rank tp GPUs of its own.
func checkDPAttention(job jobs.Job, role srt.Role) {
	if role.Engine != "sglang" {
		return
	}
	sizes := role.Parallelism()
	if !sizes.DPAttention || sizes.Tensor.Value == 0 {
		return
	}
	ranksArgument := attentionRanksArgument(role)
	key, value := role.Argument(ranksArgument)
	ranks, _ := value.Int()
	if ranks <= 1 || sizes.Tensor.Value%ranks == 0 || mayRunOtherSizes(role, ranksArgument) {
		return
	}
	tensor := fmt.Sprintf("the tensor-parallel size of %d", sizes.Tensor.Value)
	if !sizes.Tensor.Node.IsSet() {
		tensor = "the default tensor-parallel size of 1"
	}
	fault := jobs.Fault{
		InRecipe: value.Span(),
		OfRecipe: true,
		StopsJob: true,
		Value:    fmt.Sprintf("DP attention of %s: tp %d, dp %d", role.Name, sizes.Tensor.Value, ranks),
		Message: fmt.Sprintf("the role %s runs DP attention with %s %d, which does not divide %s, so SGLang cannot start",
			role.Name, key.Text(), ranks, tensor),
		Help: fmt.Sprintf("make %s a divisor of %d", key.Text(), sizes.Tensor.Value),
	}
	if ranks > sizes.Tensor.Value {
		fault.Help = fmt.Sprintf("in SGLang, unlike vLLM, tp counts the GPUs of all data-parallel ranks; for %d ranks, set %s to %d or a multiple",
			ranks, tensorArgument, ranks)
	}
	if sizes.Tensor.Node.IsSet() && job.EditsArgument(role, tensorArgument) {
		fault.InRecipe = sizes.Tensor.Node.Span()
	}
	job.Report(fault)
}

// attentionRanksArgument returns the name of the argument that gives an SGLang role its number of DP attention ranks.
// Newer versions have attn-dp-size in place of data-parallel-size with enable-dp-attention.
func attentionRanksArgument(role srt.Role) string {
	_, value := role.Argument("attn-dp-size")
	if ranks, _ := value.Int(); ranks > 1 {
		return "attn-dp-size"
	}
	return "data-parallel-size"
}

// mayRunOtherSizes reports whether SGLang may use another tp or number of DP attention ranks than a role seems to state.
func mayRunOtherSizes(role srt.Role, ranksArgument string) bool {
	// Distributed weights (dwdp-size above 1) overwrite the data-parallel size.
	_, distributed := role.Argument("dwdp-size")
	size, isNumber := distributed.Int()
	isOff := isNumber && size <= 1
	if distributed.IsSet() && !isOff {
		return true
	}
	return jobs.IsAmbiguous(role, tensorArgument) || jobs.IsAmbiguous(role, ranksArgument) || abbreviatesTensorSize(role)
}

// abbreviatesTensorSize reports whether a role shortens the name of tp, as in tensor-parallel.
// SGLang's parser accepts any unique prefix of a flag.
func abbreviatesTensorSize(role srt.Role) bool {
	for key := range role.Args.Fields() {
		name := strings.ReplaceAll(key.Text(), "_", "-")
		isPrefix := strings.HasPrefix(tensorArgument, name) || strings.HasPrefix(tensorAlias, name)
		// Role.Parallelism reads the two full names, and the usual abbreviation tp.
		isRead := name == tensorArgument || name == tensorAlias || name == "tp"
		if isPrefix && !isRead {
			return true
		}
	}
	return false
}
