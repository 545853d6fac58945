package srt

import (
	"encoding/json"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// Speculation is what a role's arguments say about speculative decoding.
type Speculation struct {
	// Argument is the name of the engine's argument for speculative decoding, or empty if that name is unknown.
	Argument string
	Node     yamldoc.Node
	On       bool
	Method   string // the method's name as written, or empty
	// Fault says what is wrong with the argument's value, as in "is neither a mapping nor a JSON object".
	Fault string
}

// Speculation reads the role's speculative decoding.
func (r Role) Speculation() Speculation {
	e := engines[r.Engine]
	if e == nil || len(e.speculation.exact) == 0 || r.Args.Kind() != yamldoc.Mapping {
		return Speculation{}
	}
	node := e.speculation.value(r.Args)
	s := Speculation{Argument: e.speculation.exact[0], Node: node}
	s.On = node.Text() != "" || node.Len() > 0
	switch {
	case e.speculation.isSwitch, node.Kind() == yamldoc.Bool:
		s.On = node.IsTrue()
	case !s.On && e.methodKey != "":
		// vLLM also accepts each key of a JSON argument as an argument of its own, such as speculative-config.method.
		if _, method := r.Argument(s.Argument + "." + e.methodKey); method.IsSet() {
			s.Node = method
			s.On = true
			s.Method = method.Text()
		}
	case e.methodKey == "":
		s.Method = node.Text()
	case node.Kind() == yamldoc.Mapping:
		s.Method = node.Get(e.methodKey).Text()
	default:
		var fields map[string]json.RawMessage
		if json.Unmarshal([]byte(node.Text()), &fields) != nil {
			s.Fault = "is neither a mapping nor a JSON object"
		}
		_ = json.Unmarshal(fields[e.methodKey], &s.Method) // a method that is missing or is not text stays unknown
		s.On = len(fields) > 0
	}
	return s
}
