package enginesource

import (
	"unicode"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/compiler"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
)

// readValidators reads the checks of the engine's arguments and config classes, and the checks of the HTTP server.
func (r *vllmReader) readValidators(v *engine.Vocabulary) {
	engineArgs, _ := r.ClassNamed("EngineArgs", nil)
	command, _ := r.ClassNamed("ServeSubcommand", nil)
	serve, hasServe := pyindex.MethodNamed(r.Methods(command), "cmd")

	c := compiler.New(r.Index, r.parser, engineArgs, r.Under("vllm/engine/arg_utils"))
	c.ConfigFiles = r.Under("vllm/config")
	for _, flag := range v.Flags {
		field := r.declared[flag.Field].field
		if t := r.TypeOf(field.Annotation()); flag.Section != "" && len(t.Classes) == 1 {
			c.AddObject(flag, t.Classes[0])
		}
	}
	if hasServe {
		// The serve command may rewrite the flags before the engine gets them. Under Dynamo, that command does not run.
		c.AddOptionalFunction(serve)
	}
	c.AddMethods("__post_init__", "create_engine_config")
	r.addRangesOfOtherClasses(c, v.Flags)
	v.Validators = c.Program(v.Flags)
	r.dropIndirectEnums(v.Flags, engineArgs)

	entryPoints := r.Under("vllm/entrypoints/")
	c = compiler.New(r.Index, r.parser, pyindex.Definition{}, entryPoints)
	if validate, ok := pyindex.FunctionNamed(entryPoints, "validate_parsed_serve_args", nil); ok {
		c.AddFunction(validate)
	}
	if hasServe {
		c.AddFunction(serve)
	}
	v.FrontendValidators = c.Program(v.Flags)
}

// addRangesOfOtherClasses checks the ranges of the config classes that no code is seen to construct. The ranges of any other class
// are checked where the class is constructed, which may depend on the model. The class of the HTTP server's flags is never validated.
func (r *vllmReader) addRangesOfOtherClasses(c *compiler.Compiler, flags []engine.Flag) {
	called := map[string]bool{}
	isClassName := func(name string) bool { return unicode.IsUpper(rune(name[0])) }
	for _, f := range r.Files {
		for call := range f.Block.Calls(isClassName) {
			called[call.Name] = true
		}
	}
	for _, flag := range flags {
		declared := r.declared[flag.Field]
		if flag.Type != nil && !flag.Frontend && !called[declared.class.Name] {
			c.AddFieldRange(flag, declared.field)
		}
	}
}

// dropIndirectEnums removes an enum's names from each flag that create_engine_config does not read itself.
// The engine may look such a flag's value up for some models only.
func (r *vllmReader) dropIndirectEnums(flags []engine.Flag, engineArgs pyindex.Definition) {
	create, ok := pyindex.MethodNamed(r.Methods(engineArgs), "create_engine_config")
	if !ok {
		return
	}
	read := map[string]bool{}
	for expr := range create.Body.Exprs() {
		for _, token := range expr {
			read[token.Text] = true
		}
	}
	for i, flag := range flags {
		isEnum := flag.Registered != nil && !flag.Registered.Open
		if isEnum && !read[flag.Field] {
			flags[i].Registered = nil
		}
	}
}
