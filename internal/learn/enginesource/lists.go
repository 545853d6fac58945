package enginesource

import (
	"slices"

	"github.com/sweeplint/sweeplint/internal/learn/python"
	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// A valueList is the literals that an expression lists.
type valueList struct {
	values []string
	// incomplete is set if a part is computed. extensible is set if a plugin may add to the list.
	incomplete, extensible bool
	// numeric is set if a value is written as a number.
	numeric bool
}

// certain returns the values, or none if some may be missing.
func (l valueList) certain() []string {
	if l.incomplete {
		return nil
	}
	return l.values
}

func (l *valueList) add(value string) { l.values = wording.AppendNew(l.values, value) }

// listOf reads the strings of a list, a sum of lists, a dictionary's keys, or a constant with such a value.
func (s *source) listOf(t term) (list valueList) {
	s.collect(&list, t, 0)
	return list
}

func (s *source) collect(list *valueList, t term, hops int) {
	for _, part := range t.Bare().Split("+") {
		if part.Starts("*") {
			part = part[1:]
		}
		items, isList := part.Items()
		text, isText := part.Words()
		value, isConstant := s.valueOf(t.with(part))
		switch call := part.Call(); {
		case isText:
			list.add(text)
		case part.Is("None"):
			list.add("None")
		case len(part) == 1 && part[0].Kind == python.Number:
			list.add(part[0].Text)
			list.numeric = true
		case hops > maxHops:
			list.incomplete = true
		case isList:
			for _, item := range items {
				key, _, _ := item.Cut(":")
				s.collect(list, t.with(key), hops+1)
			}
		case slices.Contains([]string{"list", "tuple", "sorted", "set", "frozenset", "Choice"}, call.Name) && len(call.Args) == 1:
			s.collect(list, t.with(call.Args[0]), hops+1)
		case call.Name == "keys" && len(part) > 3:
			s.collect(list, t.with(part[:len(part)-3]), hops+1)
		case isConstant:
			s.collect(list, value, hops+1)
			s.collectAdditions(list, part.Name(), hops+1)
		case len(part) == 3 && part.Name() != "":
			s.collectClassTable(list, t.with(part), hops+1)
		default:
			list.incomplete = true
		}
	}
}

// collectAdditions adds what is later appended to a constant. Where that is a function's parameter, a plugin can call the function.
func (s *source) collectAdditions(list *valueList, name string, hops int) {
	for _, f := range s.files {
		list.extensible = list.extensible || f.exposed[name]
		list.incomplete = list.incomplete || slices.ContainsFunc(f.subscripted[name], assigns)
		for _, addition := range f.additions[name] {
			if addition.Name() != "" && len(f.values[addition.Name()]) == 0 {
				list.extensible = true
			} else {
				s.collect(list, term{addition, f}, hops)
			}
		}
	}
}

func assigns(statement python.Expr) bool {
	_, _, found := statement.Cut("=")
	return found
}

// collectClassTable adds the keys of Class.TABLE. A plugin can add to such a table, and the class's own file must not.
func (s *source) collectClassTable(list *valueList, name term, hops int) {
	class, _ := s.anyDefinition(name.Expr[0].Text, name.file)
	table := name.Name()
	i := slices.IndexFunc(class.Body, func(statement python.Statement) bool { return statement.Assignment().Name == table })
	if i < 0 || changesAttribute(class.file, table) {
		list.incomplete = true
		return
	}
	list.extensible = true
	s.collect(list, term{class.Body[i].Assignment().Value, class.file}, hops)
}

// changesAttribute reports whether a file has a statement such as X.NAME[key] = value or X.NAME.update(more).
func changesAttribute(f *sourceFile, name string) bool {
	for statement := range f.block.Statements() {
		if len(statement.Expr) < 5 || !statement.Expr[1:].Starts(".", name) {
			continue
		}
		if assigns(statement.Expr) || slices.Contains(addingMethods, statement.Call().Name) {
			return true
		}
	}
	return false
}
