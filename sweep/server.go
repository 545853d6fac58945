package sweep

import (
	"cmp"

	"github.com/sweeplint/sweeplint/internal/support/counts"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Server is one kind of worker as a row describes it: the whole of a single-node row, or a worker block of a multinode row.
type Server struct {
	// Role is srt.Aggregated, srt.Prefill or srt.Decode.
	Role string
	Node yamldoc.Node

	Workers, TP, PP, EP, DCP, PCP int
	DPAttention                   bool
	// GPUsPerWorker is 0 if the row has no gpus-per-worker, as in older formats.
	GPUsPerWorker int
}

// Width returns the number of GPUs that one worker's parallelism spans.
func (s Server) Width() int { return counts.Product(s.TP, s.PP, s.PCP) }

// GPUs returns the number of GPUs that one worker gets.
func (s Server) GPUs() int { return cmp.Or(s.GPUsPerWorker, s.Width()) }

// Servers returns the row's kinds of worker. A video row has none.
func (r *Row) Servers() []Server {
	var servers []Server
	add := func(role string, node yamldoc.Node) {
		if node.Get("tp").IsSet() {
			servers = append(servers, readServer(role, node))
		}
	}
	add(srt.Aggregated, r.Node)
	add(srt.Aggregated, r.Node.Get("worker"))
	add(srt.Prefill, r.Node.Get(srt.Prefill))
	add(srt.Decode, r.Node.Get(srt.Decode))
	return servers
}

func readServer(role string, node yamldoc.Node) Server {
	number := func(name string, standard int) int {
		if value, ok := node.Get(name).Int(); ok {
			return max(value, 0)
		}
		return standard
	}
	return Server{
		Role:          role,
		Node:          node,
		Workers:       number("num-worker", 1),
		GPUsPerWorker: number("gpus-per-worker", 0),
		TP:            number("tp", 0),
		PP:            number("pp", 1),
		EP:            number("ep", 1),
		DCP:           number("dcp-size", 1),
		PCP:           number("pcp-size", 1),
		DPAttention:   node.Get("dp-attn").IsTrue(),
	}
}

// GPUs returns the number of GPUs for all workers according to the row. The published throughput is divided by this number.
func (r *Row) GPUs() int {
	total, _ := r.Node.Get("gpus").Int()
	total = max(total, 0)
	for _, server := range r.Servers() {
		total = counts.Sum(total, counts.Product(server.Workers, server.GPUs()))
	}
	return total
}
