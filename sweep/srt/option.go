package srt

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/counts"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// An option is one argument of an engine.
type option struct {
	// exact are the spellings that upstream reads when it matches a single-node row to a variant, in the order that upstream tries them.
	exact []string
	// other are further spellings that the engine accepts.
	other []string
	// required is set if upstream's matching has no default for the argument. Otherwise the default is 1, or false for a switch.
	required, isSwitch bool
}

// exactField returns the first exact spelling in args, and its value. If args have none, it returns the usual spelling and an absent value.
func (o option) exactField(args yamldoc.Node) (name string, value yamldoc.Node) {
	for _, name := range o.exact {
		if value := args.Get(name); value.Kind() != yamldoc.Absent {
			return name, value
		}
	}
	if len(o.exact) > 0 {
		name = o.exact[0]
	}
	return name, yamldoc.Node{}
}

// exactValue reads the argument as upstream does when it matches a row to a variant. A switch is 0 or 1.
func (o option) exactValue(args yamldoc.Node) (int, bool) {
	switch _, node := o.exactField(args); node.Kind() {
	case yamldoc.Absent:
		return counts.OneIf(!o.isSwitch), !o.required
	case yamldoc.String:
		return 0, false
	default:
		return node.Int()
	}
}

func (o option) show(value int) string {
	if o.isSwitch {
		return strconv.FormatBool(value != 0)
	}
	return strconv.Itoa(value)
}

// field finds the argument as the engine does: under any spelling, and with _ equal to -.
func (o option) field(args yamldoc.Node) (key, value yamldoc.Node) {
	for key, value := range args.Fields() {
		if value.IsSet() && o.isSpelt(key.Text()) {
			return key, value
		}
	}
	return yamldoc.Node{}, yamldoc.Node{}
}

func (o option) value(args yamldoc.Node) yamldoc.Node {
	_, value := o.field(args)
	return value
}

func (o option) isSpelt(name string) bool {
	same := func(spelling string) bool { return sameArgument(spelling, name) }
	return slices.ContainsFunc(o.exact, same) || slices.ContainsFunc(o.other, same)
}

func sameArgument(a, b string) bool {
	return len(a) == len(b) && strings.ReplaceAll(a, "_", "-") == strings.ReplaceAll(b, "_", "-")
}
