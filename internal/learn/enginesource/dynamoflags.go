package enginesource

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// A workerReader reads the flags of one of Dynamo's workers.
type workerReader struct {
	*source
	// visible are the worker's own files, and then the files that all workers share.
	visible []*pyindex.File
	// helpers are the functions that define a flag for their caller, who gives the name as flag_name.
	helpers map[string]bool
	// unread are the starts of the names of flags whose definitions could not be read.
	unread []string
}

func newWorkerReader(s *source, visible []*pyindex.File) *workerReader {
	r := &workerReader{source: s, visible: visible, helpers: map[string]bool{}}
	for _, f := range visible {
		for name, function := range f.Functions {
			if pyindex.HasParameter(function, "flag_name") && function.Body.HasCall(isAdder) {
				r.helpers[name] = true
			}
		}
	}
	return r
}

func isAdder(function string) bool {
	return wording.HasAnyPrefix(function, "add_", "_add_", "register_")
}

// flags reads plain calls of add_argument, calls of the helpers, and the older tables with "flags".
func (r *workerReader) flags(f *pyindex.File) []engine.Flag {
	flags := r.tableFlags(f)
	hasTable := len(flags) > 0
	for call := range f.Block.Calls(func(name string) bool { return isAdder(name) || r.helpers[name] }) {
		name := call.Keywords["flag_name"]
		isFromTable := hasTable && strings.Contains(call.Arg(0).Text(), "flags")
		isPassedOn := r.isInHelper(f, call) && call.Arg(0).Literal() == "" && name.Literal() == ""
		switch {
		case isFromTable, isPassedOn:
		case len(name) > 0:
			flags = append(flags, r.helperFlag(f, call)...)
		case call.Name == "add_argument":
			if names := r.names(f, call.Args...); len(names) > 0 {
				flag := newFlag(f.At(call.Line), names...)
				r.applyCall(&flag, f, call)
				flags = append(flags, flag)
			}
		case r.helpers[call.Name]:
			r.markUnread("")
		}
	}
	return flags
}

func (r *workerReader) isInHelper(f *pyindex.File, call python.Call) bool {
	for name, function := range f.Functions {
		if r.helpers[name] && function.Line < call.Line && call.Line <= lastLine(function.Body) {
			return true
		}
	}
	return false
}

// namesAliases matches a helper's keyword for further names of the flag, such as obsolete_flag.
var namesAliases = memo.Regexp(`_flags?$|alias`)

// helperFlag returns the flag that a call with flag_name defines, or none if the name cannot be read.
func (r *workerReader) helperFlag(f *pyindex.File, call python.Call) []engine.Flag {
	names := r.names(f, call.Keywords["flag_name"])
	for _, keyword := range slices.Sorted(maps.Keys(call.Keywords)) {
		if namesAliases().MatchString(keyword) {
			names = append(names, r.names(f, call.Keywords[keyword])...)
		}
	}
	if len(names) == 0 {
		return nil
	}
	flag := newFlag(f.At(call.Line), names...)
	call.Keywords["type"] = call.Keywords["arg_type"]
	r.applyKeywords(&flag, f, call.Keywords)
	switch {
	case strings.Contains(call.Name, "negatable"):
		makeNegatable(&flag)
	case call.Name != "add_argument" || len(call.Spread) > 0:
		// The flag may be a switch, so --no-NAME must not be refused.
		makeNegatable(&flag)
		flag.Takes = ""
		flag.Type = nil
	}
	return []engine.Flag{flag}
}

// names returns the flags' names among a call's arguments, and records an argument that cannot be read.
func (r *workerReader) names(f *pyindex.File, arguments ...python.Expr) []string {
	var names []string
	for _, argument := range arguments {
		list := r.ListOf(pyindex.Term{Expr: argument, File: f})
		names = append(names, list.Values...)
		if list.Incomplete {
			text, _ := argument.Words()
			start, _, _ := strings.Cut(text, "{")
			r.markUnread(start)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, "-") })
}

func (r *workerReader) markUnread(start string) {
	r.unread = wording.AppendNew(r.unread, cmp.Or(start, "-"))
}

func (r *workerReader) tableFlags(f *pyindex.File) []engine.Flag {
	var flags []engine.Flag
	for expr := range f.Block.Exprs() {
		for i := range expr {
			keywords, _ := entries(expr[i : i+1])
			if names := r.names(f, keywords["flags"]); len(names) > 0 {
				flag := newFlag(f.At(expr[i].Line), names...)
				r.applyKeywords(&flag, f, keywords)
				flags = append(flags, flag)
			}
		}
	}
	return flags
}

// markForeignGroups records a group of flags, or a function that adds flags to a parser, which is defined in no visible file.
func (r *workerReader) markForeignGroups(f *pyindex.File) {
	isParser := func(argument python.Expr) bool { return strings.HasSuffix(argument.Name(), "parser") }
	// The engine's own flags are read from the engine's source, and add_arguments is a group's method.
	isReadElsewhere := python.Named("add_cli_args", "add_argument", "add_arguments")
	for call := range f.Block.Calls(anyName) {
		addsToParser := isAdder(call.Name) && slices.ContainsFunc(call.Args, isParser) && !isReadElsewhere(call.Name)
		addsFlags := addsToParser || strings.HasSuffix(call.Name, "ArgGroup")
		if addsFlags && !r.isVisible(call.Name) {
			r.markUnread("")
		}
	}
}

func (r *workerReader) isVisible(name string) bool {
	return slices.ContainsFunc(r.visible, func(f *pyindex.File) bool { return f.Classes[name].Name != "" || f.Functions[name].Name != "" })
}
