package sweep

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Row is one item of a search space: a way to serve the model, and the concurrencies to run it at.
type Row struct {
	Config *Config
	Node   yamldoc.Node
	// Item is the scenario's mapping, whose search-space contains the row.
	Item     yamldoc.Node
	Scenario Scenario
	// Topology names the parallelism and serving mode, as in "TP8/EP8 DP-attn MTP".
	Topology string
	// Layout is the part of Topology that places the work on GPUs: "TP8/EP8 DP-attn".
	Layout string
	// Concurrencies are sorted and without repeats. The list is empty if the row's concurrencies are missing or invalid.
	Concurrencies []int
	// ConcurrencySpan is the position of conc-list, or of conc-start and conc-end, or else of the whole row.
	ConcurrencySpan yamldoc.Span
	Settings        []Setting
	Recipes         []RecipeRef

	// Fields are the fields of the row and its scenario item that differ from their defaults, sorted by name.
	Fields []FieldValue

	malformed bool
	bindings  func() []Binding
}

// A Setting is one NAME=value item of a worker's additional-settings.
type Setting struct {
	Name, Value string
	Node        yamldoc.Node
}

// Span returns the position of the setting's value, or of the whole item if the value cannot be found in the source.
func (s Setting) Span() yamldoc.Span {
	span, ok := s.Node.Find(s.Name + "=" + s.Value)
	if ok {
		span.Start += len(s.Name) + 1
	}
	return span
}

// A Point is one benchmark run.
type Point struct {
	Row         *Row
	Concurrency int
}

// Points returns all runs of the config.
func (c *Config) Points() []Point {
	var points []Point
	for _, row := range c.Rows {
		for _, concurrency := range row.Concurrencies {
			points = append(points, Point{row, concurrency})
		}
	}
	return points
}

// String describes the point, as in "8k1k TP8 at concurrency 64".
func (p Point) String() string {
	return fmt.Sprintf("%s %s at concurrency %d", p.Row.Scenario, p.Row.Topology, p.Concurrency)
}

var workerBlocks = []string{"worker", "prefill", "decode"}

// IsWorkerBlock reports whether a field of a multinode row describes a kind of worker: worker, prefill or decode.
func IsWorkerBlock(name string) bool { return slices.Contains(workerBlocks, name) }

func readRow(c *Config, scenario Scenario, item, node yamldoc.Node) *Row {
	row := &Row{Config: c, Node: node, Item: item, Scenario: scenario}
	row.bindings = sync.OnceValue(row.bind)
	row.readConcurrencies()
	row.addFields("", item)
	row.addFields("", node)
	slices.SortStableFunc(row.Fields, func(a, b FieldValue) int { return cmp.Compare(a.Name, b.Name) })
	row.Layout = row.layout()
	row.Topology = row.topology()
	for _, role := range workerBlocks {
		for _, setting := range node.Get(role, "additional-settings").Items() {
			name, value, _ := strings.Cut(setting.Text(), "=")
			row.Settings = append(row.Settings, Setting{name, value, setting})
		}
	}
	row.Recipes = recipeRefs(c, row)
	return row
}

func (r *Row) readConcurrencies() {
	list := r.Node.Get("conc-list")
	start := r.Node.Get("conc-start")
	end := r.Node.Get("conc-end")
	r.ConcurrencySpan = r.Node.Span()
	if list.Len() > 0 {
		r.ConcurrencySpan = list.Span()
		for _, item := range list.Items() {
			value, ok := item.Int()
			if !ok || value <= 0 {
				r.Concurrencies = nil
				break
			}
			r.Concurrencies = append(r.Concurrencies, value)
		}
		r.Concurrencies = sets.Sorted(r.Concurrencies)
	} else if first, ok := start.Int(); ok {
		last, _ := end.Int()
		r.Concurrencies = expandRange(first, last)
		if key, _ := r.Node.Field("conc-start"); key.Span().Start < end.Span().End {
			r.ConcurrencySpan.Start = key.Span().Start
			r.ConcurrencySpan.End = end.Span().End
		}
	}
	r.malformed = len(r.Concurrencies) == 0
}

// expandRange returns the concurrencies of a range: first, doubled as often as fits, and then last.
func expandRange(first, last int) []int {
	if first <= 0 || first > last {
		return nil
	}
	values := []int{first}
	for at := first; at <= last/2; at *= 2 {
		values = append(values, 2*at)
	}
	return slices.Compact(append(values, last))
}

// FormatConcurrencies formats sorted concurrencies as a range such as "4..64" if they form a doubling range, or else as a list.
func FormatConcurrencies(values []int) string {
	switch n := len(values); {
	case n == 0:
		return "none"
	case n == 1:
		return strconv.Itoa(values[0])
	case n > 2 && slices.Equal(values, expandRange(values[0], values[n-1])):
		return fmt.Sprintf("%d..%d", values[0], values[n-1])
	}
	return strings.ReplaceAll(fmt.Sprint(values), " ", ", ")
}

func (r *Row) layout() string {
	var parts []string
	switch {
	case r.Node.Get("prefill").IsSet() || r.Node.Get("decode").IsSet():
		parts = append(parts, r.workers("prefill.", "P"))
		if r.Node.Get("decode").IsSet() && r.Field("decode.num-worker") != "0" {
			parts = append(parts, "+", r.workers("decode.", "D"))
		}
	case r.Node.Get("worker").IsSet():
		parts = append(parts, r.workers("worker.", "x"))
	case r.Field("gpus") != "":
		parts = append(parts, r.Field("gpus")+"-GPU")
	default:
		parts = append(parts, r.parallelism(""))
	}
	return strings.Join(parts, " ")
}

func (r *Row) topology() string {
	parts := []string{r.Layout}
	if mode := r.Field("spec-decoding"); mode != "" {
		parts = append(parts, strings.NewReplacer("mtp", "MTP", "_", "-").Replace(mode))
	}
	if mode := r.Field("kv-offloading"); mode != "" {
		parts = append(parts, strings.ToUpper(mode)+"-offload")
	}
	return strings.Join(parts, " ")
}

func (r *Row) workers(prefix, letter string) string {
	return cmp.Or(r.Field(prefix+"num-worker"), "1") + letter + " " + r.parallelism(prefix)
}

// parallelism formats the sizes and then the switches of a row or a worker block, as in "TP8/EP8 DP-attn".
func (r *Row) parallelism(prefix string) string {
	var sizes, switches []string
	for _, f := range rowFields {
		if f.short == "" {
			continue
		}
		value := r.Field(prefix + f.name)
		isDefault := value == "" && f.standard != ""
		switch {
		case f.kind != switchField && !isDefault:
			sizes = append(sizes, f.short+value)
		case value != "":
			switches = append(switches, " "+f.short)
		}
	}
	return strings.Join(sizes, "/") + strings.Join(switches, "")
}
