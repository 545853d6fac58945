// Package compiler translates the Python code with which an engine validates its arguments into a validator.Program.
//
// Whatever it cannot translate becomes an unknown value, and a check that depends on an unknown value refuses nothing.
package compiler

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// A Compiler turns an engine's validators into a validator.Program. The compiler inlines the functions that
// the validators call, so that the program has every assignment in the order in which the engine runs them.
type Compiler struct {
	*pyindex.Index
	// ConfigFiles have the classes whose constructors are followed.
	ConfigFiles []*pyindex.File

	// files have the functions that may be inlined.
	files  []*pyindex.File
	parser Parser
	// arguments is the Python object that has the parsed flags as its fields.
	arguments *object
	steps     []validator.Step

	// inlined has the functions that were inlined so far, by path:line.
	inlined map[string]bool
	// active has the functions and classes that are being inlined, to stop recursion.
	active map[string]bool
	// aliases maps a variable to the other variables that may refer to the same Python object, or to a part of that object.
	aliases map[string][]string
	// scopes counts the scopes and objects so far. The count gives their variables distinct names.
	scopes int
}

// A Parser is what an engine's argument parser does, beyond what its flags state. Both maps are by a flag's field.
type Parser struct {
	// Defaults are the values of the fields whose flag has no default keyword, or a default that the validators may not see.
	Defaults map[string]validator.Value
	// JSONConverters are the engine's own functions that decode a flag's JSON.
	JSONConverters map[string]pyindex.Definition
}

// maxScopes limits inlining in a source whose functions each call many others. The real engines need a fraction of the limit.
const maxScopes = 10000

// An object is a Python instance whose fields are variables of the program.
type object struct {
	class   pyindex.Definition
	methods []pyindex.Definition
	// prefix starts the names of the object's variables. The prefix is empty for the parsed flags.
	prefix string
}

// A scope is one call of a Python function.
type scope struct {
	*Compiler
	file *pyindex.File
	// prefix starts the names of the function's local variables. The variable for the function's result is named prefix.
	prefix  string
	locals  map[string]bool
	objects map[string]*object
	// isHook says that the function's caller is unknown.
	isHook bool
	// inCheckEach says that the statements being translated are within a validator.CheckEach step.
	inCheckEach bool
	// converted is the field of the JSON flag whose converter the function is, or "".
	converted string
	// lookUp is set if the scope evaluates a constant, and no function.
	lookUp *constantLookUp
}

// New returns a compiler for the class that has the parsed flags as its fields. Only functions in the files are inlined.
func New(index *pyindex.Index, parser Parser, arguments pyindex.Definition, files []*pyindex.File) *Compiler {
	return &Compiler{
		Index: index, parser: parser, files: files,
		arguments: &object{class: arguments, methods: index.Methods(arguments)},
		inlined:   map[string]bool{}, active: map[string]bool{}, aliases: map[string][]string{},
	}
}

func (c *Compiler) newPrefix() string {
	c.scopes++
	return strconv.Itoa(c.scopes) + "."
}

func (c *Compiler) newScope(f *pyindex.File) *scope {
	return &scope{Compiler: c, file: f, prefix: c.newPrefix(), locals: map[string]bool{}, objects: map[string]*object{}}
}

// AddMethods adds the named methods of the arguments' class, which the engine calls at start-up. A missing method is skipped.
// The hooks run before the last method, since the engine's code between the calls is not read.
func (c *Compiler) AddMethods(names ...string) {
	for i, name := range names {
		if i == len(names)-1 {
			c.steps = append(c.steps, validator.Step{Action: validator.RunHooks})
		}
		if method, ok := pyindex.MethodNamed(c.arguments.methods, name); ok {
			c.AddFunction(method)
		}
	}
}

// AddFunction adds a function that the engine calls with the parsed flags.
func (c *Compiler) AddFunction(function pyindex.Definition) {
	c.steps = append(c.steps, c.entryPoint(function)...)
}

// AddOptionalFunction adds a function that the engine calls with the parsed flags on some ways of starting only.
func (c *Compiler) AddOptionalFunction(function pyindex.Definition) {
	c.steps = append(c.steps, perhaps(c.entryPoint(function))...)
}

func (c *Compiler) entryPoint(function pyindex.Definition) []validator.Step {
	s := c.newScope(function.File)
	s.bindUnknownCall(function, true)
	function.Body = withoutEntryGuards(function.Body)
	return s.body(function)
}

