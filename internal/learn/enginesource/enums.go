package enginesource

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// An enum is the members of a Python enum.
type enum struct {
	definition
	names []string
	// texts and numbers are the members' literal values.
	texts, numbers []string
}

func (s *source) enumNamed(name string, user *sourceFile) (enum, bool) {
	class, _ := s.anyDefinition(name, user)
	isEnum := func(base python.Expr) bool { return strings.HasSuffix(base.Name(), "Enum") }
	if !slices.ContainsFunc(class.Args, isEnum) {
		return enum{}, false
	}
	e := enum{definition: class}
	for _, statement := range class.Body {
		member := statement.Assignment()
		if member.Name == "" || member.Name[0] == '_' {
			continue
		}
		e.names = append(e.names, member.Name)
		switch value := member.Value.Tree(); value.Op {
		case python.OpString:
			e.texts = append(e.texts, value.Text)
		case python.OpNumber:
			e.numbers = append(e.numbers, value.Text)
		}
	}
	// An enum with a _missing_ method accepts values other than its members.
	_, takesMore := methodNamed(s.methods(class), "_missing_")
	return e, len(e.names) > 0 && !takesMore
}

// enumNames returns the names that a field of an enum's type takes: the members in any case, their values,
// and the words with which the field's validators compare the value. The result is nil for any other field.
func (s *source) enumNames(f field, t fieldType, methods []definition) *engine.Registry {
	names := slices.DeleteFunc(slices.Clone(t.names), named("None"))
	isOneName := len(names) == 1 && !t.hasLiterals() && !t.unvalidated
	if !isOneName || keyKinds[strings.ToLower(names[0])] != "" {
		return nil
	}
	e, ok := s.enumNamed(names[0], f.file)
	if !ok {
		return nil
	}
	registry := &engine.Registry{Names: slices.Concat(e.names, e.numbers), AnyCase: true}
	validators := preparers(methods, f.Name)
	for _, method := range validators {
		registry.Names = wording.AppendNew(registry.Names, comparedWords(method.Body, "")...)
		if !onlyLooksUp(method.Body, e.Name) {
			return nil
		}
	}
	// Where a member's value is the path of a Python class, users write only the member's name.
	for _, text := range e.texts {
		isMember := slices.ContainsFunc(e.names, func(name string) bool { return strings.EqualFold(name, text) })
		if text != "" && !isMember && !strings.Contains(text, ".") {
			registry.Names = append(registry.Names, text)
		}
	}
	return registry
}

// onlyLooksUp reports whether a validator only changes a name's case and looks the name up in the enum.
// A validator that calls other functions, or reads another table, may accept any other spelling.
func onlyLooksUp(body python.Block, enumName string) bool {
	harmless := []string{"isinstance", "lower", "upper", "strip", "if", "in", "and", "or", "not", "return", enumName}
	for statement := range body.Statements() {
		if statement.Starts("raise") || statement.Starts("logger") {
			continue
		}
		for expr := range (python.Block{{Expr: statement.Expr}}).Exprs() {
			for i := 1; i < len(expr); i++ {
				isApplied := expr[i-1].Kind == python.Name && expr[i].Kind == python.Brackets
				if isApplied && !slices.Contains(harmless, expr[i-1].Text) {
					return false
				}
			}
		}
	}
	return true
}

// comparedWords returns the strings with which a block compares a variable or field. An empty name matches any variable.
func comparedWords(block python.Block, name string) []string {
	var words []string
	for expr := range block.Exprs() {
		for i := 1; i+1 < len(expr); i++ {
			isComparison := expr[i].Is("==") || expr[i].Is("in")
			isSubject := name == "" || expr[i-1].Is(name)
			if isComparison && isSubject {
				words = append(words, stringsIn(expr[i+1:i+2].Tree())...)
			}
		}
	}
	return words
}

// markEnumLookups finds the flags that take any text, and that the validators look up by Enum.from_string(args.field).
// A word with which the validators compare the field is accepted too, since the validators may rename the word before the look-up.
func (s *source) markEnumLookups(flags []engine.Flag, files []*sourceFile) {
	for field, e := range s.enumLookups(files) {
		i := slices.IndexFunc(flags, func(flag engine.Flag) bool { return flag.Field == field })
		if i < 0 || len(flags[i].Choices) > 0 {
			continue
		}
		names := e.names
		for _, f := range files {
			names = wording.AppendNew(names, comparedWords(f.block, field)...)
		}
		_, takesPlugins := methodNamed(s.methods(e.definition), "register")
		flags[i].Registered = &engine.Registry{Names: names, AnyCase: true, Open: takesPlugins}
	}
}

// enumLookups returns the enum of each call of the form Enum.from_string(args.field), by the field.
func (s *source) enumLookups(files []*sourceFile) map[string]enum {
	lookups := map[string]enum{}
	for _, f := range files {
		for expr := range f.block.Exprs() {
			for i := range len(expr) - 3 {
				if !expr[i+1:].Starts(".", "from_string", "(") {
					continue
				}
				if e, ok := s.enumNamed(expr[i].Text, f); ok {
					lookups[expr[i:i+4].Call().Arg(0).Name()] = e
				}
			}
		}
	}
	return lookups
}
