package enginesource

import (
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/validator"
	"github.com/sweeplint/sweeplint/internal/learn/python"
)

// configClass returns the config class that a call constructs. For any other call, the result has an empty name.
func (s *scope) configClass(function python.Node) definition {
	class, ok := s.classNamed(function.Text, s.file)
	isConfig := ok && function.Op == python.OpName && slices.Contains(s.configFiles, class.file)
	if !isConfig || s.isHook || s.active[class.Name] || s.scopes >= maxScopes {
		return definition{}
	}
	return class
}

func (c *compiler) newObject(class definition) *object {
	return &object{class: class, methods: c.methods(class), prefix: c.newPrefix()}
}

// construct translates Class(field=value, ...): the fields' ranges, and then the class's validators.
func (s *scope) construct(class definition, args []python.Node) []validator.Step {
	if slices.ContainsFunc(args, func(arg python.Node) bool { return arg.Op != python.OpKeyword }) {
		return nil
	}
	o := s.newObject(class)
	var steps []validator.Step
	for _, f := range s.fields(class) {
		name := o.prefix + f.Name
		if arg, isGiven := argumentFor(args, -1, f.Name); isGiven {
			steps = append(steps, s.evaluate(name, arg)...)
		} else {
			steps = append(steps, setLocal(name, literal(s.constant(term{f.defaultValue(), f.file}))))
		}
		t := s.typeOf(term{f.Type, f.file})
		if s.enumNames(f, t, o.methods) != nil {
			// Pydantic replaces the value with a member of the enum.
			steps = append(steps, set(name, validator.Expr{}))
		}
		if len(preparers(o.methods, f.Name)) == 0 {
			steps = append(steps, rangeCheck(variable(name), s.rangeOf(f, t), declaration{class, f})...)
		}
	}
	return append(steps, s.validate(o)...)
}

func rangeCheck(value validator.Expr, limits engine.Range, declared declaration) []validator.Step {
	if len(limits) == 0 {
		return nil
	}
	f := declared.field
	reason := &validator.Reason{Message: fmt.Sprintf("%s must be %s", f.Name, limits), At: f.file.at(f.Line), IsRange: true}
	refusal := []validator.Step{{Action: validator.Refuse, Reason: reason}}
	return when(operation(validator.Not, limits.Condition(value)), refusal, nil)
}

// validate returns the validators of an object whose fields are set, in the order in which pydantic runs them.
func (c *compiler) validate(o *object) []validator.Step {
	if slices.ContainsFunc(o.methods, preparesMapping) {
		return nil
	}
	c.active[o.class.Name] = true
	defer delete(c.active, o.class.Name)
	s := c.newScope(o.class.file)
	s.objects["self"] = o
	var steps []validator.Step
	for _, f := range c.fields(o.class) {
		if len(preparers(o.methods, f.Name)) > 0 {
			steps = append(steps, set(o.prefix+f.Name, validator.Expr{}))
		}
		value := python.Node{Op: python.OpAttribute, Text: f.Name, Args: []python.Node{{Op: python.OpName, Text: "self"}}}
		for _, method := range fieldValidators(o.methods, f.Name, "after") {
			called, result := s.inline(method, nil, []python.Node{{}, value})
			steps = append(steps, append(called, set(o.prefix+f.Name, result))...)
		}
	}
	if method, ok := methodNamed(o.methods, "__post_init__"); ok {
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

// addObject adds the validators of the class that a JSON flag's value is made into.
// If the parser only decodes the JSON, later code may add keys, so the defaults of absent keys are unknown.
func (c *compiler) addObject(flag engine.Flag, class definition) {
	c.steps = append(c.steps, c.validateMapping(variable(flag.Field), class, flag.Type.Allows(engine.Object))...)
}

// addOptions adds the validators of an engine's file of options. The command line can set an absent key, so the keys' defaults are unknown.
func (c *compiler) addOptions(class definition) {
	c.steps = append(c.steps, c.validateMapping(variable(engine.OptionsVariable), class, false)...)
}

// validateMapping returns the validators of a class that is built from a mapping. The validators of nested mappings come first.
func (c *compiler) validateMapping(mapping validator.Expr, class definition, withDefaults bool) []validator.Step {
	if c.active[class.Name] || c.scopes >= maxScopes {
		return nil
	}
	o := c.newObject(class)
	var steps []validator.Step
	c.active[class.Name] = true
	for _, f := range c.fields(class) {
		var standard validator.Expr
		if withDefaults {
			standard = literal(c.constant(term{f.defaultValue(), f.file}))
		}
		name := o.prefix + f.Name
		value := validator.Expr{Op: validator.Key, Name: f.Name, Args: []validator.Expr{mapping, standard}}
		steps = append(steps, setLocal(name, value))
		if t := c.typeOf(term{f.Type, f.file}); len(t.classes) == 1 && t.only(t.classes[0].Name, "None") {
			steps = append(steps, c.validateMapping(variable(name), t.classes[0], withDefaults)...)
		}
	}
	delete(c.active, class.Name)
	steps = append(steps, c.validate(o)...)
	return when(operation(validator.IsTrue, mapping), steps, nil)
}
