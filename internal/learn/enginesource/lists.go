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

// certain returns the list's values, or nil if some values may be missing.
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

// collectAdditions adds the values that are later appended to a constant. If a function appends its parameter, a plugin can extend the list.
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

// collectClassTable adds the keys of Class.TABLE. A plugin can add to such a table. If the class's own file does, the list is incomplete.
func (s *source) collectClassTable(list *valueList, name term, hops int) {
	class, _ := s.anyDefinition(name.Expr[0].Text, name.file)
	table := classAttribute(class, name.Name())
	if len(table) == 0 || changesAttribute(class.file, "", name.Name()) {
		list.incomplete = true
		return
	}
	list.extensible = true
	items, isList := table.Items()
	if !isList {
		s.collect(list, term{table, class.file}, hops)
		return
	}
	for _, item := range items {
		key, _, _ := item.Cut(":")
		// An item of the table may be another constant of the same class.
		if value := classAttribute(class, key.Name()); len(key) == 1 && len(value) > 0 {
			key = value
		}
		s.collect(list, term{key, class.file}, hops)
	}
}

// changesAttribute reports whether a file has a statement such as OWNER.NAME[key] = value or OWNER.NAME.update(more).
// The owner cls always counts, and an empty owner matches any name.
func changesAttribute(f *sourceFile, owner, name string) bool {
	for statement := range f.block.Statements() {
		if len(statement.Expr) < 5 || !statement.Expr[1:].Starts(".", name) {
			continue
		}
		isOwner := owner == "" || statement.Starts(owner) || statement.Starts("cls")
		changes := assigns(statement.Expr) || slices.Contains(addingMethods, statement.Call().Name)
		if isOwner && changes {
			return true
		}
	}
	return false
}
