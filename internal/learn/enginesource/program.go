package enginesource

import (
	"maps"
	"reflect"
	"slices"
	"strconv"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// A compiler turns an engine's validators into a validator.Program. It writes out the functions that they call,
// so that the program has every assignment in the order in which it runs.
type compiler struct {
	*source
	// files have the functions that may be written out, and configFiles the classes whose construction is followed.
	files, configFiles []*sourceFile
	// arguments is the Python object that has the parsed flags as its fields.
	arguments *object
	steps     []validator.Step

	// written has the functions that were written out, and active the functions being written out, both by place.
	written, active map[string]bool
	// scopes counts the scopes and objects so far, to keep their variables apart.
	scopes int
}

// maxScopes is several times what any engine needs. It bounds a source whose functions each call many others.
const maxScopes = 5000

// An object is an instance whose fields are variables of the program.
type object struct {
	class   definition
	methods []definition
	// prefix starts the names of the object's variables. The prefix is empty for the parsed flags.
	prefix string
}

// A scope is one call of a function.
type scope struct {
	*compiler
	file *sourceFile
	// prefix starts the names of the local variables, and is the name of the result.
	prefix  string
	locals  map[string]bool
	objects map[string]*object
	// isHook says that the function's caller is unknown.
	isHook bool
}

func newCompiler(s *source, arguments definition, files []*sourceFile) *compiler {
	return &compiler{
		source: s, files: files, arguments: &object{class: arguments, methods: s.methods(arguments)},
		written: map[string]bool{}, active: map[string]bool{},
	}
}

func (c *compiler) newPrefix() string {
	c.scopes++
	return strconv.Itoa(c.scopes) + "."
}

func (c *compiler) newScope(f *sourceFile) *scope {
	return &scope{compiler: c, file: f, prefix: c.newPrefix(), locals: map[string]bool{}, objects: map[string]*object{}}
}

// addMethods adds the methods of the arguments' class that the engine calls at start-up, as far as the class has them.
// The hooks run before the last, since the code between these calls is not read.
func (c *compiler) addMethods(names ...string) {
	for i, name := range names {
		if i == len(names)-1 {
			c.steps = append(c.steps, validator.Step{Action: validator.RunHooks})
		}
		if method, ok := methodNamed(c.arguments.methods, name); ok {
			c.addFunction(method)
		}
	}
}

// addFunction adds a function that the engine calls with the parsed flags.
func (c *compiler) addFunction(function definition) {
	s := c.newScope(function.file)
	s.bindUnknownCall(function, true)
	c.steps = append(c.steps, s.body(function)...)
}

// bindUnknownCall binds the parameters of a function whose call is not seen. The parsed flags are known by the parameter's name.
func (s *scope) bindUnknownCall(function definition, selfIsArguments bool) {
	for _, parameter := range function.Parameters() {
		isSelf := parameter.Name == "self" && selfIsArguments
		if isSelf || slices.Contains([]string{"args", "server_args", "view"}, parameter.Name) {
			s.objects[parameter.Name] = s.arguments
		} else {
			s.locals[parameter.Name] = true
		}
	}
}

// body returns a function's statements as one Call step.
func (s *scope) body(function definition) []validator.Step {
	place := function.file.at(function.Line)
	s.written[place] = true
	s.active[place] = true
	defer delete(s.active, place)
	steps := append(s.block(function.Body), setLocal(s.prefix, literal(validator.Value{Kind: validator.None})))
	return []validator.Step{{Action: validator.Call, Then: steps}}
}

// program returns what was added, pruned. The flags give the defaults.
func (c *compiler) program(flags []engine.Flag) validator.Program {
	p := validator.Program{Steps: c.steps, Hooks: c.hooks(), Defaults: c.defaultsOf(flags)}
	p.Prune(append(slices.Collect(maps.Keys(p.Defaults)), engine.OptionsVariable))
	return p
}

// hooks returns the assignments of all code that was not written out. The engine reaches such code through tables and plugins.
func (c *compiler) hooks() []validator.Step {
	var steps []validator.Step
	written := maps.Clone(c.written)
	add := func(function definition, selfIsArguments bool) {
		if written[function.file.at(function.Line)] || function.Name == "add_cli_args" {
			return
		}
		s := c.newScope(function.file)
		s.isHook = true
		s.bindUnknownCall(function, selfIsArguments)
		steps = append(steps, s.body(function)...)
	}
	for _, method := range c.arguments.methods {
		add(method, true)
	}
	for _, f := range c.files {
		for _, function := range f.block.Definitions("def") {
			add(definition{function, f}, false)
		}
		module := c.newScope(f)
		for _, statement := range f.block {
			if len(statement.Body) == 0 {
				steps = append(steps, module.overrides(statement.Assignment().Value.Tree())...)
			}
		}
	}
	return withoutHooks(steps)
}

// withoutHooks removes the RunHooks steps from the hooks themselves.
func withoutHooks(steps []validator.Step) []validator.Step {
	steps = slices.DeleteFunc(steps, func(step validator.Step) bool { return step.Action == validator.RunHooks })
	for i := range steps {
		steps[i].Then = withoutHooks(steps[i].Then)
		steps[i].Else = withoutHooks(steps[i].Else)
	}
	return steps
}

// defaultsOf returns each field's value where no flag sets the field. The default of a deprecated alias does not count.
func (c *compiler) defaultsOf(flags []engine.Flag) map[string]validator.Value {
	defaults := map[string]validator.Value{}
	for _, f := range c.fields(c.arguments.class) {
		defaults[f.Name] = c.constant(term{f.defaultValue(), f.file})
	}
	definitions := map[string]int{}
	for _, flag := range flags {
		if _, isSet := defaults[flag.Field]; isSet && flag.Stores == engine.StoresUnknown {
			continue
		}
		value := c.defaults[flag.Field]
		if parsed := python.Parse(flag.Default); len(parsed) == 1 {
			value = c.constant(term{Expr: parsed[0].Expr})
		}
		definitions[flag.Field]++
		if definitions[flag.Field] > 1 && !reflect.DeepEqual(value, defaults[flag.Field]) {
			value = validator.Value{}
		}
		defaults[flag.Field] = value
	}
	return defaults
}
