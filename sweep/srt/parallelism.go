package srt

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/counts"
	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Size is a number that a recipe implies, and the value that it most depends on. It is 0 if unknown.
type Size struct {
	Value int
	Node  yamldoc.Node
}

// Parallelism is how a role's engine spreads one worker over GPUs.
type Parallelism struct {
	// GPUs are those that the engine uses. Tensor is its own tensor parallelism, which leaves data-parallel ranks out.
	GPUs, Tensor, Data, Pipeline, Expert, DecodeContext Size
	DPAttention                                         bool
	// DPAttentionNode is the argument that decides it, if any.
	DPAttentionNode yamldoc.Node
	PrefillContext  Size
	// Invalid is the key of an argument that should be a size and is no whole number above 0, if there is one.
	Invalid yamldoc.Node
	// Missing names the argument for tensor parallelism, if the role lacks it and the engine's default is not known.
	Missing string
}

// Parallelism reads the role's arguments under all spellings that its engine takes. It is zero for an unknown engine.
func (r Role) Parallelism() Parallelism {
	e := engines[r.Engine]
	// A configuration file may hold any of the sizes.
	if kind := r.Args.Kind(); e == nil || kind != yamldoc.Mapping && kind != yamldoc.Absent || r.Args.Get("config").IsSet() {
		return Parallelism{}
	}
	var invalid yamldoc.Node
	size := func(o option) Size {
		key, node := o.field(r.Args)
		// srt-slurm leaves out an argument that is false.
		if !node.IsSet() || node.Kind() == yamldoc.Bool && !node.IsTrue() {
			return Size{Value: 1}
		}
		value, _ := node.Int()
		// TensorRT-LLM takes -1 for a size that it works out by itself.
		if value <= 0 && (value != -1 || !o.required) {
			invalid = cmp.Or(invalid, key)
		}
		return Size{max(value, 0), node}
	}
	p := Parallelism{Tensor: size(e.tensor), Data: size(e.data), Pipeline: size(e.pipeline), PrefillContext: size(e.prefillContext), DecodeContext: size(e.decodeContext)}
	switch gpus, _ := r.GPUs.Int(); {
	case p.Tensor.Node.IsSet(), e.defaultTensor == oneGPU:
	case e.defaultTensor == remainingGPUs:
		others := counts.Product(p.Pipeline.Value, p.PrefillContext.Value, p.Data.Value)
		p.Tensor = remainingSize(gpus, others)
	default:
		p.Tensor = Size{}
		p.Missing, _ = e.tensor.exactField(yamldoc.Node{})
	}
	// Each of the replicas takes tp GPUs of its own.
	replicas := p.Data.Value
	switched := e.dpAttention.value(r.Args)
	switch ranks := size(e.attentionRanks); {
	case e.tpCountsData:
		p.DPAttention = replicas > 1
		p.DPAttentionNode = p.Data.Node
	case ranks.Value > 1 && !switched.IsTrue():
		p.DPAttention = true
		p.DPAttentionNode = ranks.Node
	case switched.IsTrue() && e.data.exact != nil:
		// The data-parallel ranks then lie within tp.
		p.DPAttention = replicas > 1 || ranks.Value > 1
		p.DPAttentionNode = switched
		replicas = 1
	default:
		p.DPAttention = switched.IsTrue()
		p.DPAttentionNode = switched
	}
	stage := counts.Product(p.Tensor.Value, replicas, p.PrefillContext.Value)
	p.GPUs = Size{counts.Product(stage, p.Pipeline.Value), p.Tensor.Node}
	if replicas > 1 {
		p.GPUs.Node = p.Data.Node
	}
	switch allToAll, enabled := e.allToAll.value(r.Args), e.expertSwitch.value(r.Args); {
	case allToAll.IsSet() && allToAll.Text() != "none":
		p.Expert = Size{p.Tensor.Value, allToAll}
	case enabled.IsTrue():
		p.Expert = Size{stage, enabled}
	case !e.expert.required || e.expert.value(r.Args).IsSet():
		p.Expert = size(e.expert)
	}
	p.Invalid = invalid
	return p
}

// remainingSize divides a worker's GPUs by its other sizes. It rounds up, so that sizes which do not divide
// the GPUs need more GPUs than the worker has.
func remainingSize(gpus, others int) Size {
	if gpus <= 0 || others <= 0 {
		return Size{}
	}
	return Size{Value: (gpus-1)/others + 1}
}

// UnknownSizes returns the arguments that are named like a kind of parallelism, and that Parallelism does not read.
// A newer engine may spread a worker by one of them.
func (r Role) UnknownSizes() (unknown []yamldoc.Field) {
	e := engines[r.Engine]
	for key, value := range r.Args.Fields() {
		name := strings.ReplaceAll(key.Text(), "_", "-")
		isSize := strings.HasSuffix(name, "-parallel-size") || wildcard.MatchAny(spellings("*tp-size", "*dp-size", "*pp-size", "*cp-size"), name)
		if isSize && (e == nil || !slices.ContainsFunc(e.options(), func(o option) bool { return o.isSpelt(name) })) {
			unknown = append(unknown, yamldoc.Field{Key: key, Value: value})
		}
	}
	return unknown
}