// withoutEntryGuards removes the early returns by which a start-up function skips another command, as in "if hasattr(args, ...): return",
// or a second call, as in "if self._done: return". Neither return is taken when a server starts.
func withoutEntryGuards(body python.Block) python.Block {
	var kept python.Block
	for i, statement := range body {
		hasElse := i+1 < len(body) && isLaterBranch(body[i+1])
		onlyReturns := len(statement.Body) == 1 && statement.Body[0].Is("return")
		if hasElse || !onlyReturns || !isEntryGuard(statement) {
			kept = append(kept, statement)
		}
	}
	return kept
}

func isEntryGuard(statement python.Statement) bool {
	condition := statement.Condition()
	field := condition.Name()
	if call := condition.Call(); call.Name == "getattr" {
		field = call.Arg(1).Literal()
	}
	return condition.Starts("hasattr") || strings.HasPrefix(field, "_")
}

// argumentsNames are the names that the engines give to a parameter for the parsed flags.
var argumentsNames = []string{"args", "server_args", "view"}

// bindUnknownCall binds the parameters of a function whose call is not seen. The parsed flags are recognised by the parameter's name.
func (s *scope) bindUnknownCall(function pyindex.Definition, selfIsArguments bool) {
	for _, parameter := range function.Parameters() {
		isSelf := parameter.Name == "self" && selfIsArguments
		if isSelf || slices.Contains(argumentsNames, parameter.Name) {
			s.objects[parameter.Name] = s.arguments
		} else {
			s.locals[parameter.Name] = true
		}
	}
}

// body returns a function's statements as one Call step.
func (s *scope) body(function pyindex.Definition) []validator.Step {
	place := function.File.At(function.Line)
	s.inlined[place] = true
	s.active[place] = true
	defer delete(s.active, place)
	steps := append(s.block(function.Body), setLocal(s.prefix, none()))
	return []validator.Step{{Action: validator.Call, Then: steps}}
}

// converterSteps returns the checks that the JSON flags' own converters make after decoding. A converter's result replaces the flag's value.
func (c *Compiler) converterSteps(flags []engine.Flag) []validator.Step {
	var steps []validator.Step
	for _, flag := range flags {
		converter, hasOwn := c.parser.JSONConverters[flag.Field]
		if !hasOwn {
			continue
		}
		s := c.newScope(converter.File)
		s.converted = flag.Field
		call := append(s.body(converter), set(flag.Field, variable(s.prefix)))
		steps = append(steps, when(operation("is", variable(flag.Field), none()), nil, call)...)
	}
	return steps
}

// Program returns the pruned program of all that was added. The variables' defaults are taken from the flags.
func (c *Compiler) Program(flags []engine.Flag) validator.Program {
	p := validator.Program{Steps: slices.Concat(c.converterSteps(flags), c.steps), Hooks: c.hooks(), Defaults: c.defaultsOf(flags)}
	if c.scopes >= maxScopes {
		return validator.Program{} // The program would lack some assignments.
	}
	p.Prune(append(slices.Collect(maps.Keys(p.Defaults)), engine.OptionsVariable))
	return p
}

// defaultsOf returns the value that each field has if no flag sets the field. The default of a deprecated alias does not count.
func (c *Compiler) defaultsOf(flags []engine.Flag) map[string]validator.Value {
	defaults := map[string]validator.Value{}
	for _, f := range c.Fields(c.arguments.class) {
		defaults[f.Name] = Constant(c.Index, f.Default())
	}
	definitions := map[string]int{}
	for _, flag := range flags {
		if _, isSet := defaults[flag.Field]; isSet && flag.Stores == engine.StoresUnknown {
			continue
		}
		value := c.defaultOf(flag)
		definitions[flag.Field]++
		if definitions[flag.Field] > 1 && !reflect.DeepEqual(value, defaults[flag.Field]) {
			value = validator.Value{}
		}
		defaults[flag.Field] = value
	}
	return defaults
}

func (c *Compiler) defaultOf(flag engine.Flag) validator.Value {
	value, isImplicit := c.parser.Defaults[flag.Field]
	parsed := python.Parse(flag.Default)
	isUnknown := isImplicit && value.Kind == validator.Unknown
	if isUnknown || len(parsed) != 1 {
		return value
	}
	value = Constant(c.Index, pyindex.Term{Expr: parsed[0].Expr})
	// argparse passes a default that is a string through the flag's converter.
	isConverted := flag.Type != nil && !flag.Type.Allows(engine.Text) && !flag.Type.DecodedLater
	if value.Kind == validator.Text && isConverted {
		return validator.Value{}
	}
	return value
}
