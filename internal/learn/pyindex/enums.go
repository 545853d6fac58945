package pyindex

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// An Enum is the members of a Python enum.
type Enum struct {
	Definition
	Names []string
	// Texts and numbers are the members' literal values.
	Texts, numbers []string
}

// EnumNamed returns the enum with that name, if the enum accepts nothing but its members.
func (x *Index) EnumNamed(name string, user *File) (Enum, bool) {
	class, _ := x.AnyDefinition(name, user)
	isEnum := func(base python.Expr) bool { return strings.HasSuffix(base.Name(), "Enum") }
	if !slices.ContainsFunc(class.Args, isEnum) {
		return Enum{}, false
	}
	e := Enum{Definition: class}
	for _, statement := range class.Body {
		member := statement.Assignment()
		if member.Name == "" || member.Name[0] == '_' {
			continue
		}
		e.Names = append(e.Names, member.Name)
		switch value := member.Value.Tree(); value.Op {
		case python.OpString:
			e.Texts = append(e.Texts, value.Text)
		case python.OpNumber:
			e.numbers = append(e.numbers, value.Text)
		}
	}
	// An enum with a _missing_ method accepts values other than its members.
	_, takesMore := MethodNamed(x.Methods(class), "_missing_")
	return e, len(e.Names) > 0 && !takesMore
}

// EnumNames returns the names that a field of an enum's type takes: the members in any case, their values,
// and the words with which the field's validators compare the value. The result is nil for any other field.
func (x *Index) EnumNames(f Field, t Type, methods []Definition) *engine.Registry {
	names := slices.DeleteFunc(slices.Clone(t.Names), python.Named("None"))
	isOneName := len(names) == 1 && !t.HasLiterals() && !t.Unvalidated
	if !isOneName || KindOf(names[0]) != "" {
		return nil
	}
	e, ok := x.EnumNamed(names[0], f.File)
	if !ok {
		return nil
	}
	registry := &engine.Registry{Names: slices.Concat(e.Names, e.numbers), AnyCase: true}
	validators := Preparers(methods, f.Name)
	for _, method := range validators {
		registry.Names = wording.AppendNew(registry.Names, ComparedWords(method.Body, "")...)
		if !onlyLooksUp(method.Body, e.Name) {
			return nil
		}
	}
	// Where a member's value is the path of a Python class, users write only the member's name.
	for _, text := range e.Texts {
		isMember := slices.ContainsFunc(e.Names, func(name string) bool { return strings.EqualFold(name, text) })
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

// ComparedWords returns the strings with which a block compares a variable or field. An empty name matches any variable.
func ComparedWords(block python.Block, name string) []string {
	var words []string
	for expr := range block.Exprs() {
		for i := 1; i+1 < len(expr); i++ {
			isComparison := expr[i].Is("==") || expr[i].Is("in")
			isSubject := name == "" || expr[i-1].Is(name)
			if isComparison && isSubject {
				words = append(words, expr[i+1:i+2].Tree().Strings()...)
			}
		}
	}
	return words
}
