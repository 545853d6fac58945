package sweep

import (
	"cmp"

	"github.com/sweeplint/sweeplint/internal/support/counts"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Server is one kind of worker as a row states it: the row itself on a single node, or one of its worker blocks.
type Server struct {
	// Role is Aggregated, Prefill or Decode.
	Role string
	Node yamldoc.Node

	Workers, TP, PP, EP, DCP, PCP int
	DPAttention                   bool
	// GPUsPerWorker is 0 in formats that do not state it.
	GPUsPerWorker int
}

// Width returns the GPUs that one worker's parallelism spans.
func (s Server) Width() int { return counts.Product(s.TP, s.PP, s.PCP) }

// GPUs returns those of one worker.
func (s Server) GPUs() int { return cmp.Or(s.GPUsPerWorker, s.Width()) }

// Servers returns the row's kinds of worker. A video row has none.
func (r *Row) Servers() []Server {
	var servers []Server
	for _, block := range [][2]string{{"", srt.Aggregated}, {"worker", srt.Aggregated}, {srt.Prefill, srt.Prefill}, {srt.Decode, srt.Decode}} {
		node := r.Node
		if block[0] != "" {
			node = node.Get(block[0])
		}
		number := func(name string, standard int) int {
			if value, ok := node.Get(name).Int(); ok {
				return max(value, 0)
			}
			return standard
		}
		if node.Get("tp").IsSet() {
			servers = append(servers, Server{
				Role: block[1], Node: node, Workers: number("num-worker", 1), GPUsPerWorker: number("gpus-per-worker", 0),
				TP: number("tp", 0), PP: number("pp", 1), EP: number("ep", 1), DCP: number("dcp-size", 1), PCP: number("pcp-size", 1),
				DPAttention: node.Get("dp-attn").IsTrue(),
			})
		}
	}
	return servers
}

// GPUs returns the row's own figure for all of its workers, by which published throughput is divided.
func (r *Row) GPUs() int {
	total, _ := r.Node.Get("gpus").Int()
	total = max(total, 0)
	for _, server := range r.Servers() {
		total = counts.Sum(total, counts.Product(server.Workers, server.GPUs()))
	}
	return total
}
