package enginesource

import (
	"unicode"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// applyField does what vLLM's get_kwargs does with a field's type, and then applies the keywords that a file lays over that.
func (r *vllmReader) applyField(flag *engine.Flag, declared declaration, f *sourceFile, keywords map[string]python.Expr) {
	field := declared.field
	t := r.typeOf(term{field.Type, field.file})
	fieldDefault := r.defaultText(term{field.defaultValue(), field.file})
	flag.Help = tidy(field.Doc)
	flag.Default = fieldDefault
	flag.Section = r.sectionOf(t)
	switch {
	case flag.Section != "":
		flag.JSON = true
		flag.Type = r.objectType(t)
	case t.has("bool") && t.has("str"):
		flag.Takes = engine.OptionalValue
	case t.has("bool") && len(keywords["action"]) == 0:
		makeNegatable(flag)
	case t.has(sequences...):
		flag.Takes = engine.ManyValues
		flag.NeedsValue = true
		flag.Type = r.itemType(t)
	case t.has("dict") && t.only("dict", "None"):
		flag.JSON = true
		flag.Type = ofKind(engine.AnyJSON)
	case t.has("dict") && !t.has("int", "float") && !t.hasLiterals():
		flag.Type = ofKind(engine.Object, engine.Text)
	default:
		r.applyScalar(flag, declared, t)
	}
	if t.has("None") {
		flag.Type = flag.Type.With(engine.Type{Words: []string{"None", ""}})
	}
	r.applyKeywords(flag, f, keywords)
	if flag.Type.Allows(engine.Integer) || flag.Type.Allows(engine.Number) {
		flag.Type = flag.Type.With(engine.Type{})
		flag.Type.Range = r.rangeOf(field, t)
	}
	// A switch whose default is None leaves the choice to the engine, which uses the field's default wherever possible.
	if isNegatable(flag) && flag.Default == "None" {
		flag.OnByDefault = fieldDefault == "True"
	}
	r.declared[flag.Field] = declared
}

// objectType is nil for a class that reads the command line's word itself, and so may take other words than JSON.
func (r *vllmReader) objectType(t fieldType) *engine.Type {
	for _, class := range t.classes {
		if _, readsWord := methodNamed(r.methods(class), "from_cli"); readsWord {
			return nil
		}
	}
	return ofKind(engine.Object)
}

func (r *vllmReader) applyScalar(flag *engine.Flag, declared declaration, t fieldType) {
	flag.Type = wordType(t)
	flag.Choices = t.choices()
	if flag.Choices != nil && t.has("None") {
		flag.Choices = append(flag.Choices, "None")
	}
	flag.Registered = r.enumNames(declared.field, t, r.methods(declared.class))
	switch converter, hasOwn := r.converters[declared.field.Name]; {
	case flag.Registered != nil:
		flag.Type = ofKind(engine.Text)
	case !flag.Type.Allows(engine.Integer), t.hasLiterals():
	case hasOwn || !r.knowsConverters:
		flag.Type = converter
	}
}

// readConverters reads the statements by which get_kwargs gives some fields a converter of their own:
//
//	if name in ("a", "b"):
//	    kwargs[name]["type"] = converter
func (r *vllmReader) readConverters() {
	r.converters = map[string]*engine.Type{}
	r.knowsConverters = true
	for _, f := range r.under("vllm/engine/") {
		for statement := range f.block.Statements() {
			for _, inner := range statement.Body {
				r.readConverter(f, statement, inner)
			}
		}
	}
}

func (r *vllmReader) readConverter(f *sourceFile, outer, inner python.Statement) {
	target, function, _ := inner.Cut("=")
	if len(target) != 3 || target[1].Inner.Name() == "" || target[2].Inner.Literal() != "type" {
		return
	}
	converter := r.converter(term{function, f})
	condition := conditionOf(outer)
	variable := target[1].Inner.Name()
	if !condition.Starts(variable, "==") && !condition.Starts(variable, "in") {
		takesSuffix := converter != nil && converter.Suffixed != ""
		r.knowsConverters = r.knowsConverters && !takesSuffix
		return
	}
	names := r.listOf(term{condition[2:], f})
	r.knowsConverters = r.knowsConverters && !names.incomplete
	for _, name := range names.values {
		r.converters[name] = converter
	}
}

// readValidators reads the checks of the engine's arguments and config classes, and the checks of the HTTP server.
func (r *vllmReader) readValidators(v *engine.Vocabulary) {
	engineArgs, _ := r.classNamed("EngineArgs", nil)
	c := newCompiler(r.source, engineArgs, r.under("vllm/engine/arg_utils"))
	c.configFiles = r.under("vllm/config")
	for _, flag := range v.Flags {
		field := r.declared[flag.Field].field
		if t := r.typeOf(term{field.Type, field.file}); flag.Section != "" && len(t.classes) == 1 {
			c.addObject(flag, t.classes[0])
		}
	}
	c.addMethods("__post_init__", "create_engine_config")
	r.addRangesOfOtherClasses(c, v.Flags)
	v.Validators = c.program(v.Flags)
	r.doubtIndirectEnums(v.Flags, engineArgs)

	c = newCompiler(r.source, definition{}, r.under("vllm/entrypoints/"))
	if validate, ok := functionNamed(c.files, "validate_parsed_serve_args", nil); ok {
		c.addFunction(validate)
	}
	command, _ := r.classNamed("ServeSubcommand", nil)
	if serve, ok := methodNamed(r.methods(command), "cmd"); ok {
		c.addFunction(serve)
	}
	v.FrontendValidators = c.program(v.Flags)
}

// addRangesOfOtherClasses checks the ranges of the classes that no code is seen to construct.
// Any other class checks its ranges only when constructed, and whether the class is constructed may depend on the model.
func (r *vllmReader) addRangesOfOtherClasses(c *compiler, flags []engine.Flag) {
	called := map[string]bool{}
	for _, f := range r.files {
		for call := range f.block.Calls(func(name string) bool { return unicode.IsUpper(rune(name[0])) }) {
			called[call.Name] = true
		}
	}
	for _, flag := range flags {
		if declared := r.declared[flag.Field]; flag.Type != nil && !called[declared.class.Name] {
			c.steps = append(c.steps, rangeCheck(variable(flag.Field), flag.Type.Range, declared)...)
		}
	}
}

// doubtIndirectEnums opens the enums that create_engine_config does not read itself. Such a name may be looked up for some models only.
func (r *vllmReader) doubtIndirectEnums(flags []engine.Flag, engineArgs definition) {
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
	for _, flag := range flags {
		if flag.Registered != nil && !read[flag.Field] {
			flag.Registered.Open = true
		}
	}
}
