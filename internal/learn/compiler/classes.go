package compiler

import (
	"slices"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/pyindex"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// configClass returns the config class that a call constructs. For any other call, the result has an empty name.
func (s *scope) configClass(function python.Node) pyindex.Definition {
	class, ok := s.ClassNamed(function.Text, s.file)
	isConfig := ok && function.Op == python.OpName && slices.Contains(s.ConfigFiles, class.File)
	if !isConfig || s.isHook || s.active[class.Name] || s.scopes >= maxScopes {
		return pyindex.Definition{}
	}
	return class
}

func (c *Compiler) newObject(class pyindex.Definition) *object {
	return &object{class: class, methods: c.Methods(class), prefix: c.newPrefix()}
}

// construct translates Class(field=value, ...): the fields' ranges, and then the class's validators.
func (s *scope) construct(class pyindex.Definition, args []python.Node) []validator.Step {
	if slices.ContainsFunc(args, func(arg python.Node) bool { return arg.Op != python.OpKeyword }) {
		return nil
	}
	o := s.newObject(class)
	var steps []validator.Step
	for _, f := range s.Fields(class) {
		name := o.prefix + f.Name
		if arg, isGiven := argumentFor(args, -1, f.Name); isGiven {
			steps = append(steps, s.evaluate(name, arg)...)
		} else {
			steps = append(steps, setLocal(name, literal(Constant(s.Index, f.Default()))))
		}
		t := s.TypeOf(f.Annotation())
		if s.EnumNames(f, t, o.methods) != nil {
			// Pydantic replaces the value with a member of the enum.
			steps = append(steps, set(name, validator.Expr{}))
		}
		if len(pyindex.Preparers(o.methods, f.Name)) == 0 {
			steps = append(steps, rangeCheck(variable(name), RangeOf(s.Index, f, t), f)...)
		}
	}
	return append(steps, s.validate(o)...)
}

// validate returns the validators of an object whose fields are set, in the order in which pydantic runs them.
func (c *Compiler) validate(o *object) []validator.Step {
	if slices.ContainsFunc(o.methods, pyindex.PreparesMapping) {
		return nil
	}
	c.active[o.class.Name] = true
	defer delete(c.active, o.class.Name)
	s := c.newScope(o.class.File)
	s.objects["self"] = o
	var steps []validator.Step
	for _, f := range c.Fields(o.class) {
		if len(pyindex.Preparers(o.methods, f.Name)) > 0 {
			steps = append(steps, set(o.prefix+f.Name, validator.Expr{}))
		}
		value := python.Node{Op: python.OpAttribute, Text: f.Name, Args: []python.Node{{Op: python.OpName, Text: "self"}}}
		for _, method := range pyindex.FieldValidators(o.methods, f.Name, "after") {
			called, result := s.inline(method, nil, []python.Node{{}, value})
			steps = append(steps, append(called, set(o.prefix+f.Name, result))...)
		}
	}
	if method, ok := pyindex.MethodNamed(o.methods, "__post_init__"); ok {
		called, _ := s.inline(method, o, nil)
		steps = append(steps, called...)
	}
	for _, method := range o.methods {
		if _, isValidator := method.Decorator("model_validator"); isValidator {
			called, _ := s.inline(method, o, nil)
			steps = append(steps, called...)
		}
	}
	return steps
}

// AddObject adds the validators of the class that a JSON flag's value is made into.
// If the parser only decodes the JSON, later code may add keys, so the defaults of absent keys are unknown.
func (c *Compiler) AddObject(flag engine.Flag, class pyindex.Definition) {
	c.steps = append(c.steps, c.validateMapping(variable(flag.Field), class, flag.Type.Allows(engine.Object))...)
}

// AddOptions adds the validators of an engine's file of options. The command line can set an absent key, so the keys' defaults are unknown.
func (c *Compiler) AddOptions(class pyindex.Definition) {
	c.steps = append(c.steps, c.validateMapping(variable(engine.OptionsVariable), class, false)...)
}

// validateMapping returns the validators of a class that is built from a mapping. The validators of nested mappings come first.
func (c *Compiler) validateMapping(mapping validator.Expr, class pyindex.Definition, withDefaults bool) []validator.Step {
	if c.active[class.Name] || c.scopes >= maxScopes {
		return nil
	}
	o := c.newObject(class)
	var steps []validator.Step
	c.active[class.Name] = true
	for _, f := range c.Fields(class) {
		var standard validator.Expr
		if withDefaults {
			standard = literal(Constant(c.Index, f.Default()))
		}
		name := o.prefix + f.Name
		value := validator.Expr{Op: validator.Key, Name: f.Name, Args: []validator.Expr{mapping, standard}}
		steps = append(steps, setLocal(name, value))
		if t := c.TypeOf(f.Annotation()); len(t.Classes) == 1 && t.Only(t.Classes[0].Name, "None") {
			steps = append(steps, c.validateMapping(variable(name), t.Classes[0], withDefaults)...)
		}
	}
	delete(c.active, class.Name)
	steps = append(steps, c.validate(o)...)
	return when(operation(validator.IsTrue, mapping), steps, nil)
}
