package recipeschema

import (
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

func (s checker) checkRole(role srt.Role) {
	node := s.Recipe.Get("roles", role.Name)
	count, isNumber := role.Nodes.Int()
	isCount := isNumber && count >= 1
	switch {
	case !s.Config.Multinode:
	case !role.Nodes.IsSet():
		s.fail(role.At, "state how many nodes its workers take", "the role %s has no nodes%s", role.Name, unplannable)
	case role.Nodes.Text() == "colocate" && role.Name != srt.Decode:
		s.warn(role.Nodes.Span(), "write a number", "the role %s has nodes: colocate, which only decode may have", role.Name)
	case role.Nodes.Text() != "colocate" && !isCount:
		s.warn(role.Nodes.Span(),
			"write a number from 1 up or, for decode on prefill's nodes, colocate",
			"the role %s has nodes: %s", role.Name, role.Nodes.Canonical())
	}
	if key, own := node.Field("engine"); own.IsSet() && s.Recipe.Get("engine").IsSet() {
		s.warn(key.Span(),
			"name the engine either at the top, or in every role", "the role %s names its engine, and so does the recipe", role.Name)
	}
	if key, extra := node.Field("extra_args"); extra.Len() > 0 && role.Engine != "trtllm" {
		s.warn(key.Span(), "move them under args", "the role %s has extra_args, which only trtllm takes", role.Name)
	}
	mayTakeEvents := slices.Contains([]string{"sglang", "vllm", ""}, role.Engine)
	if key, events := node.Field("kv_events"); isOn(events) && !mayTakeEvents {
		s.warn(key.Span(), "remove it", "the role %s has kv_events, which only sglang and vllm take", role.Name)
	}
	if key, store := node.Field("mooncake_store_config"); store.IsSet() && role.Engine != "trtllm" && role.Engine != "" {
		s.warn(key.Span(), "remove it", "the role %s has mooncake_store_config, which only trtllm takes", role.Name)
	}
	if role.Engine == "trtllm" {
		s.checkMooncakeStore(role)
	}
	if key, indices := node.Field("gpu_indices"); indices.IsSet() {
		if problem := s.indicesProblem(role, indices); problem != "" {
			s.warn(key.Span(),
				"list each worker's GPUs by their index on the node, as in [[0, 1], [2, 3]]", "gpu_indices of %s %s", role.Name, problem)
		}
	}
}

// indicesProblem returns what is wrong with a role's gpu_indices, or "".
// The value is a list of GPUs, or one such list for each worker on a node.
func (s checker) indicesProblem(role srt.Role, indices yamldoc.Node) string {
	slots := indices.Items()
	if indices.Item(0).Kind() != yamldoc.List {
		slots = []yamldoc.Node{indices}
	}
	perNode := s.GPUsPerNode().Value
	perWorker := 0
	for _, server := range s.Row.Servers() {
		if server.Role == role.Name {
			perWorker = server.GPUsPerWorker
		}
	}
	switch {
	case s.Recipe.Get("roles", srt.Decode, "nodes").Text() == "colocate":
		return "does not go with colocate"
	case perNode > 0 && perWorker >= perNode:
		return "is given for a worker that takes a whole node"
	}
	seen := map[int]bool{}
	for _, slot := range slots {
		if len(slot.Items()) == 0 {
			return "is not a list of GPUs"
		}
		for _, item := range slot.Items() {
			index, ok := item.Int()
			exceedsNode := perNode > 0 && index >= perNode
			switch {
			case !ok || index < 0 || exceedsNode:
				return "holds " + item.Canonical() + ", which is no GPU of a node"
			case seen[index]:
				return fmt.Sprintf("holds %d twice", index)
			default:
				seen[index] = true
			}
		}
		if perWorker > 0 && slot.Len() != perWorker {
			return fmt.Sprintf("gives a worker %s, and the row gives it %d", wording.Count(slot.Len(), "GPU"), perWorker)
		}
	}
	return ""
}
