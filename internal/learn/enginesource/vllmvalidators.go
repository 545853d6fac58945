package enginesource

import (
	"unicode"

	"github.com/sweeplint/sweeplint/engine"
)

// readValidators reads the checks of the engine's arguments and config classes, and the checks of the HTTP server.
func (r *vllmReader) readValidators(v *engine.Vocabulary) {
	engineArgs, _ := r.classNamed("EngineArgs", nil)
	command, _ := r.classNamed("ServeSubcommand", nil)
	serve, hasServe := methodNamed(r.methods(command), "cmd")

	c := newCompiler(r.source, engineArgs, r.under("vllm/engine/arg_utils"))
	c.configFiles = r.under("vllm/config")
	for _, flag := range v.Flags {
		field := r.declared[flag.Field].field
		if t := r.typeOf(term{field.Type, field.file}); flag.Section != "" && len(t.classes) == 1 {
			c.addObject(flag, t.classes[0])
		}
	}
	if hasServe {
		// The serve command may rewrite the flags before the engine gets them. Under Dynamo, that command does not run.
		c.steps = append(c.steps, perhaps(c.entryPoint(serve))...)
	}
	c.addMethods("__post_init__", "create_engine_config")
	r.addRangesOfOtherClasses(c, v.Flags)
	v.Validators = c.program(v.Flags)
	r.dropIndirectEnums(v.Flags, engineArgs)

	c = newCompiler(r.source, definition{}, r.under("vllm/entrypoints/"))
	if validate, ok := functionNamed(c.files, "validate_parsed_serve_args", nil); ok {
		c.addFunction(validate)
	}
	if hasServe {
		c.addFunction(serve)
	}
	v.FrontendValidators = c.program(v.Flags)
}

// addRangesOfOtherClasses checks the ranges of the config classes that no code is seen to construct. The ranges of any other class
// are checked where the class is constructed, which may depend on the model. The class of the HTTP server's flags is never validated.
func (r *vllmReader) addRangesOfOtherClasses(c *compiler, flags []engine.Flag) {
	called := map[string]bool{}
	isClassName := func(name string) bool { return unicode.IsUpper(rune(name[0])) }
	for _, f := range r.files {
		for call := range f.block.Calls(isClassName) {
			called[call.Name] = true
		}
	}
	for _, flag := range flags {
		declared := r.declared[flag.Field]
		if flag.Type != nil && !flag.Frontend && !called[declared.class.Name] {
			c.steps = append(c.steps, rangeCheck(variable(flag.Field), flag.Type.Range, declared)...)
		}
	}
}

// dropIndirectEnums removes an enum's names from each flag that create_engine_config does not read itself.
// The engine may look such a flag's value up for some models only.
func (r *vllmReader) dropIndirectEnums(flags []engine.Flag, engineArgs definition) {
	create, ok := methodNamed(r.methods(engineArgs), "create_engine_config")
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
