package srt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/counts"
	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Size is a number that follows from a recipe, with the YAML node that chiefly determines the number. Value is 0 if unknown.
type Size struct {
	Value int
	Node  yamldoc.Node
}

// Parallelism is how a role's engine spreads one worker over GPUs.
type Parallelism struct {
	// GPUs is the number of GPUs that the engine uses. Tensor is the engine's tensor-parallel size, without data-parallel ranks.
	GPUs, Tensor, Data, Pipeline, Expert, DecodeContext Size
	DPAttention                                         bool
	// DPAttentionNode is the argument that determines DPAttention, if any.
	DPAttentionNode yamldoc.Node
	PrefillContext  Size
	// Invalid is the key of the first size argument whose value is not a whole number above 0, if any.
	Invalid yamldoc.Node
	// Missing names the argument for tensor parallelism, if the role lacks it and the engine's default is not known.
	Missing string
}

// Parallelism reads the role's parallel sizes, under all spellings that its engine accepts. The result is zero for an unknown engine.
func (r Role) Parallelism() Parallelism {
	e := engines[r.Engine]
	argsReadable := r.Args.Kind() == yamldoc.Mapping || r.Args.Kind() == yamldoc.Absent
	// The argument named config loads a file, which may set any parallel size.
	if e == nil || !argsReadable || r.Args.Get("config").IsSet() {
		return Parallelism{}
	}
	sizes := sizeReader{args: r.Args}
	p := Parallelism{
		Tensor:         sizes.read(e.tensor),
		Data:           sizes.read(e.data),
		Pipeline:       sizes.read(e.pipeline),
		PrefillContext: sizes.read(e.prefillContext),
		DecodeContext:  sizes.read(e.decodeContext),
	}
	switch gpus, _ := r.GPUs.Int(); {
	case p.Tensor.Node.IsSet(), e.defaultTensor == oneGPU:
	case e.defaultTensor == remainingGPUs:
		others := counts.Product(p.Pipeline.Value, p.PrefillContext.Value, p.Data.Value)
		p.Tensor = remainingSize(gpus, others)
	default:
		p.Tensor = Size{}
		p.Missing, _ = e.tensor.exactField(yamldoc.Node{})
	}
	// Each data-parallel replica takes tp GPUs of its own.
	replicas := p.Data.Value
	switched := e.dpAttention.value(r.Args)
	switch ranks := sizes.read(e.attentionRanks); {
	case e.tpCountsData:
		p.DPAttention = replicas > 1
		p.DPAttentionNode = p.Data.Node
	case ranks.Value > 1 && !switched.IsTrue():
		p.DPAttention = true
		p.DPAttentionNode = ranks.Node
	case switched.IsTrue() && e.data.exact != nil:
		// With DP attention switched on, the data-parallel ranks share the tp GPUs.
		p.DPAttention = replicas > 1 || ranks.Value > 1
		p.DPAttentionNode = switched
		replicas = 1
	default:
		p.DPAttention = switched.IsTrue()
		p.DPAttentionNode = switched
	}
	stageGPUs := counts.Product(p.Tensor.Value, replicas, p.PrefillContext.Value)
	p.GPUs = Size{counts.Product(stageGPUs, p.Pipeline.Value), p.Tensor.Node}
	if replicas > 1 {
		p.GPUs.Node = p.Data.Node
	}
	allToAll := e.allToAll.value(r.Args)
	expertSwitch := e.expertSwitch.value(r.Args)
	switch {
	case allToAll.IsSet() && allToAll.Text() != "none":
		p.Expert = Size{p.Tensor.Value, allToAll}
	case expertSwitch.IsTrue():
		p.Expert = Size{stageGPUs, expertSwitch}
	case !e.expert.required || e.expert.value(r.Args).IsSet():
		p.Expert = sizes.read(e.expert)
	}
	p.Invalid = sizes.firstInvalid
	return p
}

// A sizeReader reads parallel sizes from an engine's arguments, and remembers the key of the first invalid size.
type sizeReader struct{ args, firstInvalid yamldoc.Node }

func (s *sizeReader) read(o option) Size {
	key, node := o.field(s.args)
	// srt-slurm does not pass an argument whose value is false.
	isFalse := node.Kind() == yamldoc.Bool && !node.IsTrue()
	if !node.IsSet() || isFalse {
		return Size{Value: 1}
	}
	value, _ := node.Int()
	// TensorRT-LLM accepts -1 for a size that it should compute itself.
	isAutomatic := value == -1 && o.required
	if value <= 0 && !isAutomatic {
		s.firstInvalid = cmp.Or(s.firstInvalid, key)
	}
	return Size{max(value, 0), node}
}

// remainingSize divides a worker's GPUs by its other sizes. It rounds up, so that sizes which do not divide
// the GPUs need more GPUs than the worker has.
func remainingSize(gpus, others int) Size {
	if gpus <= 0 || others <= 0 {
		return Size{}
	}
	return Size{Value: counts.DivideUp(gpus, others)}
}

// UnknownSizes returns the arguments that are named like a parallel size, but that Parallelism does not read.
// In a newer engine, such an argument may change how many GPUs a worker uses.
func (r Role) UnknownSizes() (unknown []yamldoc.Field) {
	e := engines[r.Engine]
	for key, value := range r.Args.Fields() {
		name := strings.ReplaceAll(key.Text(), "_", "-")
		isSize := strings.HasSuffix(name, "-parallel-size") || wildcard.MatchAny(spellings("*tp-size", "*dp-size", "*pp-size", "*cp-size"), name)
		isKnown := e != nil && slices.ContainsFunc(e.options(), func(o option) bool { return o.isSpelt(name) })
		if isSize && !isKnown {
			unknown = append(unknown, yamldoc.Field{Key: key, Value: value})
		}
	}
	return unknown
}
