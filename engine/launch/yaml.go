package launch

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// This file converts a recipe's YAML into the arguments that srt-slurm passes to the engine.

// roleArguments returns what srt-slurm makes of a role's args: a file of options for TensorRT-LLM, and otherwise flags.
func roleArguments(role srt.Role) []Argument {
	if role.Engine == "trtllm" {
		return keysOf("", nil, role.Args)
	}
	var arguments []Argument
	for key, value := range role.Args.Fields() {
		name := "--" + key.Text()
		if isOwnKey(name, role.Engine) || !value.IsSet() {
			continue
		}
		// ATOM's flags mix _ and -, so they are passed as written.
		if role.Engine != "atom" {
			name = strings.ReplaceAll(name, "_", "-")
		}
		flag := flagOf(name, value)
		// srt-slurm's code for other engines is not known to do the same.
		flag.IsMapping = value.Kind() == yamldoc.Mapping && slices.Contains([]string{"atom", "sglang", "vllm"}, role.Engine)
		arguments = append(arguments, Argument{Argument: flag, At: nameSpan(key), ValueAt: value.Span()})
		arguments = append(arguments, keysOf(name, nil, value)...)
	}
	return arguments
}

// isOwnKey reports whether srt-slurm keeps a key of a role's args for itself.
func isOwnKey(flag, engineName string) bool {
	if flag == "--connector" {
		return engineName == "vllm"
	}
	return flag == "--extra-kv-connectors"
}

func nameSpan(key yamldoc.Node) yamldoc.Span {
	at, _ := key.Find(key.Text())
	return at
}

// flagOf returns the flag for one YAML value: true gives a bare flag, a list several values, and false nothing.
func flagOf(name string, value yamldoc.Node) engine.Argument {
	flag := engine.Argument{Name: name, Exact: true}
	items := []yamldoc.Node{value}
	switch value.Kind() {
	case yamldoc.Bool:
		flag.IsFalse = !value.IsTrue()
		return flag
	case yamldoc.List:
		items = value.Items()
	}
	for _, item := range items {
		if isLiteral(item) {
			flag.Values = append(flag.Values, pythonText(item))
		} else {
			flag.Exact = false
		}
	}
	return flag
}

// pythonText returns a scalar as Python's str does. YAML reads 0x10 and 020 as 16, which is what the engine gets.
func pythonText(scalar yamldoc.Node) string {
	if number, isInt := scalar.Int(); isInt && scalar.Kind() == yamldoc.Int {
		return strconv.Itoa(number)
	}
	if number, _ := scalar.Float(); scalar.Kind() == yamldoc.Float && strings.ContainsAny(scalar.Text(), "_:iInN") {
		return strings.ToLower(strconv.FormatFloat(number, 'e', -1, 64))
	}
	return scalar.Text()
}

// keysOf returns the keys of a mapping, and the keys of the mappings within it.
func keysOf(flag string, path []string, mapping yamldoc.Node) (arguments []Argument) {
	for key, value := range mapping.Fields() {
		a := engine.Argument{Kind: engine.KeyArgument, Name: flag, Value: pythonValue(value)}
		a.Path = append(slices.Clip(path), key.Text())
		if a.Value.Kind == validator.Text {
			a.Values = []string{a.Value.Text}
		}
		arguments = append(arguments, Argument{Argument: a, At: nameSpan(key), ValueAt: value.Span()})
		arguments = append(arguments, keysOf(flag, a.Path, value)...)
	}
	return arguments
}

// pythonValue returns a key's value. A mapping is given without its keys, which are arguments of their own.
func pythonValue(node yamldoc.Node) validator.Value {
	switch node.Kind() {
	case yamldoc.Null:
		return validator.Value{Kind: validator.None}
	case yamldoc.Bool:
		return validator.Truth(node.IsTrue())
	case yamldoc.Int:
		if number, fits := node.Int(); fits {
			return validator.Value{Kind: validator.Int, Number: float64(number)}
		}
	case yamldoc.Float:
		number, _ := node.Float()
		return validator.Value{Kind: validator.Float, Number: number}
	case yamldoc.String:
		if isLiteral(node) {
			return validator.Value{Kind: validator.Text, Text: node.Text()}
		}
	case yamldoc.List:
		list := validator.Value{Kind: validator.List}
		for _, item := range node.Items() {
			list.Items = append(list.Items, itemValue(item))
		}
		return list
	case yamldoc.Mapping:
		return validator.Value{Kind: validator.Dict}
	}
	return validator.Value{}
}

// itemValue returns an item of a list. A list or mapping within a list is left unknown.
func itemValue(item yamldoc.Node) validator.Value {
	if item.Kind() >= yamldoc.List {
		return validator.Value{}
	}
	return pythonValue(item)
}

// isLiteral reports whether a value reaches the engine as it is written. The binder fills in @names, and a shell $names.
func isLiteral(value yamldoc.Node) bool {
	isScalar := value.IsSet() && value.Kind() < yamldoc.List
	return isScalar && !strings.HasPrefix(value.Text(), "@") && !strings.Contains(value.Text(), "$")
}

func variablesOf(mapping yamldoc.Node) (arguments []Argument) {
	for key, value := range mapping.Fields() {
		if value.IsSet() {
			a := engine.Argument{Kind: engine.VariableArgument, Name: key.Text(), Values: []string{value.Text()}}
			arguments = append(arguments, Argument{Argument: a, At: nameSpan(key), ValueAt: value.Span()})
		}
	}
	return arguments
}
